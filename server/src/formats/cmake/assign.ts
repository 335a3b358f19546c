import { findVariable } from "../../catalog/variables";
import { recordPossibleGpus, recordVariable } from "../../model/gpuLists";
import type { Setting } from "../../model/model";
import type { Place } from "../../model/recorder";
import { recordSetting } from "../../model/settings";
import { and } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString, exactSpanOf } from "../../values/strings";
import { concat, empty, sizeOf, unknown, type Text } from "../../values/text";
import type { Arg } from "./call";
import type { Evaluation } from "./evaluation";
import { isInteresting } from "./summary";
import { absent, bound, type Scope } from "./variables";

export interface Name {
  name: string;
  nameSpan?: Span;
}

/** Runs `use` for each name that an argument may hold. */
export function forEachName(arg: Arg | undefined, evaluation: Evaluation, use: (name: Name) => void): void {
  evaluation.forEachForm(arg?.value ?? empty, (form) => {
    const name = asString(form);
    if (name) use({ name, nameSpan: exactSpanOf(form) });
  });
}

/** What a value adds to the old one that it holds. */
function addedTo(old: Text, value: Text): Text {
  const start = old[0] ? value.indexOf(old[0]) : -1;
  if (start < 0 || old.some((piece, index) => value[start + index] !== piece)) return value;
  return concat(value.slice(0, start), value.slice(start + old.length));
}

/**
 * Records that a variable is about to get a value. `owner` is the scope that gets it, or "hidden" for a cache entry
 * behind a normal variable.
 */
export function recordAssignment(
  { name, nameSpan, value, scope }: Pick<Setting, "name" | "nameSpan" | "value" | "scope">,
  place: Place,
  evaluation: Evaluation,
  owner: Scope | "hidden" = evaluation.variables.scope,
): void {
  const { recorder, targetLists, flow, variables, budget, targets, directory } = evaluation;
  budget.step(undefined, sizeOf(value) >> 10);
  if (nameSpan) recordVariable(recorder, name, value, { ...place, span: nameSpan });
  const holdsTargets = scope !== "environment" && findVariable(name)?.targets;
  if (holdsTargets && scope !== "preset" && owner !== "hidden")
    targetLists.replace(name, owner, and(flow.guard, place.guard ?? true));
  const known = recorder.unit.gpuLists.length;
  const claims = recorder.unit.claims.length;
  const paths = recorder.unit.paths.length;
  const recorded = /FLAGS/.test(name) ? addedTo(variables.lookUp(name).value, value) : value;
  const record = (artifact?: string) =>
    recordSetting(recorder, { name, nameSpan, value: recorded, scope, artifact }, place);
  const isLocal = scope === "variable" && owner === variables.directoryScope && owner.parent;
  if (isLocal && /^CMAKE_CXX_(FLAGS|STANDARD$)/.test(name)) {
    // In a subdirectory these concern only its own targets. Flags also reach those that it already has.
    record(directory);
    if (name.includes("FLAGS") && !isInteresting(recorded)) return;
    targets.handedDown.push({ scope: owner, guard: flow.guard, apply: record });
    if (name.includes("FLAGS")) for (const target of targets.builtIn(directory)) record(target);
  } else record();
  if (scope === "variable" && owner !== "hidden" && !name.includes("FLAGS")) {
    const facts = [...recorder.unit.claims.slice(claims), ...recorder.unit.paths.slice(paths)];
    evaluation.installPaths.assign(name, owner, and(flow.guard, place.guard ?? true), facts);
  }
  if (!holdsTargets) return;
  for (const list of recorder.unit.gpuLists.slice(known))
    targetLists.add(list, owner === "hidden" ? variables.scope : owner);
}

/** Gives a normal variable a value, or unsets it. */
export function setVariable(name: Name, value: Text | undefined, span: Span, evaluation: Evaluation): void {
  const { variables, targetLists, flow } = evaluation;
  if (value) recordAssignment({ value, scope: "variable", ...name }, { span }, evaluation);
  else targetLists.replace(name.name, variables.scope, variables.cache.has(name.name) ? false : flow.guard);
  variables.scope.set(name.name, value ? bound(value) : absent);
}

/** Stores a command's result in the variable that an argument names. */
export function assign(target: Arg | undefined, value: Text, span: Span, evaluation: Evaluation): void {
  if (target?.word === undefined) recordPossibleGpus(evaluation.recorder, "a variable", value, { span });
  forEachName(target, evaluation, (name) => setVariable(name, value, span, evaluation));
}

/** Stores what we cannot work out. */
export function assignUnknown(targets: (Arg | undefined)[], span: Span, evaluation: Evaluation): void {
  for (const target of targets) assign(target, unknown(span), span, evaluation);
}

/** The value that a command adds to. A variable that the project builds up from nothing starts empty. */
export function startingValue(name: string, { variables, recorder }: Evaluation): Text {
  const isOwn = !name.startsWith("CMAKE_") && !findVariable(name) && recorder.unit.unread.length === 0;
  return isOwn && variables.isUntouched(name) ? empty : variables.lookUp(name).value;
}
