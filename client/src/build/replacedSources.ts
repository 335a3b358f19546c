// Ninja and Make rebuild only from a newer source. A rename, an archive or `rsync -a` may bring one with an older date.
import { convertPathToPattern, globby } from "globby";
import { readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { isInside } from "./paths";
import type { BuildPlan } from "./plan";
import { lastBuilt, modified } from "./staleOutputs";
import type { Configured } from "./verify/fileApi";

/** Lists the sources as the last build found them, each after its time of modification. */
const RECORD = ".rocm-sources";

/** CMake keeps blanks out of the names of objects. */
const objectName = (source: string) => `${basename(source).replaceAll(" ", "_")}.o`;

/** Removes the objects of each source that has changed since the last build began, and is dated before its end. */
export async function outdateReplacedSources(plan: BuildPlan, { sources }: Configured): Promise<void> {
  const record = join(plan.buildDirectory, RECORD);
  const earlier = (await readFile(record, "utf8").catch(() => "")).split("\n");
  const earlierTimes = new Map(earlier.map((line) => [line.slice(line.indexOf(" ") + 1), parseFloat(line)]));
  const dated = [...new Set(sources)].flatMap((source) => {
    const path = resolve(plan.sourceDirectory, source);
    const time = modified(path);
    // What the build generates changes with each build.
    return time === undefined || isInside(plan.buildDirectory, path) ? [] : { source, time };
  });

  const built = lastBuilt(plan);
  const replaced = dated.filter(({ source, time }) => time <= built && time !== (earlierTimes.get(source) ?? time));
  const patterns = replaced.map(({ source }) => `**/*.dir/**/${convertPathToPattern(objectName(source))}`);
  const search = { cwd: plan.buildDirectory, absolute: true, dot: true, followSymbolicLinks: false };
  for (const object of await globby(patterns, search)) await rm(object);
  await writeFile(record, dated.map(({ source, time }) => `${time} ${source}`).join("\n"));
}
