// Where a project lists its sources by a pattern, CMake looks only once, and so misses a file that is added later.
import { readdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { readOrEmpty } from "./files";
import { isInside } from "./paths";
import type { BuildPlan } from "./plan";
import type { Configured } from "./verify/fileApi";

/** Lists the names that a pattern could see when CMake last ran. */
const RECORD = ".rocm-globbed";

const globsOnce = /\b(file\s*\(\s*GLOB(?![^)]*CONFIGURE_DEPENDS)|aux_source_directory\s*\()/i;

export async function recordGlobbed(plan: BuildPlan, configured: Configured): Promise<void> {
  await writeFile(join(plan.buildDirectory, RECORD), await namesInSight(plan, configured));
}

/** A directory's date would not do: it also changes each time that a build or an editor replaces a file there. */
export async function mayGlobMore(plan: BuildPlan, configured: Configured): Promise<boolean> {
  return (await readOrEmpty(join(plan.buildDirectory, RECORD))) !== (await namesInSight(plan, configured));
}

/** What is in the directories of the project's scripts and sources, and in those above. Empty where it has no pattern. */
async function namesInSight({ sourceDirectory, buildDirectory }: BuildPlan, configured: Configured): Promise<string> {
  const isOwn = (path: string) => isInside(sourceDirectory, path) && !isInside(buildDirectory, path);
  const own = (paths: string[]) => paths.map((path) => resolve(sourceDirectory, path)).filter(isOwn);
  // Any file that is configured or copied is an input too, whatever its size.
  const scripts = own(configured.inputs).filter((path) => /(\.cmake|\/CMakeLists\.txt)$/.test(path));
  if (!(await someGlobs(scripts))) return "";

  const directories = new Set([...scripts, ...own(configured.sources)].map(dirname));
  for (const directory of directories) if (directory !== sourceDirectory) directories.add(dirname(directory));
  const names: string[] = [];
  for (const directory of directories) {
    for (const name of await readdir(directory).catch(() => [])) names.push(join(directory, name));
  }
  return names.sort().join("\n");
}

async function someGlobs(scripts: string[]): Promise<boolean> {
  for (const script of scripts) if (globsOnce.test(await readOrEmpty(script))) return true;
  return false;
}
