// The formats are those of clang's "Offload Bundler" and "Offload Packager" manuals.
import { Decompress } from "fzstd";
import { constants, inflateSync } from "node:zlib";
import { cString, u64, type Bytes } from "./bytes";

export const BUNDLE = "__CLANG_OFFLOAD_BUNDLE__";
export const COMPRESSED_BUNDLE = "CCOB";
/** More than any table of entries needs. */
const HEAD = 64 * 1024;
/** The first block of a Zstandard frame ends within this. */
const COMPRESSED_HEAD = 3 * HEAD;

/** The target in an entry ID such as hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+; none for the host's entry. */
export function targetsOfEntry(id: string): string[] {
  const target = /-amd-amdhsa-(?:\w*-)??((?:gfx|amdgcnspirv).*)$/.exec(id)?.[1];
  return target ? [target] : [];
}

/** The targets of each in a run of bundles: the linker joins one for each source file, with padding between. */
export async function bundleTargets(bundles: Bytes): Promise<string[][]> {
  const targets: string[][] = [];
  for (let offset = 0; offset < bundles.size;) {
    const head = await bundles.slice(offset).read(COMPRESSED_HEAD);
    const start = head.toString("latin1").search(/__CLANG_OFFLOAD_BUNDLE__|CCOB[^]\0[^]\0/);
    if (start === 0) {
      const bundle = head.toString("latin1", 0, 4) === COMPRESSED_BUNDLE ? readCompressed(head) : readPlain(head);
      targets.push(bundle.targets);
      offset += bundle.size;
    } else if (offset === 0) throw new Error("its GPU code is in a format that is not known");
    else offset += start > 0 ? start : HEAD;
  }
  return targets;
}

function readPlain(head: Buffer): { targets: string[]; size: number } {
  const targets: string[] = [];
  let position = BUNDLE.length + 8;
  let size = position;
  for (let left = u64(head, BUNDLE.length); left > 0; left--) {
    size = Math.max(size, u64(head, position) + u64(head, position + 8));
    const end = position + 24 + u64(head, position + 16);
    targets.push(...targetsOfEntry(head.toString("latin1", position + 24, end)));
    position = end;
  }
  return { targets, size };
}

function readCompressed(head: Buffer): { targets: string[]; size: number } {
  const version = head.readUInt16LE(4);
  // The first version does not record its size, so the search for the next bundle starts within it.
  const [headerSize, size] =
    [
      [20, 0],
      [24, head.readUInt32LE(8)],
      [32, u64(head, 8)],
    ][version - 1] ?? [];
  if (!headerSize)
    throw new Error(`its GPU code is compressed in version ${version} of the format, which is not known`);
  const data = head.subarray(headerSize, size || undefined);
  const plain =
    head.readUInt16LE(6) === 0 ? inflateSync(data, { finishFlush: constants.Z_SYNC_FLUSH }) : firstZstdBlocks(data);
  return { targets: readPlain(plain).targets, size: Math.max(size ?? 0, headerSize) };
}

function firstZstdBlocks(data: Buffer): Buffer {
  const blocks: Uint8Array[] = [];
  const stream = new Decompress((block) => block.length > 0 && blocks.push(block));
  // Small steps, so that it stops before the rest of the code and before whatever follows the frame.
  for (let offset = 0; offset < data.length && blocks.length === 0; offset += 512) {
    try {
      stream.push(data.subarray(offset, offset + 512));
    } catch (error) {
      if (blocks.length === 0) throw error;
    }
  }
  return Buffer.concat(blocks);
}

/** The targets of the images that OpenMP offloading and clang's newer driver put in .llvm.offloading. */
export async function packagedTargets(images: Bytes): Promise<string[]> {
  const targets: string[] = [];
  for (let offset = 0; offset < images.size;) {
    const head = await images.slice(offset).read(HEAD);
    const start = head.indexOf("10ff10ad", 0, "hex");
    if (start < 0) break;
    const image = head.subarray(start);
    if (image.readUInt32LE(4) !== 1) throw new Error("its GPU code is packaged in a version that is not known");
    const entry = u64(image, 16);
    for (let index = 0; index < u64(image, entry + 16); index++) {
      const pair = u64(image, entry + 8) + index * 16;
      if (cString(image, u64(image, pair)) === "arch") targets.push(cString(image, u64(image, pair + 8)));
    }
    offset += start + Math.max(u64(image, 8), 8);
  }
  return targets.filter((target) => /^(gfx|amdgcn)/.test(target));
}
