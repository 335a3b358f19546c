// What the build tool would take for up to date, though it is not.
import { globby } from "globby";
import { existsSync } from "node:fs";
import { rm, utimes } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { modified, readStamps, stampsOf, writeStamps } from "./files";
import { findExternalProjects } from "./verify/externalProjects";
import { isInside } from "./paths";
import type { BuildPlan } from "./plan";
import type { Configured } from "./verify/fileApi";

/** Lists the outputs as this configuration left them. */
const RECORD = ".rocm-outputs";

const recordOf = ({ buildDirectory }: BuildPlan) => join(buildDirectory, RECORD);
const outputsOf = ({ artifacts }: Configured) => artifacts.map(({ path }) => path);

/** When the last build ended; 0 before the first. */
export const lastBuilt = (plan: BuildPlan) => modified(recordOf(plan)) ?? 0;

export async function recordOutputs(plan: BuildPlan, configured: Configured): Promise<void> {
  await writeStamps(recordOf(plan), stampsOf(outputsOf(configured)));
}

/** Configurations may share an output directory. What another has put there is made to look old, so that it is linked anew. */
export async function outdateOthersOutputs(plan: BuildPlan, configured: Configured): Promise<void> {
  const own = await readStamps(recordOf(plan));
  const shared = outputsOf(configured).filter((path) => !isInside(plan.buildDirectory, path));
  for (const [path, time] of stampsOf(shared)) {
    // Only its owner may date a file, but the linker would replace it anyway.
    if (own.get(path) !== time) await utimes(path, 1, 1).catch(() => rm(path));
  }
}

/** The program of a target that was renamed or removed stays behind, where a test that still names it would run it. */
export async function removeAbandonedOutputs(plan: BuildPlan, configured: Configured): Promise<void> {
  const current = new Set(outputsOf(configured));
  for (const [path, time] of await readStamps(recordOf(plan))) {
    const isAbandoned = !current.has(path) && isInside(plan.buildDirectory, path);
    // One that has changed since is made in some other way now.
    if (isAbandoned && modified(path) === time) await rm(path, { force: true });
  }
}

/** ExternalProject builds once and never looks at its sources again, unless its stamp is gone. */
export async function outdateExternalProjects(plan: BuildPlan, { cmakeTargets }: Configured): Promise<void> {
  const projects = await findExternalProjects(plan.buildDirectory, cmakeTargets);
  for (const { name, stamps, source } of projects.filter(({ isAbandoned }) => !isAbandoned)) {
    const stamp = [stamps, join(stamps, plan.buildType)].map((each) => join(each, `${name}-build`)).find(existsSync);
    if (!stamp || !source || !isInside(plan.sourceDirectory, source) || isInside(plan.buildDirectory, source)) continue;
    // Each build directory has a .gitignore that leaves it out.
    const files = await globby("**", {
      cwd: source,
      absolute: true,
      gitignore: true,
      followSymbolicLinks: false,
      suppressErrors: true,
    });
    // Its install step may write among its sources too.
    const built = Math.max(modified(stamp) ?? 0, modified(join(dirname(stamp), `${name}-install`)) ?? 0);
    if (files.some((file) => (modified(file) ?? 0) > built)) await rm(stamp);
  }
}

/** Whether CMake would run again by itself during the build, where nothing that it does is prepared or verified. */
export function hasNewerInputs(plan: BuildPlan, { inputs, index }: Configured): boolean {
  const configured = modified(index) ?? 0;
  return inputs.some((path) => (modified(resolve(plan.sourceDirectory, path)) ?? 0) > configured);
}
