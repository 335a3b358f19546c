import { findChange, type ChangeKind } from "../catalog/changes";
import { findComponent } from "../catalog/components";
import { series } from "../catalog/releases";
import { compareVersions } from "../catalog/version";
import type { Program, Unit } from "../model/model";
import { spanOf } from "../values/strings";
import type { Problem, Rule } from "./rule";
import { replacingAt } from "./support/advice";
import { replacementFor, verdictOn } from "./support/changes";
import { cxxCompilersOf } from "./support/compilers";
import { atReach, type Scenario } from "./support/scenarios";

const recipe = (when: string) => `class Rocminfo(CMakePackage):
    version("6.3.0")
    version("6.2.4")
    depends_on("hsakmt-roct"${when})`;

export const removedRocmComponent: Rule = {
  code: "removed-rocm-component",
  description: `A package or a program is one that the applicable ROCm has removed or deprecated.

Examples are the thunk, which became part of the HSA runtime in 6.3, \`hipcc.pl\`, and the CMake package \`ROCM\`. What is only
deprecated is a hint, and a search for a program that the project can do without is information.`,
  example: { file: "package.py", failing: recipe(""), corrected: recipe(`, when="@:6.2"`) },
  *check(unit, { scenarios }) {
    yield* endedComponents(unit, scenarios);
    for (const program of unit.programs) {
      // A project that ended took its program with it.
      yield* [...removed("tool", program, scenarios), ...removed("project", program, scenarios)];
    }
    for (const { name, guard, text, setting } of cxxCompilersOf(unit)) {
      yield* removed("tool", { name, guard, span: spanOf(text) ?? setting.span }, scenarios);
    }
    if (unit.ecosystem !== "cmake") return;
    for (const dependency of unit.dependencies) yield* removed("cmake-package", dependency, scenarios);
  },
};

type Named = Omit<Program, "order">;

function removed(kind: ChangeKind, { name, guard, span, isOptional }: Named, scenarios: Scenario[]): Problem[] {
  const change = findChange(kind, name);
  const verdict = change && verdictOn(change, guard, scenarios);
  if (!verdict) return [];
  const { state, related } = verdict;
  const severity = isOptional ? atReach("possible", verdict.severity) : verdict.severity;
  const successor = replacementFor(change, name) ?? "";
  const remedies = /^\S+$/.test(successor) ? replacingAt(span, name, successor) : [];
  return [{ severity, span, message: `${name} ${state}. Use ${successor}.`, related, remedies }];
}

function* endedComponents({ ecosystem, dependencies }: Unit, scenarios: Scenario[]): Iterable<Problem> {
  // What has no release of its own any more may still be installed as part of another component.
  if (ecosystem === "cmake") return;
  for (const { name, components, guard, span, implicit, optional } of dependencies) {
    const last = components.length === 1 ? findComponent(components.join())?.lastRocm : undefined;
    const breaksIn = last && series.find(({ version }) => compareVersions(version, last) > 0)?.version;
    const verdict = breaksIn && !implicit && verdictOn({ breaksIn }, guard, scenarios);
    if (!verdict) continue;
    // These keep old names alive, as RPM does through Provides.
    const mayBeProvided = ["fedora", "opensuse", "amd-rpm", "gentoo"].includes(ecosystem);
    yield {
      severity: mayBeProvided || optional ? "information" : verdict.severity,
      span,
      message: `${name} ${verdict.state}. Depend on it only for older releases.`,
      related: verdict.related,
    };
  }
}
