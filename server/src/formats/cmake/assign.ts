import { findVariable } from "../../catalog/variables";
import { recordPossibleGpus, recordVariable } from "../../model/gpuLists";
import { perhaps } from "../../model/heldFacts";
import type { Setting } from "../../model/model";
import type { Place } from "../../model/recorder";
import { and } from "../../values/guard";
import { contains, type Span } from "../../values/span";
import { asString, exactSpanOf } from "../../values/strings";
import { concat, empty, sizeOf, somePiece, unknown, type Plain, type Text } from "../../values/text";
import type { Arg } from "./call";
import { isTrue } from "./comparisons";
import type { Evaluation } from "./evaluation";
import { hold, withdraw, withdrawFlags } from "./heldValues";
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

/** Notes that an X_FOUND gets a value here, by a search or by the project's own hand. */
export function noteResult(name: string, { recorder }: Evaluation): void {
  const { order } = recorder;
  recorder.revise(({ searches }) => searches.set(name, order));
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
  const { recorder, flow, variables, budget, directory } = evaluation;
  budget.step(undefined, sizeOf(value) >> 10);
  if (nameSpan) recordVariable(recorder, name, value, { ...place, span: nameSpan });
  // Setting it to false does not make a test of it succeed.
  if (name.endsWith("_FOUND") && isTrue(value) !== false) noteResult(name, evaluation);
  const key = scope === "environment" ? `ENV{${name}}` : name;
  const holder = scope === "environment" ? undefined : owner === "hidden" ? variables.scope : owner;
  const isFlags = name.includes("FLAGS");
  const isLocal = scope === "variable" && owner === variables.directoryScope && !!owner.parent;
  const old = isFlags ? variables.lookUp(name).value : empty;
  const recorded = addedTo(old, value);
  if (scope !== "preset" && owner !== "hidden" && recorded === value) {
    const guard = and(flow.guard, place.guard ?? true);
    if (!isFlags) withdraw(key, guard, holder, evaluation);
    else if (name.startsWith("CMAKE_"))
      withdrawFlags(name, isObscure(old, value) ? perhaps(guard) : guard, owner, evaluation);
  }
  const record = (artifact?: string) =>
    hold(key, holder, evaluation, { name, nameSpan, value: recorded, scope, artifact }, place);
  if (isLocal && /^CMAKE_CXX_(FLAGS|STANDARD$)/.test(name)) {
    // In a subdirectory these concern only its own targets. Flags also reach those that it already has.
    record(directory);
    if (isFlags && !isInteresting(recorded)) return;
    evaluation.handDown(record, name);
    if (isFlags) for (const target of evaluation.builtHere) record(target);
  } else record();
}

/** Whether a value may be what an edit that we cannot follow has made of the old one. */
function isObscure(old: Text, value: Text): boolean {
  const isKept = ({ kind, span }: Plain[number]) =>
    kind === "literal" && !!span && somePiece(old, (piece) => !!piece.span && contains(piece.span, span));
  if (!somePiece(value, (piece) => piece.kind === "literal")) return value.length > 0;
  const isUnknown = somePiece(value, (piece) => piece.kind === "symbol" && piece.meaning.is === "unknown");
  return isUnknown && !somePiece(value, isKept);
}

/** Gives a normal variable a value, or unsets it. */
export function setVariable(name: Name, value: Text | undefined, span: Span, evaluation: Evaluation): void {
  const { variables, flow } = evaluation;
  if (value) recordAssignment({ value, scope: "variable", ...name }, { span }, evaluation);
  else if (!variables.cache.has(name.name)) withdraw(name.name, flow.guard, variables.scope, evaluation);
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
  const isOwn = !name.startsWith("CMAKE_") && !findVariable(name) && !recorder.met.get("something unread");
  return isOwn && variables.isUntouched(name) ? empty : variables.lookUp(name).value;
}
