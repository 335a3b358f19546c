// What the build tool would take for up to date, though it is not.
import { globby } from "globby";
import { existsSync, statSync } from "node:fs";
import { readFile, rm, utimes, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { findExternalProjects } from "./verify/externalProjects";
import { isInside } from "./paths";
import type { BuildPlan } from "./plan";
import type { Configured } from "./verify/fileApi";

/** Lists the outputs outside the build directory as this configuration left them. */
const RECORD = ".rocm-outputs";

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
const stampOf = (path: string) => `${modified(path)} ${path}`;

function sharedOutputs({ buildDirectory }: BuildPlan, { artifacts }: Configured): string[] {
  return artifacts.filter((path) => !isInside(buildDirectory, path) && existsSync(path));
}

/** Configurations may share an output directory. What another has put there is made to look old, so that it is linked anew. */
export async function outdateOthersOutputs(plan: BuildPlan, configured: Configured): Promise<void> {
  const own = (await readFile(join(plan.buildDirectory, RECORD), "utf8").catch(() => "")).split("\n");
  for (const path of sharedOutputs(plan, configured)) {
    // Only its owner may date a file, but the linker would replace it anyway.
    if (!own.includes(stampOf(path))) await utimes(path, 1, 1).catch(() => rm(path));
  }
}

export async function recordOutputs(plan: BuildPlan, configured: Configured): Promise<void> {
  await writeFile(join(plan.buildDirectory, RECORD), sharedOutputs(plan, configured).map(stampOf).join("\n"));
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
