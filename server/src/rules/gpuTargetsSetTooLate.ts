import { broughtAlong, deviceTargets } from "../catalog/components";
import type { Dependency } from "../model/model";
import { compatible, implies } from "../values/guard";
import type { Rule } from "./rule";
import { isOwn, isPassedOn, styleOf } from "./support/gpuLists";

export const gpuTargetsSetTooLate: Rule = {
  code: "gpu-targets-set-too-late",
  description: `\`GPU_TARGETS\` or \`AMDGPU_TARGETS\` is set after \`find_package(hip)\`, where \`hip::device\` was to use it.

HIP's package turns the variable into compiler flags while it is being found. A later value is lost, and the build succeeds
for a default GPU. A project that hands the variable to the compiler itself gets no finding.`,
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
    const finds = unit.dependencies.filter(findsHip);
    const settings = unit.settings.filter((each) => isOwn(each) && styleOf(each.name) === "package");
    for (const setting of settings) {
      const alongside = (fact: { guard: typeof setting.guard }) => compatible(fact.guard, setting.guard) !== false;
      const find = finds.find(({ order, guard }) => order < setting.order && implies(setting.guard, guard));
      const use = unit.uses.find((each) => deviceTargets.has(each.name) && alongside(each));
      if (!find || !use) continue;
      // Finding the package again reads the variable again.
      if (finds.some((each) => each.order > setting.order && each.components.includes("hip") && alongside(each)))
        continue;
      if (settings.some((each) => each.order < find.order && each.scope !== "preset" && alongside(each))) continue;
      if (isPassedOn(unit, setting, (list) => styleOf(list.consumer) !== "package")) continue;
      yield {
        // An include that we could not read may have set the targets in time.
        severity: unit.unread.some(({ order }) => order < find.order) ? "information" : "warning",
        span: setting.nameSpan ?? setting.span,
        message: `${setting.name} is set after find_package(${find.name}) has read it, so ${use.name} builds for a default GPU. Set it first.`,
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
