import { globby } from "globby";
import { basename, dirname, join } from "node:path";
import { readOrEmpty } from "../files";

export interface ExternalProject {
  name: string;
  /** The directory that says which of its steps are done. */
  stamps: string;
  /** Where it builds unless it is told otherwise. */
  usualDirectory: string;
  /** Set where it is not downloaded. Only a note that newer CMake keeps for itself tells. */
  source?: string;
  /** CMake leaves behind the directories of one that the project no longer has. */
  isAbandoned: boolean;
}

/** Those that have directories in a build, whatever they build with. */
export async function findExternalProjects(directory: string, cmakeTargets: string[]): Promise<ExternalProject[]> {
  const options = { cwd: directory, absolute: true, onlyDirectories: true, followSymbolicLinks: false };
  const projects: ExternalProject[] = [];
  for (const stamps of await globby("**/*-stamp", { ...options, ignore: ["**/CMakeFiles/**"] })) {
    const name = basename(stamps, "-stamp");
    const origin = await readOrEmpty(join(stamps, `${name}-source_dirinfo.txt`));
    const source = /^source_dir=(.+)$/m.exec(origin)?.[1];
    const usualDirectory = join(dirname(stamps), `${name}-build`);
    projects.push({ name, stamps, usualDirectory, source, isAbandoned: !cmakeTargets.includes(name) });
  }
  return projects;
}
