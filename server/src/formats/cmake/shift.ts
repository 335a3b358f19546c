import { and, isApproximate, isWithin, not, or, type Guard, type Guarded } from "../../values/guard";
import { choice, empty, narrow, unknown, type Text } from "../../values/text";

const largestGuard = 32;

/** The first item, whichever that is under each condition, and those after it. */
export function shift<T extends Guarded<Text>>(items: readonly T[]): { first: Text; present: Guard; rest: T[] } {
  if (items[0]?.guard === true) return { first: items[0].value, present: true, rest: items.slice(1) };
  const options: Guarded<Text>[] = [];
  const rest: T[] = [];
  let present: Guard = false;
  for (const [index, item] of items.entries()) {
    const isClear = isWithin(present, largestGuard) && isWithin(item.guard, largestGuard) && !isApproximate(present);
    if (present !== true && !isClear) {
      // From here on any guess at which item comes first might put a word where it never stands.
      const later = items.slice(Math.max(index, 1));
      return {
        first: choice([...options, { guard: not(present), value: unknown() }]),
        present: later.some(({ guard }) => guard === true) || or(present, "unknown"),
        rest: [...rest, ...later.map((each) => ({ ...each, guard: and(each.guard, "unknown") }))],
      };
    }
    const asFirst = and(item.guard, not(present));
    const asLater = and(item.guard, present);
    if (asFirst !== false) options.push({ guard: asFirst, value: narrow(item.value, asFirst) });
    if (asLater !== false) rest.push({ ...item, guard: asLater });
    present = or(present, item.guard);
  }
  return { first: choice([...options, { guard: not(present), value: empty }]), present, rest };
}
