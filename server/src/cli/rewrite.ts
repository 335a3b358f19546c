import { access, constants, readFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { withLineEndsOf, type Edit } from "../editing/edits";
import type { SourceFile } from "../languages/source";
import { normalised } from "../workspace/disk";

const decoder = new TextDecoder();
const textOf = (bytes: Uint8Array) => normalised(decoder.decode(bytes));
const byteOrderMark = Buffer.from("\uFEFF");

/**
 * The byte that an offset in the text stands for. Decoding cannot be undone where bytes are invalid, so this looks for
 * the longest prefix whose text is no longer than the offset.
 */
function byteOffset(bytes: Buffer, offset: number): number {
  let [low, high] = [bytes.subarray(0, 3).equals(byteOrderMark) ? 3 : 0, bytes.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (textOf(bytes.subarray(0, middle)).length <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Applies edits, in the order of the text, and keeps every other byte. */
export function editBytes(bytes: Buffer, edits: Edit[]): Buffer {
  const original = bytes.toString("latin1");
  const parts: Buffer[] = [];
  let done = 0;
  for (const { span, text } of edits) {
    parts.push(bytes.subarray(done, byteOffset(bytes, span.start)), Buffer.from(withLineEndsOf(original, text)));
    done = byteOffset(bytes, span.end);
  }
  return Buffer.concat([...parts, bytes.subarray(done)]);
}

/** Replaces a file in one step. Its mode, its owner and any symlink to it stay. */
export async function rewrite({ path, text }: SourceFile, edits: Edit[]): Promise<void> {
  // Renaming over a file would get past its being read-only.
  await access(path, constants.W_OK);
  const bytes = await readFile(path);
  if (textOf(bytes) !== text) throw new Error("it changed while it was being checked");
  await writeFileAtomic(path, editBytes(bytes, edits));
}
