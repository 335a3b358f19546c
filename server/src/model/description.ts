import { deviceTargets } from "../catalog/components";
import { findVariable } from "../catalog/variables";
import type { ProjectDescription } from "../protocol";
import { somePiece } from "../values/text";
import { isRealTarget } from "./gpuLists";
import type { Unit } from "./model";

export function usesRocm({ dependencies, uses, gpuLists }: Unit): boolean {
  return dependencies.some(({ components }) => components.length > 0) || uses.length > 0 || gpuLists.length > 0;
}

/** The cache variables whose values are built, and ROCm's own that the project leaves to whoever builds. */
function targetVariablesOf({ gpuLists, settings }: Unit): string[] {
  const names = new Set<string>();
  for (const { value } of gpuLists.filter(({ role }) => role === "built" || role === "filtered")) {
    somePiece(value, (piece) => {
      if (piece.kind === "symbol" && piece.meaning.is === "input" && piece.meaning.from === "cache") {
        names.add(piece.meaning.name);
      }
      return false;
    });
  }
  for (const { name, scope } of settings) if (scope === "cache" && findVariable(name)?.targets) names.add(name);
  return [...names];
}

/** What a client needs to know in order to build a CMake project. */
export function describeUnit(unit: Unit): ProjectDescription {
  // Not having seen something proves nothing where part of the project is unread.
  const seen = (found: boolean) => found || (unit.unread.length === 0 ? false : undefined);
  const variables = targetVariablesOf(unit);
  const named = unit.gpuLists.filter(({ role }) => role !== "compared").flatMap(({ entries }) => entries);
  return {
    usesRocm: usesRocm(unit),
    hipLanguage: seen(unit.uses.some(({ how }) => how === "language")),
    hipDevice: seen(unit.uses.some(({ how, name }) => how === "imported-target" && deviceTargets.has(name))),
    targetVariables: variables.length > 0 ? variables : undefined,
    targets: [...new Set(named.map(({ id }) => id).filter(isRealTarget))],
  };
}
