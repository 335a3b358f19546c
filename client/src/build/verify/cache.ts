import { globby } from "globby";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** The entries of a build directory's CMake cache; none where it has no cache. */
export async function readCache(directory: string): Promise<Map<string, string>> {
  const text = await readFile(join(directory, "CMakeCache.txt"), "utf8").catch(() => "");
  const entries = text.matchAll(/^"?([^#/\n][^:\n"]*)"?:\w+=(.*)$/gm);
  return new Map([...entries].map(([, name = "", value = ""]) => [name, value]));
}

export function findFiles(directory: string, pattern: string): Promise<string[]> {
  // CMakeFiles holds CMake's own probes, which are built for a default target.
  return globby(pattern, { cwd: directory, absolute: true, followSymbolicLinks: false, ignore: ["**/CMakeFiles/**"] });
}

/** The build directories that ExternalProject has configured below this one. */
export async function findSubBuilds(directory: string): Promise<string[]> {
  return (await findFiles(directory, "*/**/CMakeCache.txt")).map(dirname).sort();
}
