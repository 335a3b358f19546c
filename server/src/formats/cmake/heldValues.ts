import { findVariable } from "../../catalog/variables";
import { factsOfValue, isEmpty } from "../../model/heldFacts";
import type { Place } from "../../model/recorder";
import { recordSetting, type Assignment } from "../../model/settings";
import { and, implies, not, type Guard } from "../../values/guard";
import type { Evaluation } from "./evaluation";
import type { Scope } from "./variables";

/** Records a value, so that it can be withdrawn again under `key`. */
export function hold(
  key: string,
  scope: Scope | undefined,
  { recorder, heldVariables }: Evaluation,
  assignment: Assignment,
  place: Place,
): void {
  const { name } = assignment;
  const facts = factsOfValue(recorder, name, () => recordSetting(recorder, assignment, place));
  // Those of the project's own variables count where they arrive.
  if (!findVariable(name)?.targets && !name.includes("FLAGS")) facts.gpuLists = [];
  if (isEmpty(facts)) return;
  heldVariables.put(key, true);
  const [isProperty, isInCache] = [assignment.scope === "property", assignment.scope === "cache"];
  recorder.revise((draft) => {
    if (isProperty) draft.heldProperties.add(key, draft.copiesOf(facts));
    else draft.held.add(key, draft.copiesOf(facts), scope, isInCache);
  });
}

export function withdrawProperty(key: string, { heldVariables, recorder, flow: { guard } }: Evaluation): void {
  if (heldVariables.get(key)) recorder.revise(({ heldProperties }) => heldProperties.replace(key, guard));
}

/** A variable loses its value in `scope` where `guard` holds. */
export function withdraw(key: string, guard: Guard, scope: Scope | undefined, evaluation: Evaluation): void {
  if (evaluation.heldVariables.get(key)) evaluation.recorder.revise(({ held }) => held.replace(key, guard, scope));
}

/** A function ends. The targets that it has kept to itself, and that no package has read, are never built. */
export function withdrawLocalTargets(evaluation: Evaluation, mayHaveLeft: () => boolean): void {
  const { scope } = evaluation.variables;
  for (const name of ["GPU_TARGETS", "AMDGPU_TARGETS"]) {
    if (scope.hasOwn(name) && !mayHaveLeft()) withdraw(name, evaluation.flow.guard, scope, evaluation);
  }
}

/** `withdraw` for CMAKE_CXX_FLAGS and its like, which count as they are at the end of each directory. */
export function withdrawFlags(name: string, guard: Guard, scope: Scope, evaluation: Evaluation): void {
  const { recorder, variables, heldVariables } = evaluation;
  if (!heldVariables.get(name) || scope !== variables.directoryScope) return withdraw(name, guard, scope, evaluation);
  const [order, reached] = [recorder.order, evaluation.flow.guard];
  recorder.revise(({ held }) => {
    held.replace(name, guard, scope);
    if (scope.parent) return held.shadow(name, guard);
    for (const flag of held.usedFlags(name)) if (implies(flag.guard, reached)) flag.replacedAt ??= order;
  });
  evaluation.handedDown = evaluation.handedDown.flatMap((each) => {
    const left = each.variable === name ? and(each.guard, not(guard)) : each.guard;
    return left === false ? [] : { ...each, guard: left };
  });
}

/** The variables that each kind of command takes as they are then. A later value comes too late for it. */
const takenBy = {
  subdirectory: /^CMAKE_\w+_(FLAGS|COMPILER$)/,
  rocmPackage: /^(AMD)?GPU_TARGETS$|^(ENV\{)?(HIP_PLATFORM|\w+_(DIR|ROOT|PATH|HOME))\}?$/,
  hipLanguage: /^CMAKE_HIP_(COMPILER|PLATFORM)|^ENV\{/,
  target: /^CMAKE_(HIP_ARCHITECTURES|\w+_RPATH)$/,
  findHipTarget: /^HIP_\w+_FLAGS/,
};

export function useVariables(user: keyof typeof takenBy, { recorder }: Evaluation): void {
  recorder.revise(({ held }) => held.use(takenBy[user]));
}
