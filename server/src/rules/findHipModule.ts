import type { Unit } from "../model/model";
import { compatible } from "../values/guard";
import type { Problem, Rule } from "./rule";
import { definesItself, isLacking, provisionOf } from "./support/provision";

const project = (find: string) => `project(probe CXX)
find_package(${find} REQUIRED)
add_executable(probe main.cpp)
target_link_libraries(probe PRIVATE hip::host)`;

export const findHipModule: Rule = {
  code: "find-hip-module",
  description: `HIP is found through the module \`FindHIP.cmake\`, but the targets of its config package are used.

The module offers \`hip_add_executable\` and its like. Only \`find_package(hip CONFIG)\` defines \`hip::host\` and \`hip::device\`.
The reverse is reported too: the module's commands, where only the config package is found.`,
  example: { file: "CMakeLists.txt", failing: project("HIP MODULE"), corrected: project("hip CONFIG") },
  *check(unit) {
    yield* withoutModule(unit);
    const configsOnly = { ...unit, dependencies: unit.dependencies.filter(({ mode }) => mode !== "module") };
    for (const find of unit.dependencies.filter(
      ({ mode, components }) => mode === "module" && components.includes("hip"),
    )) {
      const use = unit.uses.find(
        ({ component, how, guard }) =>
          component === "hip" && how === "imported-target" && compatible(guard, find.guard),
      );
      const provision = use && !definesItself(unit, use) && provisionOf(configsOnly, "hip", use.guard);
      if (!provision || !isLacking(provision)) continue;
      yield {
        severity: provision.by === "maybe" ? "information" : "warning",
        span: find.span,
        message: `This loads FindHIP.cmake, which does not define ${use.name}. Use find_package(hip CONFIG).`,
        related: [{ span: use.span, message: `${use.name} is used here` }],
        remedies: [{ intent: "depend", component: "hip", neededAt: use.span }],
      };
    }
  },
};

function* withoutModule({ uses, dependencies, unread }: Unit): Iterable<Problem> {
  const use = uses.find(({ how }) => how === "module-command");
  const finds = dependencies.filter(({ components }) => components.includes("hip"));
  if (!use || unread.length > 0 || finds.length === 0 || finds.some(({ mode }) => mode !== "config")) return;
  yield {
    severity: "warning",
    span: use.span,
    message: `${use.name} comes from FindHIP.cmake, which nothing loads. Use ${use.name.replace("hip_", "")} and link hip::device.`,
    related: finds.slice(0, 1).map(({ span }) => ({ span, message: "This finds the config package" })),
  };
}
