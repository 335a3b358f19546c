import { relative } from "node:path";
import type { BuildPlan } from "../plan";
import type { Problem } from "../problems";
import { findSubBuilds, outputDirectories } from "./cache";
import { findExternalProjects } from "./externalProjects";
import { readFileApi, type Configured } from "./fileApi";
import { verifyInstall } from "./install";
import { checkObjects } from "./objects";
import { verifyRuntime } from "./runtime";
import { checkCodeObjects, compareTargets, ownTargets, readBinaries, type Binary } from "./targets";

export type { Binary };

export interface Verdict {
  problems: Problem[];
  binaries: Binary[];
  /** What the project was built for. */
  targets: string[];
  /** Why the targets are not known for certain. */
  doubt?: string;
}

/** Sub-builds are left out: they are configured, or corrected, only by the build. */
export function verifyConfiguration(plan: BuildPlan, configured: Configured): Promise<Problem[]> {
  return verifyInstall(plan, configured, []);
}

export async function verifyBuild(plan: BuildPlan, partial: boolean): Promise<Verdict> {
  // Read anew, since CMake may have run again during the build.
  const configured = await readFileApi(plan.buildDirectory, plan.buildType);
  const projects = await findExternalProjects(plan.buildDirectory, configured.cmakeTargets);
  const subBuilds = await findSubBuilds(plan.buildDirectory, projects);
  const outputs = await outputDirectories(plan.buildDirectory, subBuilds, projects);
  const { binaries, unreadable } = await readBinaries(
    configured.artifacts.map(({ path }) => path),
    outputs,
  );
  const doubts = unreadable.map(
    ({ path, reason }) => `${relative(plan.buildDirectory, path)} cannot be read: ${reason}`,
  );
  return {
    binaries,
    targets: [...new Set(binaries.flatMap((binary) => ownTargets(binary, plan.targets)))].sort(),
    doubt: doubts[0] ?? (binaries.length === 0 ? "no GPU code was found in its binaries" : undefined),
    problems: [
      ...(await verifyInstall(plan, configured, subBuilds)),
      ...(await verifyRuntime(plan, binaries)),
      ...compareTargets(plan, binaries, partial || unreadable.length > 0),
      ...checkObjects(plan, binaries, configured.gpuCompiles),
      ...(await checkCodeObjects(plan)),
      ...doubts.map((doubt): Problem => ({ severity: "warning", message: `GPU targets were not verified. ${doubt}.` })),
    ],
  };
}
