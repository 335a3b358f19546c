import { statSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";

/** Empty for a file that is missing or cannot be read. */
export const readOrEmpty = (path: string): Promise<string> => readFile(path, "utf8").catch(() => "");

export const modified = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** When each of some files was last modified. */
export type Stamps = Map<string, number>;

/** Missing files are left out. */
export function stampsOf(paths: string[]): Stamps {
  const stamps: Stamps = new Map();
  for (const path of paths) {
    const time = modified(path);
    if (time !== undefined) stamps.set(path, time);
  }
  return stamps;
}

export async function writeStamps(record: string, stamps: Stamps): Promise<void> {
  await writeFile(record, Array.from(stamps, ([path, time]) => `${time} ${path}`).join("\n"));
}

export async function readStamps(record: string): Promise<Stamps> {
  const lines = (await readOrEmpty(record)).matchAll(/^(\S+) (.+)$/gm);
  return new Map(Array.from(lines, ([, time, path = ""]) => [path, Number(time)]));
}
