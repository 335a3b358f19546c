import type { Budget } from "../values/budget";
import { LimitExceeded } from "../values/limits";
import { perFile, spanIn, type SourceFile } from "./source";

// Far above the limit on nesting, since brackets in strings and comments are counted too.
const runawayDepth = 4000;
const ordinaryDepth = 8;

/** The stretches from an ordinary depth to thousands of open brackets and back, or to the end of the file. */
const runaways = perFile(({ text }) => {
  const found: { start: number; end: number }[] = [];
  let [depth, start, isRunaway] = [0, 0, false];
  for (const { 0: bracket, index } of text.matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) {
      if (depth === ordinaryDepth) start = index;
      isRunaway ||= depth >= runawayDepth;
      depth++;
    } else if (depth > 0 && --depth === ordinaryDepth && isRunaway) {
      found.push({ start, end: index + 1 });
      isRunaway = false;
    }
  }
  return isRunaway ? [...found, { start, end: text.length }] : found;
});

/** The text for a grammar, to which runaway brackets would cost seconds. Each stretch becomes a name, which is unknown. */
export function parsableText(file: SourceFile): string {
  let [text, from] = ["", 0];
  for (const { start, end } of runaways(file)) {
    text += file.text.slice(from, start) + "_".padEnd(end - start);
    from = end;
  }
  return from === file.text.length ? text.trimEnd() : text + file.text.slice(from);
}

/** Tells the user of the limit, if it keeps part of the file from being parsed. */
export function noteUnparsed(file: SourceFile, budget: Budget): void {
  const start = runaways(file)[0]?.start;
  if (start === undefined) return;
  budget.step(spanIn(file, { start, end: start + 1 }));
  budget.noteStop(new LimitExceeded("nesting"));
}
