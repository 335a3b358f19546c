import type { SourceFile } from "../languages/source";
import type { Span } from "../values/span";

export interface Range {
  start: number;
  end: number;
}

/** Line ends in `text` are "\n", as in every source; whoever applies it writes the file's own. */
export interface Edit {
  span: Span;
  text: string;
}

export function replacement(file: SourceFile, { start, end }: Range, text: string): Edit {
  return { span: { file: file.path, start, end }, text };
}

export function insertion(file: SourceFile, offset: number, text: string): Edit {
  return replacement(file, { start: offset, end: offset }, text);
}

export function overlaps(a: Span, b: Span): boolean {
  return a.file === b.file && a.start < b.end && b.start < a.end;
}

/** The edits of each file, in the order of its text. */
export function byFile(edits: Edit[]): Map<string, Edit[]> {
  const groups = new Map<string, Edit[]>();
  for (const edit of edits.toSorted((a, b) => a.span.start - b.span.start)) {
    const group = groups.get(edit.span.file) ?? [];
    groups.set(edit.span.file, group);
    group.push(edit);
  }
  return groups;
}

/** `edits` are in the order of the text. */
export function applyEdits(text: string, edits: Edit[]): string {
  let [result, done] = ["", 0];
  for (const edit of edits) {
    result += text.slice(done, edit.span.start) + edit.text;
    done = edit.span.end;
  }
  return result + text.slice(done);
}

/** `text` with the line ends that `original` uses. */
export function withLineEndsOf(original: string, text: string): string {
  return text.replaceAll("\n", /\r\n?|\n/.exec(original)?.[0] ?? "\n");
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

export function lineAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), lineEnd(text, offset));
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(lineAt(text, offset))?.[0] ?? "";
}

/** Adds a line above the one that holds `offset`, indented like it. */
export function lineAbove(file: SourceFile, offset: number, line: string): Edit {
  return insertion(file, lineStart(file.text, offset), `${indentAt(file.text, offset)}${line}\n`);
}

/** Adds a line below a statement, indented like it. */
export function lineBelow(file: SourceFile, { start, end }: Range, line: string): Edit {
  return insertion(file, lineEnd(file.text, end), `\n${indentAt(file.text, start)}${line}`);
}

/** The run of `characters`, a class such as /\w/, that touches `offset`. */
export function wordAt(text: string, offset: number, characters: RegExp): Range {
  let [start, end] = [offset, offset];
  while (start > 0 && characters.test(text.charAt(start - 1))) start--;
  while (end < text.length && characters.test(text.charAt(end))) end++;
  return { start, end };
}
