import { globby } from "globby";
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

export interface ExternalProject {
  name: string;
  /** The directory that says which of its steps are done. */
  stamps: string;
  /** Where it builds unless it is told otherwise. */
  usualDirectory: string;
  /** Set where it is not downloaded. Only a note that newer CMake keeps for itself tells. */
  source?: string;
}

/** Those that the project still has, whatever they build with. */
export async function findExternalProjects(directory: string, cmakeTargets: string[]): Promise<ExternalProject[]> {
  const options = { cwd: directory, absolute: true, onlyDirectories: true, followSymbolicLinks: false };
  const projects: ExternalProject[] = [];
  for (const stamps of await globby("**/*-stamp", { ...options, ignore: ["**/CMakeFiles/**"] })) {
    const name = basename(stamps, "-stamp");
    if (!cmakeTargets.includes(name)) continue;
    const origin = await readFile(join(stamps, `${name}-source_dirinfo.txt`), "utf8").catch(() => "");
    const source = /^source_dir=(.+)$/m.exec(origin)?.[1];
    projects.push({ name, stamps, usualDirectory: join(dirname(stamps), `${name}-build`), source });
  }
  return projects;
}
