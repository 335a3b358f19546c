import { cString, u64, type Bytes } from "./bytes";

const NOBITS = 8;
const EXTENDED_INDEX = 0xffff;

/** The sections of a 64-bit little-endian ELF file. One that takes no room in the file has no `bytes`. */
export async function elfSections(elf: Bytes): Promise<{ name: string; bytes?: Bytes }[]> {
  const header = await elf.slice(0, 64).read();
  const tableOffset = u64(header, 40);
  if (tableOffset === 0) throw new Error("its section table was stripped");

  // With very many sections, as heavy templates give, the first entry holds the count and the names' index.
  const first = await elf.slice(tableOffset, 64).read();
  const count = header.readUInt16LE(60) || u64(first, 32);
  const namesIndex = header.readUInt16LE(62) === EXTENDED_INDEX ? first.readUInt32LE(40) : header.readUInt16LE(62);
  const table = await elf.slice(tableOffset, count * 64).read();
  const content = (index: number) => elf.slice(u64(table, index * 64 + 24), u64(table, index * 64 + 32));
  const names = await content(namesIndex).read();

  return Array.from({ length: count }, (_, index) => ({
    name: cString(names, table.readUInt32LE(index * 64)),
    bytes: index === 0 || table.readUInt32LE(index * 64 + 4) === NOBITS ? undefined : content(index),
  }));
}

export async function* archiveMembers(archive: Bytes): AsyncGenerator<Bytes> {
  for (let offset = 8; offset < archive.size;) {
    const header = await archive.slice(offset, 60).read();
    const size = parseInt(header.toString("latin1", 48, 58));
    yield archive.slice(offset + 60, size);
    offset += 60 + size + (size % 2);
  }
}
