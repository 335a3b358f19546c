import type { Budget } from "../values/budget";
import { LimitExceeded } from "../values/limits";
import { perFile, spanIn, type SourceFile } from "./source";

// Far above the limit on nesting, since brackets in strings and comments are counted too.
const runawayDepth = 4000;
const ordinaryDepth = 8;

/** Where the text to parse ends. Thousands of open brackets cost a grammar seconds, so it ends where they begin. */
export const parsedLength = perFile(({ text }): number => {
  let [depth, ordinaryUntil] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "(" || character === "[" || character === "{") {
      if (depth <= ordinaryDepth) ordinaryUntil = at;
      if (++depth > runawayDepth) return ordinaryUntil;
    } else if (depth > 0 && (character === ")" || character === "]" || character === "}")) depth--;
  }
  return text.length;
});

/** Tells the user of the limit, if it keeps part of the file from being parsed. */
export function noteUnparsed(file: SourceFile, budget: Budget): void {
  const start = parsedLength(file);
  if (start === file.text.length) return;
  budget.step(spanIn(file, { start, end: start + 1 }));
  budget.noteStop(new LimitExceeded("nesting"));
}
