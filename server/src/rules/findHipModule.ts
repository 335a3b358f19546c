import { compatible } from "../values/guard";
import type { Rule } from "./rule";
import { definesItself, isLacking, provisionOf } from "./support/provision";

const project = (find: string) => `project(probe CXX)
find_package(${find} REQUIRED)
add_executable(probe main.cpp)
target_link_libraries(probe PRIVATE hip::host)`;

export const findHipModule: Rule = {
  code: "find-hip-module",
  description: `HIP is found through the module \`FindHIP.cmake\`, but the targets of its config package are used.

The module offers \`hip_add_executable\` and its like. Only \`find_package(hip CONFIG)\` defines \`hip::host\` and \`hip::device\`.`,
  example: { file: "CMakeLists.txt", failing: project("HIP MODULE"), corrected: project("hip CONFIG") },
  *check(unit) {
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
