import { broughtAlong, deviceTargets } from "../catalog/components";
import { isRealTarget, mentionsTargets } from "../model/gpuLists";
import type { Dependency, Setting, Unit } from "../model/model";
import { and, compatible, implies, meeting } from "../values/guard";
import { split } from "../values/lists";
import { contains } from "../values/span";
import { outline } from "../values/strings";
import { alternatives, somePiece } from "../values/text";
import type { Problem, Rule } from "./rule";
import { isOwn, isPassedOn, styleOf } from "./support/gpuLists";
import { mayCompile } from "./support/links";

export const gpuTargetsSetTooLate: Rule = {
  code: "gpu-targets-set-too-late",
  description: `\`GPU_TARGETS\` or \`AMDGPU_TARGETS\` is set after \`find_package(hip)\`, where \`hip::device\` was to use it.

HIP's package turns the variable into compiler flags while it is being found. A later value is lost, and the build succeeds
for a default GPU. A project that hands the variable to the compiler itself gets no finding.

\`CMAKE_HIP_ARCHITECTURES\` is too late after the last HIP target, since each takes the value when it is defined. A cache default for it
after the HIP language is enabled is information: CMake has by then stored its own.`,
  example: {
    file: "CMakeLists.txt",
    failing: `project(blur CXX)
find_package(hip CONFIG REQUIRED)
set(GPU_TARGETS gfx90a CACHE STRING "GPUs")
add_executable(blur blur.cpp)
target_link_libraries(blur PRIVATE hip::device)`,
    corrected: `project(blur CXX)
set(GPU_TARGETS gfx90a CACHE STRING "GPUs")
find_package(hip CONFIG REQUIRED)
add_executable(blur blur.cpp)
target_link_libraries(blur PRIVATE hip::device)`,
  },
  *check(unit) {
    yield* lateForLanguage(unit);
    const finds = unit.dependencies.filter(findsHip);
    const settings = unit.settings.filter((each) => isOwn(each) && styleOf(each.name) === "package");
    for (const setting of settings) {
      const alongside = (fact: { guard: typeof setting.guard }) => compatible(fact.guard, setting.guard) !== false;
      const use = unit.uses.find((each) => deviceTargets.has(each.name) && alongside(each));
      const where = and(setting.guard, use?.guard ?? true);
      const find = finds.find(({ order, guard }) => order < setting.order && implies(where, guard));
      if (!find || !use || isCopy(setting)) continue;
      // Finding the package again reads the variable again.
      if (finds.some((each) => each.order > setting.order && each.components.includes("hip") && alongside(each)))
        continue;
      const inTime = settings.filter((each) => each.order < find.order && each.scope !== "preset" && alongside(each));
      if (inTime.length > 0 && !addsTargets(setting, inTime)) continue;
      if (isPassedOn(unit, setting, (list) => styleOf(list.consumer) !== "package")) continue;
      // An include that we could not read may have set the targets in time.
      const mayBeInTime = unit.unread.some(({ order, isPackage }) => order < find.order && !isPackage);
      const mayBeHandedOver = unit.artifacts.some(({ name, isAltered }) => isAltered && name === use.artifact);
      yield {
        severity:
          mayBeInTime || mayBeHandedOver || (inTime.length > 0 && isReused(setting, unit)) ? "information" : "warning",
        span: setting.nameSpan ?? setting.span,
        meetsWhere: meeting(setting.guard, use.guard),
        message: `${setting.name} is set after find_package(${find.name}) has read it, so ${use.name} ${inTime.length > 0 ? "keeps the earlier targets" : "builds for a default GPU"}. Set it first.`,
        related: [
          { span: find.span, message: "The targets are read here" },
          { span: use.span, message: `${use.name} is linked here` },
        ],
        remedies: [{ intent: "move-above", statement: setting.span, above: find.span }],
      };
    }
  },
};

function findsHip({ components, mode }: Dependency): boolean {
  const bringsHip = (id: string) => broughtAlong(id, "cmake").some((each) => each.id === "hip" && each.certain);
  return mode !== "module" && components.some((id) => id === "hip" || bringsHip(id));
}

/** Whether the value is just what whoever builds gave, which the package has seen too. */
function isCopy({ value }: Setting): boolean {
  return !somePiece(
    value,
    (piece) => piece.kind === "literal" || piece.meaning.is !== "input" || styleOf(piece.meaning.name) !== "package",
  );
}

/** Whether the variable gets wholly new targets, which the project then reads for a purpose of its own. */
function isReused(setting: Setting, { carriers, settings }: Unit): boolean {
  const { name, order, value, span } = setting;
  const keeps = (earlier: Setting) =>
    earlier.order < order &&
    earlier.name === name &&
    somePiece(earlier.value, (piece) => somePiece(value, (own) => own === piece));
  return (
    !settings.some(keeps) &&
    carriers.some((each) => each.name === name && each.order > order && !each.isShown && !contains(span, each.span))
  );
}

function addsTargets(late: Setting, earlier: Setting[]): boolean {
  const targetsIn = ({ value }: Setting) =>
    split(value, ";, ")
      .flatMap((item) => alternatives(item.value).map((form) => outline(form.value)))
      .filter(isRealTarget);
  const known = earlier.flatMap(targetsIn);
  return known.length > 0 && targetsIn(late).some((target) => !known.includes(target));
}

function* lateForLanguage({ settings, uses, artifacts, unread, reads }: Unit): Iterable<Problem> {
  const [setting, ...others] = settings.filter((each) => isOwn(each) && styleOf(each.name) === "language");
  if (setting?.name !== "CMAKE_HIP_ARCHITECTURES" || others.length > 0 || !mentionsTargets(setting.value)) return;
  const language = uses.find(
    ({ how, order, guard }) => how === "language" && order < setting.order && implies(setting.guard, guard),
  );
  if (!language) return;
  const span = setting.nameSpan ?? setting.span;
  const target = artifacts.find(({ sources }) => sources.some((source) => source.language === "HIP"));
  const isKnown = !reads.has(setting.name) && unread.every(({ isPackage }) => isPackage);
  if (target && isKnown && artifacts.every((each) => each.order < setting.order || !mayCompile(each, "HIP"))) {
    yield {
      severity: "warning",
      span,
      message: `${setting.name} is set after ${target.name} has taken its value, so it builds for a default GPU. Set it first.`,
      related: [{ span: target.span, message: `${target.name} is defined here` }],
    };
  } else if (
    setting.scope === "cache" &&
    somePiece(
      setting.value,
      (piece) => piece.kind === "symbol" && piece.meaning.is === "input" && piece.meaning.name === setting.name,
    )
  ) {
    yield {
      severity: "information",
      span,
      message: `Enabling the HIP language has already stored a default for ${setting.name}, so this one is ignored. Set it first.`,
      related: [{ span: language.span, message: "The HIP language is enabled here" }],
    };
  }
}
