import { mayBeReplaced } from "../model/heldFacts";
import type { Setting, Unit } from "../model/model";
import type { Rule } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { compilersOf } from "./support/compilers";

const project = (compiler: string) => `set(CMAKE_HIP_COMPILER "$ENV{ROCM_PATH}/bin/${compiler}")
project(march LANGUAGES HIP)`;

export const hipccAsHipCompiler: Rule = {
  code: "hipcc-as-hip-compiler",
  description: `hipcc is chosen as the compiler of CMake's HIP language, which CMake refuses.

The HIP language needs Clang itself. hipcc is fine as the C++ compiler of a project that uses \`find_package(hip)\`.`,
  example: { file: "CMakeLists.txt", failing: project("hipcc"), corrected: project("amdclang++") },
  *check(unit) {
    const enablesHip = unit.uses.some(({ how }) => how === "language");
    const runsCMake =
      unit.programs.some(({ name }) => name === "cmake") || unit.settings.some(({ name }) => name.startsWith("CMAKE_"));
    for (const { name, text, setting, guard } of compilersOf(unit, "CMAKE_HIP_COMPILER", "HIPCXX")) {
      // Makefiles have a HIPCXX of their own.
      if (name !== "hipcc" || (setting.name === "HIPCXX" && (isForMake(setting, unit) || (!enablesHip && !runsCMake))))
        continue;
      const isHarmless =
        unit.ecosystem === "cmake" && setting.scope !== "argument" && !enablesHip && unit.unread.length === 0;
      yield {
        ...writtenAt(text, setting.span, `It reaches ${setting.name} here`),
        severity: isHarmless || mayBeReplaced(guard) ? "information" : "warning",
        meetsWhere: guard === setting.guard || guard,
        message: `CMake refuses hipcc as the compiler of the HIP language. Set ${setting.name} to ROCm's clang++ or amdclang++.`,
        remedies: replacing(text, "amdclang++"),
      };
    }
  },
};

/** Whether a value is an argument of make, or comes in time for make and too late for CMake. */
function isForMake({ scope, order }: Setting, { programs }: Unit): boolean {
  if (scope === "argument") return !/^(cmake|env)$/.test(programs.findLast((each) => each.order < order)?.name ?? "");
  const later = programs.filter((each) => each.order > order).map(({ name }) => name);
  return later.some((name) => /^[eg]?make$/.test(name)) && !later.includes("cmake");
}
