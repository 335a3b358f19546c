import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { globbySync } from "globby";

// Looking for installs touches many places that are missing or closed to us. Both mean "nothing here".

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function readText(path: string): string | undefined {
  return orNothing(() => readFileSync(path, "utf8"));
}

export function realPath(path: string): string | undefined {
  return orNothing(() => realpathSync(path));
}

export function isFolder(path: string): boolean {
  return orNothing(() => statSync(path).isDirectory()) ?? false;
}

/** What exists under `root` for each pattern in turn, the highest-numbered match of a pattern first. */
export function matches(root: string, ...patterns: string[]): string[] {
  if (!isFolder(root)) return [];
  const options = { cwd: root, onlyFiles: false, expandDirectories: false, suppressErrors: true, dot: true };
  return patterns
    .flatMap((pattern) => (/[*{[]/.test(pattern) ? globbySync(pattern, options).sort(highestFirst) : [pattern]))
    .map((path) => resolve(root, path))
    .filter((path) => existsSync(path));
}

function highestFirst(left: string, right: string): number {
  return right.localeCompare(left, "en", { numeric: true });
}
