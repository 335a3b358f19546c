import { findComponent } from "../catalog/components";
import { PROBE } from "../model/commandLine";
import type { Unit, Use } from "../model/model";
import { someTest } from "../values/guard";
import type { Test } from "../values/tests";
import type { Problem, Rule } from "./rule";
import { howToDeclare } from "./support/advice";
import { changeNamed, verdictOn } from "./support/changes";
import { mayLink } from "./support/links";
import {
  definesItself,
  isLacking,
  isPackageVariable,
  outOfSight,
  provisionFor,
  provisionOf,
} from "./support/provision";
import { atReach, reachOf, type Scenario } from "./support/scenarios";

const project = (more: string) => `project(solver CXX)
find_package(hip CONFIG REQUIRED)${more}
add_executable(solver main.cpp)
target_link_libraries(solver PRIVATE hip::host roc::rocblas)`;

export const missingRocmDependency: Rule = {
  code: "missing-rocm-dependency",
  description: `A ROCm component is used, but not found or declared.

What a dependency brings along counts as provided. It is information where something that we could not read may supply the
component. The HSA runtime has its own code, \`missing-hsa-runtime\`.
From ROCm 7.0 a program that calls hipRTC must link \`hiprtc::hiprtc\`, since HIP's own library no longer holds it.`,
  example: {
    file: "CMakeLists.txt",
    failing: project(""),
    corrected: project("\nfind_package(rocblas CONFIG REQUIRED)"),
  },
  *check(unit, { scenarios }) {
    yield* unlinkedHiprtc(unit, scenarios);
    yield* fruitlessLookups(unit);
    const mentioned = new Set<string>();
    for (const use of unit.uses) {
      const component = findComponent(use.component ?? "");
      if (!component || component.id === "hsa-runtime64" || !needsPackage(unit, use) || definesItself(unit, use))
        continue;
      const isTestedFor = ({ subject }: Test) => subject === PROBE || subject.includes(`/lib${component.library}.`);
      if (someTest(use.guard, isTestedFor)) continue;
      const provision = provisionFor(unit, use);
      if (!isLacking(provision)) continue;
      if (use.name === "hipcc" && provisionOf(unit, "hipcc", use.guard).by !== "nothing") continue;
      // A doubt is worth saying once.
      if (provision.by === "maybe" && mentioned.has(component.id)) continue;
      mentioned.add(component.id);
      const supply =
        provision.by === "maybe"
          ? `only ${provision.what} may supply it`
          : `nothing provides it${outOfSight(unit, use)}`;
      yield {
        severity: provision.by === "maybe" ? "information" : "warning",
        span: use.nameSpan ?? use.span,
        message: `${use.name} needs ${component.title}, and ${supply}: ${howToDeclare(unit, component.id)}.`,
        related: provision.by === "maybe" ? [{ span: provision.place.span, message: "This may supply it" }] : [],
        remedies: [{ intent: "depend", component: component.id, neededAt: use.span }],
      };
    }
  },
};

function needsPackage(unit: Unit, use: Use): boolean {
  if (use.how === "imported-target" || use.how === "lookup") return !use.name.startsWith("hip-lang::");
  if (use.how === "variable") return isPackageVariable(unit, use);
  // CMake finds a library by its name or its path, while a recipe's build root holds only what it declares.
  return unit.ecosystem !== "cmake" && (use.how === "library" || use.name === "hipcc");
}

function* fruitlessLookups({ uses }: Unit): Iterable<Problem> {
  for (const { unsearchedList, name, nameSpan, span, guard } of uses) {
    if (!unsearchedList) continue;
    yield {
      severity: atReach(reachOf(guard, true), "warning"),
      span: nameSpan ?? span,
      message: `${name} is in ${unsearchedList}, which this look-up does not search. Move it, or use the look-up for ${unsearchedList}.`,
    };
  }
}

function* unlinkedHiprtc(unit: Unit, scenarios: Scenario[]): Iterable<Problem> {
  for (const call of unit.uses.filter(({ how, component }) => how === "call" && component === "hiprtc")) {
    const artifact = unit.artifacts.find(({ name, kind }) => name === call.artifact && kind === "executable");
    const verdict = verdictOn(changeNamed("hiprtc-symbols"), call.guard, scenarios);
    if (!artifact || !verdict || mayLink(unit, artifact, "hiprtc")) continue;
    yield {
      severity: verdict.broken && unit.unread.length > 0 ? "information" : verdict.severity,
      span: call.span,
      message: `${artifact.name} takes ${call.name} from HIP's own library, where it ${verdict.state}. Link hiprtc::hiprtc.`,
      related: call.nameSpan ? [{ span: call.nameSpan, message: `${call.name} is called here` }] : [],
    };
  }
}
