import { cursorAt } from "../cursor";
import type { NameKind } from "../editing";
import { lineStart, wordAt } from "../edits";
import type { Subject } from "../subject";
import { featuresAfter, nameKinds, type Name } from "./names";
import { usualPositions } from "./positions";

export interface Completion extends Name {
  /** It replaces the text from here to the cursor. */
  start: number;
  /** The end of the word that the cursor is in, for editors that can replace all of it. */
  end: number;
}

const squashed = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, "");

/** Whether `typed` starts the name, or one of the words in it or in its keywords: "mi300" and "rx7900" do. */
function matches(typed: string, { text, keywords = [] }: Name): boolean {
  if (text.toLowerCase().startsWith(typed.toLowerCase())) return true;
  const wanted = squashed(typed);
  if (wanted.length < 2 || typed.includes(":")) return false;
  return [text, ...keywords].some((name) => {
    const words = name.split(/[^A-Za-z\d]+/);
    return words.some((_, index) => squashed(words.slice(index).join("")).startsWith(wanted));
  });
}

/** In a file that has nothing of ROCm yet, a name must be asked for: by its position, or by how it starts. */
function isAskedFor(typed: string, { kind, text }: Name, isUnprompted: boolean): boolean {
  if (kind === "target") return true;
  if (kind === "package" && typed === "") return !isUnprompted;
  return typed.length >= (text.startsWith("CMAKE_") && /^c/i.test(typed) ? "CMAKE_H".length : 2);
}

function completeKind(subject: Subject, kind: NameKind, offset: number, isUnprompted: boolean): Completion[] {
  const { file, editing, units } = subject;
  const word = wordAt(file.text, offset, nameKinds[kind].characters);
  // The dash of a shell's ${NAME:-default} is no part of the default.
  const line = file.text.slice(lineStart(file.text, offset), offset);
  const fallback = /\$\{\w+:?-([\w-]*)$/.exec(line)?.[1];
  let start = Math.max(word.start, offset - (fallback?.length ?? offset));
  if (file.text.slice(start - 1, offset).startsWith("-D")) start++;
  const typed = file.text.slice(start, offset);
  const cursor = cursorAt(file, editing.lexicon, start);
  const startsTarget = kind === "target" && !!units && typed.startsWith("gfx") && !/[\w./]$/.test(cursor.line);
  const expected = editing.expects[kind]?.(cursor) || usualPositions[kind]?.(cursor, subject) || startsTarget;
  if (!expected || cursor.inComment) return [];
  const expectation = expected === true ? {} : expected;
  const { only, prefix = "" } = expectation;
  return nameKinds[kind]
    .names(subject, expectation)
    .filter((name) => !only || only.includes(name.text))
    .map((name) => ({ ...name, text: prefix + name.text, start, end: word.end }))
    .filter((name) => matches(typed, name) && (units || isAskedFor(typed, name, isUnprompted)));
}

function completeFeature({ file, editing }: Subject, offset: number): Completion[] | undefined {
  const run = wordAt(file.text, offset, /[\w:+-]/);
  const [, targetId, typed = ""] = /^(gfx[\w:+-]+):(\w*)$/.exec(file.text.slice(run.start, offset)) ?? [];
  if (!targetId) return undefined;
  const cursor = cursorAt(file, editing.lexicon, run.start);
  if (cursor.inComment || !(cursor.inString || editing.bareWords)) return [];
  const expected = editing.expects.target?.(cursor);
  const only = typeof expected === "object" ? expected.only : undefined;
  return featuresAfter(targetId)
    .filter(({ text }) => text.startsWith(typed) && (!only || only.includes(`${targetId}:${text}`)))
    .map((name) => ({ ...name, start: offset - typed.length, end: wordAt(file.text, offset, /[\w+-]/).end }));
}

/** `isUnprompted` where the editor asks because of a typed character, such as a quote, and not for a word. */
export function completionsAt(subject: Subject, offset: number, isUnprompted = false): Completion[] {
  const kinds = Object.keys(nameKinds) as NameKind[];
  return completeFeature(subject, offset) ?? kinds.flatMap((kind) => completeKind(subject, kind, offset, isUnprompted));
}
