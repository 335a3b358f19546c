import { split } from "../values/lists";
import { HOLE, outline, slice, spanOf } from "../values/strings";
import type { Text } from "../values/text";
import { recordTargetFlag } from "./flags";
import { mentionsTargets, recordPossibleGpus } from "./gpuLists";
import { within, type Place, type Recorder } from "./recorder";

// Anything else in it, such as $(ARCH) or \1, is the other file's own syntax.
const finishedFlag = new RegExp(`^--[\\w-]+=(gfx[\\w:+,-]*|${HOLE})$`);

/** Text that a recipe writes into a project's build files, in whose language we can tell only flags and assignments. */
export function recordWrittenText(recorder: Recorder, writer: string, text: Text, place: Place): void {
  if (!mentionsTargets(text)) return;
  const [assignment = "", name = writer] = /^\s*(\w+)\s*[:+?]?=\s*/.exec(outline(text)) ?? [];
  recordPossibleGpus(recorder, name, slice(text, assignment.length), place);
  for (const { guard, value } of split(text, " \t\n\"'")) {
    if (!finishedFlag.test(outline(value))) continue;
    recordTargetFlag(recorder, value, within({ ...place, span: spanOf(value) ?? place.span }, guard));
  }
}
