import { distance } from "fastest-levenshtein";
import { findVariable, variables } from "../catalog/variables";
import { mentionsTargets } from "../model/gpuLists";
import type { Setting, Unit } from "../model/model";
import type { Rule } from "./rule";

const targetVariables = variables.filter(({ targets }) => targets);

export const misspeltGpuVariable: Rule = {
  code: "misspelt-gpu-variable",
  description: `GPU targets are given to a variable that nothing reads, and whose name is close to one that ROCm reads.

The build then succeeds for a default GPU. A singular such as \`GPU_TARGET\` is the real name in some projects, so as an
argument to a project that we cannot read it is only information.`,
  example: {
    file: "CMakeLists.txt",
    failing: `project(mill CXX)
set(GPU_TARGTES gfx90a CACHE STRING "GPUs")
find_package(hip CONFIG REQUIRED)`,
    corrected: `project(mill CXX)
set(GPU_TARGETS gfx90a CACHE STRING "GPUs")
find_package(hip CONFIG REQUIRED)`,
  },
  *check(unit) {
    for (const setting of unit.settings) {
      const { name, nameSpan, value } = setting;
      if (unit.reads.has(name) || !mentionsTargets(value)) continue;
      const meant = meantBy(setting);
      if (!meant || unit.settings.some((other) => other.name === meant)) continue;
      const isSure = !isPlausible(name, meant) || name.startsWith("CMAKE_") || seesEveryReader(unit, setting);
      yield {
        severity: isSure ? "warning" : "information",
        span: nameSpan ?? setting.span,
        message: isSure
          ? `Nothing reads ${name}, so these targets are ignored. Did you mean ${meant}?`
          : `ROCm reads ${meant}, not ${name}. Check that the project reads this name itself.`,
        remedies: nameSpan ? [{ intent: "replace", span: nameSpan, text: meant }] : [],
      };
    }
  },
};

function meantBy({ name, scope }: Setting): string | undefined {
  if (name === "HIP_ARCHITECTURES" && (scope === "variable" || scope === "cache")) return "CMAKE_HIP_ARCHITECTURES";
  if (findVariable(name)) return undefined;
  if (scope === "property")
    return distance(name.replace(/^CMAKE_/, ""), "HIP_ARCHITECTURES") <= 2 ? "HIP_ARCHITECTURES" : undefined;
  if (/^CMAKE_HIP_(ARCH|TARGET)/.test(name)) return "CMAKE_HIP_ARCHITECTURES";
  const [nearest] = targetVariables
    .filter(({ where }) => where.includes(scope === "environment" ? "environment" : "cmake"))
    .map((known) => ({ known: known.name, cost: distance(name.toUpperCase(), known.name) }))
    .filter(({ known, cost }) => cost <= (known.length > 10 ? 2 : 0) || name === `CMAKE_${known}`)
    .sort((a, b) => a.cost - b.cost);
  return nearest?.known;
}

/** Whether someone may have chosen the name on purpose: the singular, other case, or other underscores. */
function isPlausible(name: string, meant: string): boolean {
  const bare = (text: string) => text.toUpperCase().replaceAll("_", "").replace(/S$/, "");
  return bare(name) === bare(meant);
}

function seesEveryReader({ ecosystem, unread }: Unit, { scope }: Setting): boolean {
  return ecosystem === "cmake" && unread.length === 0 && scope !== "argument" && scope !== "environment";
}
