import { distance } from "fastest-levenshtein";
import { findVariable, variables } from "../catalog/variables";
import { isRealTarget, mentionsTargets } from "../model/gpuLists";
import type { Setting, Unit } from "../model/model";
import { compatible, someTest } from "../values/guard";
import { split } from "../values/lists";
import { meaningOf, outline } from "../values/strings";
import { empty, somePiece, type Text } from "../values/text";
import type { Problem, Rule } from "./rule";
import { replacingAt } from "./support/advice";
import { isPassedOn } from "./support/gpuLists";
import { compiledThroughHipDevice } from "./support/hipDevice";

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
    yield* misspeltReads(unit);
    for (const setting of unit.settings) {
      const { name, nameSpan, value, guard } = setting;
      if (!/GPU|HIP|ARCH|TARGET/i.test(name)) continue;
      const meant = meantBy(setting, unit) ?? wantedFor(setting, unit);
      if (!meant || unit.settings.some((other) => other.name === meant && compatible(other.guard, guard) !== false))
        continue;
      // A slip may be repeated where the value is tested or printed, and needs no GPU's name to give it away.
      const isSlip = isSlipFor(name, meant) && (name.startsWith("CMAKE_") || !isPlausible(name, meant));
      if (
        unit.reads.has(name) &&
        (!(isSlip || (isPlausible(name, meant) && getsNoTargets(unit, setting))) || isPassedOn(unit, setting))
      )
        continue;
      if (!isSlip && !holdsTargets(value)) continue;
      const isForwarded = unit.settings.some((other) => other.name === name && other.scope === "argument");
      const isSure =
        !isPlausible(name, meant) || name.startsWith("CMAKE_") || (seesEveryReader(unit, setting) && !isForwarded);
      yield {
        severity: isSure ? "warning" : "information",
        span: nameSpan ?? setting.span,
        message: isSure
          ? `${unit.reads.has(name) ? "ROCm does not read" : "Nothing reads"} ${name}, so these targets are ignored. Did you mean ${meant}?`
          : `ROCm reads ${meant}, not ${name}. Check that the project reads this name itself.`,
        remedies: nameSpan && !unit.reads.has(name) ? [{ intent: "replace", span: nameSpan, text: meant }] : [],
      };
    }
  },
};

/** The variable that a project needs, where all that it has is one of another name that nothing reads. */
function wantedFor(setting: Setting, unit: Unit): string | undefined {
  const { name, scope, value } = setting;
  if (
    scope === "property" ||
    findVariable(name) ||
    unit.reads.has(name) ||
    !mentionsTargets(value) ||
    !isRealTarget(outline(split(value, ";, ").at(-1)?.value ?? empty))
  )
    return undefined;
  return getsNoTargets(unit, setting) ? "GPU_TARGETS" : undefined;
}

function holdsTargets(value: Text): boolean {
  return (
    somePiece(value, (piece) =>
      piece.kind === "literal" ? /gfx\d\d/.test(piece.text) : piece.meaning.is === "targets",
    ) || split(value, ";, ").some((item) => isRealTarget(outline(item.value)))
  );
}

/** One letter more or less, or two swapped. Another letter in its place makes names such as CPU_TARGETS. */
function isSlipFor(name: string, meant: string): boolean {
  if (name.startsWith("_") || name === meant) return false;
  if (name.length !== meant.length) return distance(name, meant) === 1;
  return distance(name, meant) <= 2 && [...name].sort().join("") === [...meant].sort().join("");
}

/** Targets that are taken from a variable which nobody sets, beside one of nearly that name. */
function* misspeltReads({ gpuLists, settings }: Unit): Iterable<Problem> {
  for (const { role, value, guard, consumer, span } of gpuLists) {
    const meaning = meaningOf(value);
    if (role !== "built" || meaning?.is !== "input" || meaning.from !== "cache") continue;
    const { name } = meaning;
    if (
      findVariable(name) ||
      settings.some((each) => each.name === name) ||
      someTest(guard, ({ subject }) => subject.includes(name))
    )
      continue;
    const meant = settings.find(
      (each) => each.name !== consumer && isSlipFor(name, each.name) && mentionsTargets(each.value),
    );
    if (!meant) continue;
    yield {
      severity: "warning",
      span,
      message: `Nothing sets ${name}, so ${consumer} gets no targets. Did you mean ${meant.name}?`,
      related: [{ span: meant.span, message: `${meant.name} is set here` }],
      remedies: replacingAt(span, name, meant.name),
    };
  }
}

function meantBy({ name, scope }: Setting, { uses }: Unit): string | undefined {
  if (name === "CMAKE_CUDA_ARCHITECTURES" && uses.some(({ how }) => how === "language"))
    return "CMAKE_HIP_ARCHITECTURES";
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

/** Whether the project compiles through hip::device, and names its targets nowhere else. */
function getsNoTargets(unit: Unit, setting: Setting): boolean {
  const isBuilt = unit.gpuLists.some(({ role }) => role === "built" || role === "filtered");
  return !isBuilt && seesEveryReader(unit, setting) && compiledThroughHipDevice(unit).length > 0;
}

function seesEveryReader({ ecosystem, unread }: Unit, { scope }: Setting): boolean {
  return ecosystem === "cmake" && unread.length === 0 && scope !== "argument" && scope !== "environment";
}
