import { isRocmTest } from "../../model/versions";
import { standIn } from "../../values/conditions";
import { and, isDecision, isExact, isWithin, sameGuard, someTest, type Guard } from "../../values/guard";
import { unknown } from "../../values/text";
import { identityOf } from "./symbols";

/** Tests of the ROCm version are what the rules most need, so guards with them may be larger. */
function isSmall(guard: Guard, size: number): boolean {
  return isWithin(guard, size) || (isWithin(guard, size * 4) && someTest(guard, isRocmTest));
}

const replacements = new WeakMap<object, Guard>();
/** Items that were added together, such as a keyword and its value, come here in turn, and must stay together. */
let latest: { guard: Guard; replacement: Guard } | undefined;

function replacementFor(guard: Guard): Guard {
  const known = isDecision(guard) && replacements.get(guard);
  if (known) return known;
  if (latest && isExact(guard) && sameGuard(latest.guard, guard)) return latest.replacement;
  return standIn(identityOf("holds", unknown()));
}

/**
 * A guard, or an opaque one in its place if it is intricate, alone or together with `outer`. Real projects pile up
 * hundreds of options, and no finding rests on how more than a few of them combine.
 */
export function bounded(guard: Guard, outer: Guard = true): Guard {
  if (isWithin(guard, 1)) return guard;
  if (isSmall(guard, 6) && (outer === true || isSmall(and(guard, outer), 16))) return guard;
  const replacement = replacementFor(guard);
  if (isDecision(guard)) replacements.set(guard, replacement);
  latest = { guard, replacement };
  return replacement;
}
