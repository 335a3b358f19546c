import { LRUCache } from "lru-cache";
import type { Files, SourceFile } from "./source";

// In characters. What is kept here raises peak memory severalfold, so the huge modules of Guix do not come this way.
const recent = new LRUCache<string, SourceFile>({ maxSize: 32e6, sizeCalculation: ({ text }) => text.length + 1 });

/** Many recipes import the same modules. Syntax is kept with a file's object, so an unchanged file gets its earlier one. */
export function readImported(files: Files, path: string): SourceFile | undefined {
  const file = files.read(path);
  const earlier = recent.get(path);
  if (earlier?.text === file?.text) return earlier;
  recent.set(path, file);
  return file;
}
