import { deviceTargets } from "../catalog/components";
import { findGpu, isFamilyName, nearestGpus } from "../catalog/gpus";
import { isNewerThanCatalog } from "../catalog/releases";
import { parseTargetId } from "../catalog/targetId";
import { isRealTarget } from "../model/gpuLists";
import type { Artifact, Fact, GpuEntry, GpuList, Unit } from "../model/model";
import { compatible } from "../values/guard";
import { asString, slice } from "../values/strings";
import type { Rule, RuleContext } from "./rule";
import { entryAt, oneOf, replacing } from "./support/advice";
import { mayBeNvidia } from "./support/compilers";
import { styleOf } from "./support/gpuLists";
import { reach } from "./support/scenarios";

const wellFormed = /^gfx(\d{2,3}[\da-f]|\d+(-\d+)?-generic)$/;
const keyword = /^(native|off|false|no|n|0|ignore|(.*-)?notfound)$/i;
const cudaArchitecture = /^(\d{2,3}[af]?(-real|-virtual)?|(sm|compute)_\d+[af]?|all|all-major)$/;

export const unknownGfxArch: Rule = {
  code: "unknown-gfx-arch",
  description: `A GPU target names no processor.

It is an error where the value is built, and a warning where it stands in a list of real targets. Under a ROCm that is
newer than the catalog, a well-formed name is only information. \`extraTargets\` in \`.rocm-lint.json\` allows more names.`,
  example: {
    file: "CMakeLists.txt",
    failing: `set(CMAKE_HIP_ARCHITECTURES "gfx90a;gfx924")`,
    corrected: `set(CMAKE_HIP_ARCHITECTURES "gfx90a;gfx942")`,
  },
  *check(unit, context) {
    for (const list of unit.gpuLists) {
      for (const entry of list.entries) {
        const name = parseTargetId(entry.id).processor;
        if (isKnown(name, context) || !isMistake(name, entry, list, unit)) continue;
        const nearest = (findGpu(`gfx${name}`) ? [`gfx${name}`] : nearestGpus(name)).slice(0, 3);
        const onlyCase = nearest[0] === name.toLowerCase();
        const mayBeNew =
          wellFormed.test(name) &&
          context.scenarios.some(
            (each) => each.rocm && isNewerThanCatalog(each.rocm) && reach(entry.guard, each) !== "never",
          );
        yield {
          ...entryAt(entry, list),
          severity: mayBeNew ? "information" : list.role === "built" ? "error" : "warning",
          message: describe(name, nearest, mayBeNew),
          remedies: [
            ...nearest.flatMap((other) => replacing(slice(entry.text, 0, name.length), other, onlyCase)),
            { intent: "allow-target", target: name },
          ],
        };
      }
    }
  },
};

function isKnown(name: string, { extraTargets, install }: RuleContext): boolean {
  return !!findGpu(name) || extraTargets.includes(name) || !!install?.targets?.includes(name);
}

function isMistake(name: string, entry: GpuEntry, list: GpuList, unit: Unit): boolean {
  // Patterns, placeholders and file names are not meant as processors.
  if (!/^(?!__)[\w-]+$/.test(name) || keyword.test(name)) return false;
  const compilerReadsIt =
    list.role === "built" && (list.direct ? !mayBeResolved(list, unit) : goesToHipDevice(list, unit));
  if (isFamilyName(name)) return compilerReadsIt;
  // NVIDIA has a 90a too.
  if (findGpu(`gfx${name}`)) return compilerReadsIt && !mayBeNvidia(unit, entry.guard);
  if (cudaArchitecture.test(name)) return compilerReadsIt && isForAmd(entry, list, unit);
  // The enumerator prints gfx000 for the CPU, so lists name it in order to drop it.
  if (name === "gfx000") return list.role === "built";
  if (compilerReadsIt && !mayBeForIntel(list, unit)) return true;
  if (name.includes("_") && list.role !== "built") return false;
  const looksLikeOne = /^gfx\d[\da-z]{1,4}$|^gfx[\d-]+generic$/i.test(name) || nearestGpus(name).some(isRealTarget);
  return list.role === "built" ? looksLikeOne || /^gfx[^_]*$/i.test(name) : looksLikeOne;
}

/** Whether something unread comes between the variable and its use, and may put GPUs for a word such as "auto". */
function mayBeResolved({ consumer, order }: GpuList, { ecosystem, unread, uses, artifacts }: Unit): boolean {
  if (ecosystem !== "cmake" || consumer !== "CMAKE_HIP_ARCHITECTURES") return false;
  const next = unread.find((each) => !each.isPackage && each.order > order);
  if (!next) return false;
  const comesFirst = (fact: Fact) => order < fact.order && fact.order < next.order;
  const takesIt = ({ sources, isAltered }: Artifact) =>
    !isAltered && sources.some(({ language }) => language === "HIP");
  return (
    !uses.some((use) => use.how === "language" && comesFirst(use)) &&
    !artifacts.some((each) => comesFirst(each) && takesIt(each))
  );
}

/** SYCL and HIP for SPIR-V take the same flag, with names such as bmg_g21 and generic. */
function mayBeForIntel({ consumer, guard }: GpuList, { flags, settings }: Unit): boolean {
  // A project with several back ends gives SYCL nothing through the HIP language.
  const sign = consumer.endsWith("HIP_ARCHITECTURES") ? /^--offload=spirv/ : /^-fsycl|^--offload=spirv/;
  return (
    flags.some((flag) => sign.test(flag.word) && compatible(flag.guard, guard) !== false) ||
    settings.some(({ name, value }) => /HIP_PLATFORM$/.test(name) && asString(value) === "spirv")
  );
}

/** Whether HIP's package makes flags of the list as it stands, with no project in between to give its words a meaning. */
function goesToHipDevice({ consumer, order }: GpuList, { reads, unread, uses, settings }: Unit): boolean {
  const isLeftAlone = !reads.has(consumer) && unread.length === 0;
  const isOwnSetting = settings.findLast((each) => each.order < order)?.scope !== "argument";
  return (
    styleOf(consumer) === "package" && isLeftAlone && isOwnSetting && uses.some(({ name }) => deviceTargets.has(name))
  );
}

function isForAmd(entry: GpuEntry, list: GpuList, unit: Unit): boolean {
  const platforms = unit.settings
    .filter(({ name, guard }) => /HIP_PLATFORM$/.test(name) && compatible(guard, entry.guard) !== false)
    .map(({ value }) => asString(value));
  if (platforms.length > 0) return platforms.every((platform) => platform === "amd");
  return list.entries.some((other) => isRealTarget(other.id) && compatible(other.guard, entry.guard) === true);
}

function describe(name: string, nearest: string[], mayBeNew: boolean): string {
  if (mayBeNew) return `${name} is not in the catalog, which is older than this ROCm. It may be a new GPU.`;
  if (isFamilyName(name)) return `${name} is a family of GPUs, but the compiler needs single processors. List them.`;
  const advice = nearest.length > 0 ? `Did you mean ${oneOf(nearest)}?` : "Use a processor's name, such as gfx90a.";
  return `${name} is not an AMD GPU target. ${advice}`;
}
