import type { FileHandle } from "node:fs/promises";

/** A range of an open file. Libraries of GPU code run to gigabytes, so only their headers are read. */
export class Bytes {
  constructor(
    private readonly file: FileHandle,
    private readonly start: number,
    readonly size: number,
  ) {}

  slice(offset: number, size = this.size - offset): Bytes {
    if (!(offset >= 0 && size >= 0 && offset + size <= this.size)) throw new Error("it is cut short or damaged");
    return new Bytes(this.file, this.start + offset, size);
  }

  /** Its first `limit` bytes, or all where it has fewer. */
  async read(limit = this.size): Promise<Buffer> {
    const buffer = Buffer.alloc(Math.min(limit, this.size));
    await this.file.read(buffer, 0, buffer.length, this.start);
    return buffer;
  }
}

export const u64 = (buffer: Buffer, offset: number): number => Number(buffer.readBigUInt64LE(offset));
export const cString = (buffer: Buffer, offset: number): string =>
  buffer.toString("latin1", offset, buffer.indexOf(0, offset));
