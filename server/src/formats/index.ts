import { basename } from "node:path";
import type { Format } from "./format";
import { guix } from "./guix";
import { rpm } from "./rpm";

export const formats: Format[] = [guix, rpm];

export function formatOf(path: string): Format | undefined {
  const name = basename(path);
  return formats.find(({ fileNames }) =>
    fileNames.some((pattern) => (pattern.startsWith("*") ? name.endsWith(pattern.slice(1)) : name === pattern)),
  );
}
