// Ninja and Make rebuild only from a newer source. A rename, an archive or `rsync -a` may bring one with an older date.
import { convertPathToPattern, globby } from "globby";
import { rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { readStamps, stampsOf, writeStamps } from "./files";
import { isInside } from "./paths";
import type { BuildPlan } from "./plan";
import { lastBuilt } from "./staleOutputs";
import type { Configured } from "./verify/fileApi";

/** Lists the sources as the last build found them. */
const RECORD = ".rocm-sources";

/** CMake keeps blanks out of the names of objects. */
const objectName = (source: string) => `${basename(source).replaceAll(" ", "_")}.o`;

/** Removes the objects of each source that has changed since the last build began, and is dated before its end. */
export async function outdateReplacedSources(plan: BuildPlan, { sources }: Configured): Promise<void> {
  const record = join(plan.buildDirectory, RECORD);
  const paths = sources.map((source) => resolve(plan.sourceDirectory, source));
  // What the build generates changes with each build.
  const current = stampsOf(paths.filter((path) => !isInside(plan.buildDirectory, path)));
  const earlier = await readStamps(record);

  const built = lastBuilt(plan);
  const replaced = [...current].filter(([path, time]) => time <= built && time !== (earlier.get(path) ?? time));
  const patterns = replaced.map(([path]) => `**/*.dir/**/${convertPathToPattern(objectName(path))}`);
  const search = { cwd: plan.buildDirectory, absolute: true, dot: true, followSymbolicLinks: false };
  for (const object of await globby(patterns, search)) await rm(object);
  await writeStamps(record, current);
}
