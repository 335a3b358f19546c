import { lineStart } from "../../../editing/edits";
import type { SourceFile } from "../../../languages/source";

/** A line that starts a key or an item, with the further lines of its value if that is not made of entries. */
export interface Entry {
  start: number;
  end: number;
  indent: string;
  isItem: boolean;
  key?: string;
  /** Without comments; empty where entries or nothing follow. */
  value: string;
}

const jinjaStatement = /\{%[^]*?%\}|\{#[^]*?#\}/g;
const entryHead = /^( *)((?:-(?: +|$))*)(?:["']?([\w.-]+)["']? *:(?: +|$))?/;

/** A recipe is YAML only once Jinja has run, so its layout is told from indentation. */
export function entriesOf({ text }: SourceFile): Entry[] {
  const entries: Entry[] = [];
  const yaml = text
    .replace(jinjaStatement, (found) => found.replace(/./g, " "))
    .replace(/(?<!\S)#.*/g, (found) => " ".repeat(found.length));
  let column = 0;
  for (const { index: start, 0: line } of yaml.matchAll(/^.*\S.*/gm)) {
    const [head = "", indent = "", dashes = "", key] = entryHead.exec(line) ?? [];
    const [last, end, value] = [entries.at(-1), start + line.length, line.slice(head.length).trim()];
    const isDeeper = indent.length > column;
    if (last && ((last.value && isDeeper) || (head === indent && indent !== ""))) {
      Object.assign(last, { end, value: `${last.value} ${line}`.trim() });
    } else {
      entries.push({ start, end, indent, isItem: dashes !== "", key, value: value.replace(/^&\S+\s*/, "") });
      column = indent.length + (key ? dashes.length : dashes.lastIndexOf("-"));
    }
  }
  return entries;
}

/** Inside a value of several lines a comment would be part of the value, or end it. */
export function statementStart(file: SourceFile, offset: number): number {
  const tag = [...file.text.matchAll(jinjaStatement)].find(
    ({ index, 0: found }) => index <= offset && offset < index + found.length,
  );
  const start = lineStart(file.text, tag?.index ?? offset);
  return entriesOf(file).find((entry) => entry.start <= start && start < entry.end)?.start ?? start;
}
