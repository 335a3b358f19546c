import { globby } from "globby";
import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { readOrEmpty } from "../files";
import { isInside } from "../paths";
import type { ExternalProject } from "./externalProjects";

/** The entries of a build directory's CMake cache; none where it has no cache. */
export async function readCache(directory: string): Promise<Map<string, string>> {
  const text = await readOrEmpty(join(directory, "CMakeCache.txt"));
  const entries = text.matchAll(/^"?([^#/\n][^:\n"]*)"?:\w+=(.*)$/gm);
  return new Map([...entries].map(([, name = "", value = ""]) => [name, value]));
}

export function findFiles(directory: string, pattern: string): Promise<string[]> {
  // CMakeFiles holds CMake's own probes, which are built for a default target.
  return globby(pattern, { cwd: directory, absolute: true, followSymbolicLinks: false, ignore: ["**/CMakeFiles/**"] });
}

/** The build directories that ExternalProject has configured below this one. */
export async function findSubBuilds(directory: string, projects: ExternalProject[]): Promise<string[]> {
  const all = (await findFiles(directory, "*/**/CMakeCache.txt")).map(dirname).sort();
  const outermost = all.filter((path) => !all.some((other) => other !== path && isInside(other, path)));
  // Only the outermost, since the external projects of a sub-build are not among our targets.
  const abandoned = outermost.filter((path) =>
    projects.some((each) => each.isAbandoned && each.usualDirectory === path),
  );
  return all.filter((path) => !abandoned.some((other) => isInside(other, path)));
}

/** Where the binaries of sub-builds may be. One that CMake does not configure has no cache. */
export async function outputDirectories(
  directory: string,
  subBuilds: string[],
  projects: ExternalProject[],
): Promise<string[]> {
  const found = projects.filter(({ isAbandoned }) => !isAbandoned).map(({ usualDirectory }) => usualDirectory);
  for (const subBuild of subBuilds) {
    for (const [name, value] of await readCache(subBuild)) {
      if (
        /^CMAKE_\w+_OUTPUT_DIRECTORY$/.test(name) &&
        isAbsolute(value) &&
        value !== directory &&
        isInside(directory, value)
      )
        found.push(value);
    }
  }
  return [...new Set([...subBuilds, ...found.filter((path) => existsSync(path))])];
}
