import { join, type List } from "../values/lists";
import { outline, slice } from "../values/strings";
import { literal, type Text } from "../values/text";
import { mentionsTargets, recordPossibleGpus } from "./gpuLists";
import { within, type Place, type Recorder } from "./recorder";

/** In a script of sed: the replacement of `s`, and the line that `a`, `c` or `i` adds. */
const newText =
  /(?<=^|[;/\d{\s])s([/|@#,!:%~])(?:\\.|(?!\1)[^\\])*\1(?<replacement>(?:\\.|(?!\1)[^\\])*)\1|^(?:\/(?:\\.|[^/\\])*\/|[\d$]+) *[aci]\\?(?<line>.*)/dgs;
const longestScript = 4096;

/** A variable or an option that is named for GPUs, and the names that follow it. */
const setting =
  /(?<![\w-])(?=[\w-]{0,60}(?:ARCH|TARGET|GPU|GFX|-arch|-target))(?:-D)?(?<name>[\w-]+)(?::[A-Z]+)? *[:+?]?=? *["']?(?<list>gfx[^\s"')]+(?: +gfx[^\s"')]+)*)/dg;

/** Text that another build will read, in a language unknown: a file's new lines, or options held in a string. */
export function recordWrittenText(recorder: Recorder, text: Text, place: Place): void {
  if (!mentionsTargets(text)) return;
  for (const { groups, indices } of outline(text).matchAll(setting)) {
    const list = indices?.groups?.list;
    if (groups?.name && list) recordPossibleGpus(recorder, groups.name, slice(text, ...list), place);
  }
}

/** A file that a recipe writes. Only its assignments count, since it may as well be prose. */
export function recordWrittenFile(recorder: Recorder, text: Text, place: Place): void {
  if (!mentionsTargets(text)) return;
  for (const { 0: line, index } of outline(text).matchAll(/^[ \t]*((export +)?\w+ *[:+?]?=|set ?\().*/gim)) {
    recordWrittenText(recorder, slice(text, index, index + line.length), place);
  }
}

/** Recipes often choose targets by editing a project's own build files. What reads them there is unknown. */
export function recordEditedText(recorder: Recorder, program: string, words: List, place: Place): void {
  if (!/^(sed|echo|printf)$/.test(program)) return;
  // Only words that are all names: a message has more in it.
  const printed = words.slice(program === "printf" ? 1 : 0);
  if (program !== "sed" && printed.every(({ value }) => /^(gfx\S+\s*)+$/.test(outline(value)))) {
    recordPossibleGpus(recorder, program, join(printed, literal(" ")), place);
  }
  for (const { guard, value } of words.filter((word) => mentionsTargets(word.value))) {
    const here = within(place, guard);
    if (program !== "sed") {
      const assignment = /^(\w+) *[:+?]?= */.exec(outline(value));
      if (assignment?.[1]) recordPossibleGpus(recorder, assignment[1], slice(value, assignment[0].length), here);
      if (/^(set ?\(|-D|--)/i.test(outline(value))) recordWrittenText(recorder, value, here);
      continue;
    }
    for (const { indices } of outline(value).slice(0, longestScript).matchAll(newText)) {
      const added = slice(value, ...(indices?.groups?.replacement ?? indices?.groups?.line ?? [0, 0]));
      recordPossibleGpus(recorder, program, added, here);
      recordWrittenText(recorder, added, here);
    }
  }
}
