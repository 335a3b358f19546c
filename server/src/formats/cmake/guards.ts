import { isRocmTest } from "../../model/versions";
import { and, isDecision, isExact, someTest, type Guard } from "../../values/guard";
import { unknown } from "../../values/text";
import { question } from "./symbols";

/** Tests of the ROCm version are what the rules most need, so guards with them may be larger. */
function isSmall(guard: Guard, size: number): boolean {
  if (!isDecision(guard)) return isExact(guard);
  return guard.exact && (guard.size <= size || (guard.size <= size * 4 && someTest(guard, isRocmTest)));
}

const standIns = new WeakMap<object, Guard>();

/**
 * A guard, or an opaque one in its place if it is intricate, alone or together with `outer`. Real projects pile up
 * hundreds of options, and no finding rests on how more than a few of them combine.
 */
export function bounded(guard: Guard, outer: Guard = true): Guard {
  if (typeof guard === "boolean" || (isDecision(guard) && guard.size === 1 && guard.exact)) return guard;
  if (isSmall(guard, 6) && (outer === true || isSmall(and(guard, outer), 16))) return guard;
  const standIn = (isDecision(guard) && standIns.get(guard)) || question("holds", unknown());
  if (isDecision(guard)) standIns.set(guard, standIn);
  return standIn;
}
