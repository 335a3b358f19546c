// A binary may hold every selected target while one of the objects linked into it does not.
import { relative } from "node:path";
import type { BuildPlan } from "../plan";
import type { Problem } from "../problems";
import { covers } from "../targetIds";
import type { GpuCompile } from "./fileApi";
import { valuesOf } from "./searchPaths";
import type { Binary } from "./targets";

/** Which GPUs generic or SPIR-V code serves is not known here. */
const lacks = (targets: string[], wanted: string) =>
  targets.length > 0 && !covers(targets, wanted) && !targets.some((target) => /generic|spirv/.test(target));

/** Empty where the arguments leave it to the compiler, or to this machine's GPUs. */
function namedTargets(args: string[]): string[] {
  const listed = (option: string) => valuesOf(option, args).flatMap((value) => value.split(","));
  const named = ["--offload-arch=", "--cuda-gpu-arch=", "--amdgpu-target="].flatMap(listed);
  return named.includes("native") ? [] : named.filter((target) => !listed("--no-offload-arch=").includes(target));
}

const someOf = (names: string[]) =>
  names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");

/**
 * Prebuilt libraries, and sources meant for some GPUs only, leave such gaps on purpose, so a gap is only noted. It is
 * a warning where every source of the project is compiled without the target: then the selection has not reached them.
 */
export function checkObjects(
  plan: Pick<BuildPlan, "targets" | "buildDirectory">,
  binaries: Binary[],
  compiles: GpuCompile[],
): Problem[] {
  return plan.targets.flatMap((target): Problem[] => {
    const gappy = binaries.filter(
      ({ targets, objects }) => covers(targets, target) && objects.some((object) => lacks(object, target)),
    );
    if (gappy.length === 0) return [];
    const names = someOf(gappy.map(({ path }) => relative(plan.buildDirectory, path)));
    const fact = `Some objects in ${names} hold no code for ${target}, so their kernels cannot run on that GPU.`;

    const without = compiles.filter(({ args }) => lacks(namedTargets(args), target));
    if (without.length > 0 && without.length === compiles.length) {
      const message = `${fact} None of the project's own sources is compiled for it: look for fixed targets.`;
      return [{ severity: "warning", message }];
    }
    const origin =
      without.length > 0
        ? `Compiled without it: ${someOf([...new Set(without.flatMap(({ sources }) => sources))])}.`
        : "They may come from a prebuilt library or a custom command.";
    return [{ severity: "information", message: `${fact} ${origin} That is fine if they are not launched there.` }];
  });
}
