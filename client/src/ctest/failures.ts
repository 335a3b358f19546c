import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { SourceLocation } from "./listing";

export interface Failure extends SourceLocation {
  message: string;
}

/** More than this many in one test are the same few lines in a loop. */
const limit = 50;

/** Formats whose message follows on the next lines, up to a line that matches `end`. */
const blocks = [
  // GoogleTest
  { start: /^(?<file>.+?):(?<line>\d+): Failure$/, end: /^\[ +[A-Z]+ +\] |^\[[-=]{10}\]|:\d+: (Failure|Skipped)$/ },
  // Catch2
  { start: /^(?<file>.+?):(?<line>\d+): FAILED:$/, end: /^[-=~]{20}|:\d+: (FAILED|PASSED|SKIPPED|warning):$/ },
];

const source = String.raw`\.(?:c|cc|cpp|cxx|cu|cuh|hip|h|hh|hpp|hxx|inc|inl|ipp|f|f90|py|sh|cmake)`;
const mentions = [
  // At the start, or after the program's name as assert() prints it; only here may the path hold spaces.
  new RegExp(String.raw`^(?:[^\s:]+: )?(?<file>[^:]{1,400}${source}):(?<line>\d+)`, "i"),
  new RegExp(String.raw`(?:^|[\s('"[])(?<file>[^\s:('"[]{1,400}${source})(?::|\(|"?,? line )(?<line>\d+)`, "i"),
];

/** The message stands at its line, so it need not start by naming it. */
const leadingLocation = /^[^:]+:\d+(:\d+)?: (?=\S)/;

/** The places that a failed test's output points to. A relative path is looked for under each of `directories`. */
export function findFailures(lines: string[], directories: string[]): Failure[] {
  const locate = (pattern: RegExp, text: string): SourceLocation | undefined => {
    const { file, line } = pattern.exec(text)?.groups ?? {};
    const path = file && directories.map((directory) => resolve(directory, file)).find(isFile);
    return path ? { file: path, line: Math.max(1, Number(line)) } : undefined;
  };

  const asserted: Failure[] = [];
  const mentioned: Failure[] = [];
  for (const [position, text] of lines.entries()) {
    if (asserted.length === limit) break;
    for (const { start, end } of blocks) {
      const location = locate(start, text);
      if (location) asserted.push({ ...location, message: textUntil(end, lines.slice(position + 1, position + 60)) });
    }
    if (asserted.length > 0 || mentioned.length === limit) continue;
    const location = mentions.map((pattern) => locate(pattern, text)).find(Boolean);
    if (location) mentioned.push({ ...location, message: text.replace(leadingLocation, "").trim() });
  }
  // Beside a framework's own failures, other mentions of a line are headings and traces.
  return asserted.length > 0 ? asserted : mentioned;
}

function textUntil(end: RegExp, lines: string[]): string {
  const length = lines.findIndex((line) => end.test(line));
  return (length < 0 ? lines : lines.slice(0, length)).join("\n").trim() || "Failed";
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Output is any text, so the path may be too long or hold a NUL.
    return false;
  }
}
