import { compilerSupport, findGpu, type Gpu } from "../catalog/gpus";
import { parseTargetId } from "../catalog/targetId";
import type { Version } from "../catalog/version";
import type { Install } from "../protocol";
import { slice } from "../values/strings";
import type { Rule, Severity } from "./rule";
import { entryAt, replacing } from "./support/advice";
import { atReach, declarationOf, reachedIn } from "./support/scenarios";

export const unsupportedGfxArch: Rule = {
  code: "unsupported-gfx-arch",
  description: `A real processor is built with a ROCm whose compiler does not have it yet, or no longer has it.

Version guards are honoured, and so is \`rocm_check_target_ids\`. What a chosen install has overrides the catalog. This is
about the compiler: a GPU that builds but is not on AMD's support list gets no finding.`,
  example: {
    file: "CMakeLists.txt",
    rocm: "5.2.3",
    failing: `set(CMAKE_HIP_ARCHITECTURES "gfx90a;gfx942")`,
    corrected: `set(CMAKE_HIP_ARCHITECTURES "gfx90a")`,
  },
  *check(unit, { scenarios, install, extraTargets }) {
    for (const list of unit.gpuLists.filter(({ role }) => role === "built")) {
      for (const entry of list.entries) {
        const gpu = findGpu(parseTargetId(entry.id).processor);
        if (!gpu || extraTargets.includes(gpu.name)) continue;
        const suspects = scenarios.filter(
          (each) => each.rocm && objection(gpu, each.rocm, each.declaration ? undefined : install),
        );
        const [scenario] = reachedIn(entry.guard, suspects);
        const found = scenario && objection(gpu, scenario.rocm, scenario.declaration ? undefined : install);
        if (!found) continue;
        const { span, related } = entryAt(entry, list);
        yield {
          severity: atReach(scenario.reach, found.severity),
          span,
          message: found.message,
          related: [...related, ...declarationOf(scenario)],
          remedies: [
            ...(found.successor && !list.entries.some(({ id }) => id === found.successor)
              ? replacing(slice(entry.text, 0, gpu.name.length), found.successor)
              : []),
            ...(scenario.declaration ? [] : [{ intent: "select-install" } as const]),
          ],
        };
      }
    }
  },
};

function objection(
  gpu: Gpu,
  rocm: Version,
  install?: Install,
): { severity: Severity; message: string; successor?: string } | undefined {
  if (install?.targets?.includes(gpu.name)) return undefined;
  const support = compilerSupport(gpu, rocm);
  if (support.verdict === "too-early") {
    const advice = support.since ? `It needs ROCm ${support.since} or newer` : "It needs a newer ROCm";
    return {
      severity: "error",
      message: `ROCm ${rocm} cannot build for ${gpu.name}. ${advice}: remove it, or guard it by the version.`,
    };
  }
  if (install?.targets && gpu.kind === "processor") {
    return {
      severity: "warning",
      message: `The install at ${install.root} has no device library for ${gpu.name}. Remove it, or select another install.`,
    };
  }
  if (support.verdict !== "removed") return undefined;
  const advice = gpu.replacement ? `Use ${gpu.replacement}.` : "Remove it.";
  return {
    successor: gpu.replacement,
    severity: support.verified ? "error" : "warning",
    message: `${gpu.name} was dropped in ROCm ${support.in}, and this builds with ${rocm}. ${advice}`,
  };
}
