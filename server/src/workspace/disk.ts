import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";

/** Where files come from: the real disk, the editor's unsaved text over it, or a test's memory. */
export interface Disk {
  /** Undefined for what is missing, is no regular file, or is larger than `maxBytes`. Throws what else goes wrong. */
  read(path: string, maxBytes?: number): string | undefined;
  /** Cheaper than `read`, and enough for a search for ASCII words: other characters may be garbled. It may stop at `end`. */
  skim(path: string, end?: string): string | undefined;
  exists(path: string): boolean;
  list(directory: string): string[];
  /** The files that the user has edited since `read` got its texts. A long evaluation asks now and then. */
  editedMeanwhile?(): string[];
}

export const configName = ".rocm-lint.json";

const decoder = new TextDecoder();

/** `skim` for a path that is known to be no pipe or device. Asking the disk that costs half as much as the reading. */
export function skimRegularFile(path: string, end?: string): string {
  const bytes = readFileSync(path);
  const length = end ? bytes.indexOf(end) : -1;
  return bytes.toString("latin1", 0, length < 0 ? bytes.length : length);
}

export const realDisk: Disk = {
  read(path, maxBytes = Infinity) {
    const status = statSync(path, { throwIfNoEntry: false });
    return status?.isFile() && status.size <= maxBytes ? decoder.decode(readFileSync(path)) : undefined;
  },
  skim: (path, end) => (statSync(path, { throwIfNoEntry: false })?.isFile() ? skimRegularFile(path, end) : undefined),
  exists: existsSync,
  list: (directory) => readdirSync(directory).sort(),
};

/** The real disk under an editor's texts. */
export function withUnsaved(textOf: (path: string) => string | undefined): Disk {
  return {
    read: (path, maxBytes) => textOf(path) ?? realDisk.read(path, maxBytes),
    skim: (path, end) => textOf(path) ?? realDisk.skim(path, end),
    exists: (path) => textOf(path) !== undefined || realDisk.exists(path),
    list: realDisk.list,
  };
}

/** Every reader sees "\n" line ends. Lines and columns stay as they were. */
export function normalised(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}
