import { LRUCache } from "lru-cache";
import type { Files, SourceFile } from "./source";

// Enough characters for the modules that all ROCm packages of Guix import.
const recent = new LRUCache<string, SourceFile>({ maxSize: 32e6, sizeCalculation: ({ text }) => text.length + 1 });

/** Many recipes import the same modules. Syntax is kept with a file's object, so an unchanged file gets its earlier one. */
export function readImported(files: Files, path: string): SourceFile | undefined {
  const file = files.read(path);
  const earlier = recent.get(path);
  if (earlier?.text === file?.text) return earlier;
  recent.set(path, file);
  return file;
}
