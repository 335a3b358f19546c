import { compilerSupport, findGpu, isFamilyName, nearestGpus } from "../catalog/gpus";
import { conflictBetween, parseTargetId, type TargetId } from "../catalog/targetId";
import type { CheckTargetsParams, CheckTargetsResult, Install } from "../protocol";
import { describeInstall } from "./describe";

export function checkTargets({ targets, installRoot }: CheckTargetsParams): CheckTargetsResult {
  const install = installRoot === undefined ? undefined : describeInstall(installRoot);
  const ids = targets.map(parseTargetId);
  const reasons = [
    installRoot !== undefined && !install ? `There is no ROCm install at ${installRoot}` : undefined,
    ...ids.map((id, at) =>
      id.problem ? `${targets[at]} is not a valid target: ${id.problem.message}` : whyUnbuildable(id, install),
    ),
    ...ids.flatMap((id, at) => ids.slice(at + 1).map((other) => conflictBetween(id, other))),
  ];
  return [...new Set(reasons)].flatMap((reason) => (reason ? `${reason}.` : []));
}

function whyUnbuildable({ processor }: TargetId, install: Install | undefined): string | undefined {
  const gpu = findGpu(processor);
  // The install's own files outrank the catalog, which may be older.
  if (install?.targets?.includes(gpu?.name ?? processor)) return undefined;
  if (!gpu) {
    if (isFamilyName(processor)) return `${processor} names a family of GPUs, which no compiler takes as a target`;
    const [nearest] = nearestGpus(processor);
    return `${processor} is not a known GPU target${nearest ? `; the nearest is ${nearest}` : ""}`;
  }
  if (!install) return undefined;
  const subject = `${install.rocmVersion ? `ROCm ${install.rocmVersion}` : "The install"} at ${install.root}`;
  const support = install.rocmVersion ? compilerSupport(gpu, install.rocmVersion) : undefined;
  if (support?.verdict === "too-early") {
    return `${subject} cannot build ${processor}, which needs ${support.since ? `ROCm ${support.since}` : "a newer ROCm"}`;
  }
  // SPIR-V has no device library of its own.
  if (install.targets && gpu.kind !== "spirv") return `${subject} has no device library for ${processor}`;
  return undefined;
}
