import { broughtAlong, cmakePackagesOf, findComponent } from "../catalog/components";
import type { Dependency, Unit } from "../model/model";
import type { Problem, Rule } from "./rule";
import { replacingAt } from "./support/advice";

const project = (name: string) => `project(probe CXX)
find_package(${name} CONFIG)
if(hip_FOUND)
  add_compile_definitions(WITH_HIP)
endif()`;

export const packageNameCase: Rule = {
  code: "package-name-case",
  description: `A ROCm package is found under a name in one letter case, and its result is read in another.

\`find_package(HIP)\` sets \`HIP_FOUND\` and never \`hip_FOUND\`. A package whose own name has capitals, such as \`AMDDeviceLibs\`, is
not found at all in another case.`,
  example: { file: "CMakeLists.txt", failing: project("HIP"), corrected: project("hip") },
  *check(unit) {
    if (unit.ecosystem !== "cmake") return;
    yield* neverSet(unit);
    for (const { name, components, span, mode, optional } of unit.dependencies) {
      const component = findComponent(components[0] ?? "");
      const right = component?.cmakePackage;
      if (!component || !right || mode === "module" || cmakePackagesOf(component).includes(name)) continue;
      // CMake tries NameConfig.cmake as written, and name-config.cmake in lower case.
      if (right === right.toLowerCase() || right.toLowerCase() !== name.toLowerCase()) continue;
      // It is only a first try.
      if (optional && unit.dependencies.some((other) => other.name === right)) continue;
      yield {
        severity: "warning",
        span,
        message: `CMake does not find this package as ${name}. Write ${right}.`,
        remedies: replacingAt(span, name, right),
      };
    }
  },
};

function* neverSet({ uses, dependencies, reads, unread }: Unit): Iterable<Problem> {
  for (const use of uses) {
    const [, spelling, ending] = (use.how === "variable" && /^(.+)_(FOUND|VERSION)$/.exec(use.name)) || [];
    if (!spelling) continue;
    const finds = dependencies.filter(({ name }) => name.toLowerCase() === spelling.toLowerCase());
    // A project's own module sets what it likes.
    const find = finds.find(({ implicit }) => !implicit);
    if (!find || finds.some(({ name }) => name === spelling) || reads.has(`${find.name}_${ending}`)) continue;
    const findsItToo = ({ components, order }: Dependency) =>
      order < use.order && components.some((id) => broughtAlong(id, "cmake").some((each) => each.id === use.component));
    // Another package would find it under its own name, or through FindHIP.cmake.
    const isOwnSpelling = spelling === "HIP" || spelling === findComponent(use.component ?? "")?.cmakePackage;
    if (spelling !== "HIP" && isOwnSpelling && dependencies.some(findsItToo)) continue;
    const mayBeSet = unread.some(({ order, isPackage }) => order < use.order && (!isPackage || isOwnSpelling));
    yield {
      // Before the search, a test of the result only spares a second one.
      severity: mayBeSet || use.order < find.order ? "information" : "warning",
      span: use.nameSpan ?? use.span,
      message: `${use.name} is never set: find_package(${find.name}) sets ${find.name}_${ending}. Use the same letter case in both.`,
      related: [{ span: find.span, message: `The package is found as ${find.name}` }],
      remedies: replacingAt(use.nameSpan, use.name, `${find.name}_${ending}`),
    };
  }
}
