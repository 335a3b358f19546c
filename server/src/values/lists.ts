import { isExact, or, whereAmong, type Guard, type Guarded } from "./guard";
import { concat, concatAll, either, empty, type Text } from "./text";

export { split } from "./split";

/** Items in order, each present where its guard holds. */
export type List = readonly Guarded<Text>[];

export function join(items: List, separator: Text): Text {
  let started: Guard = false;
  const parts = items.map(({ guard, value }) => {
    // A spare separator is harmless, while a missing one would glue two items into a name that nobody wrote.
    const part = either(guard, concat(either(isExact(started) ? started : true, separator, empty), value), empty);
    started = or(started, guard);
    return part;
  });
  return concatAll(parts);
}

/** Where the text has at least one piece. A symbol counts, though it may stand for nothing. */
export function nonEmpty(text: Text): Guard {
  let result: Guard = false;
  for (const piece of text) if (piece.kind !== "choice") return true;
  for (const piece of text) {
    if (piece.kind === "choice") result = or(result, whereAmong(piece.options, nonEmpty));
    if (result === true) break;
  }
  return result;
}

/** Adds items to a list that is kept as separated text. */
export function append(list: Text, items: List, separator: Text): Text {
  const started = nonEmpty(list);
  if (started === true || !isExact(started)) {
    return concatAll([list, ...items.map(({ guard, value }) => either(guard, concat(separator, value), empty))]);
  }
  return concat(list, join([{ guard: started, value: empty }, ...items], separator));
}
