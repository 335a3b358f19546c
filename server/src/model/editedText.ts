import type { List } from "../values/lists";
import { outline, slice } from "../values/strings";
import { recordPossibleGpus } from "./gpuLists";
import { within, type Place, type Recorder } from "./recorder";

/** How each program's argument holds the text that it writes: sed's replacement, or an assignment that is echoed. */
const newText = new Map([
  ["sed", /^s([/|@#,!])(?:\\.|(?!\1)[^\\])*\1(?<text>(?:\\.|(?!\1)[^\\])*)\1g?$/d],
  ["echo", /^(?<name>\w+) *[:+?]?= *(?<text>.*)$/d],
]);

/** Recipes often choose targets by editing a project's own build files. What reads them there is unknown. */
export function recordEditedText(recorder: Recorder, program: string, words: List, place: Place): void {
  const pattern = newText.get(program);
  if (!pattern) return;
  for (const { guard, value } of words) {
    const match = pattern.exec(outline(value));
    const range = match?.indices?.groups?.text;
    if (range)
      recordPossibleGpus(recorder, match.groups?.name ?? program, slice(value, ...range), within(place, guard));
  }
}
