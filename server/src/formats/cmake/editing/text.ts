import type { Range } from "../../../editing/edits";
import { doubleQuoted, Lexicon } from "../../../editing/lexicon";
import type { SourceFile } from "../../../languages/source";

export const lexicon = new Lexicon({
  escapes: [/\\[^]/],
  comments: [/#\[(?<commentLevel>=*)\[[^]*?(?:\]\k<commentLevel>\]|$(?![^]))/, /#.*/],
  strings: [/(?<![^\s(])\[(?<level>=*)\[[^]*?(?:\]\k<level>\]|$(?![^]))/, doubleQuoted],
});

export interface Word extends Range {
  text: string;
}

export interface Statement extends Range {
  /** In lower case. */
  name: string;
  args: Word[];
}

/** The whole commands of a file, as they are written. */
export function statementsOf(file: SourceFile): Statement[] {
  const code = lexicon.code(file);
  const statements: Statement[] = [];
  for (const { open, close } of lexicon.brackets(file)) {
    if (close === undefined || open < (statements.at(-1)?.end ?? 0)) continue;
    const [head, name] = /(\w+)[ \t]*$/.exec(code.slice(Math.max(0, open - 200), open)) ?? [];
    if (!head || !name) continue;
    const args = Array.from(code.slice(open + 1, close).matchAll(/(?:\\[^]|\S)+/g), ({ index, 0: { length } }) => {
      const start = open + 1 + index;
      return { start, end: start + length, text: file.text.slice(start, start + length) };
    });
    statements.push({ name: name.toLowerCase(), args, start: open - head.length, end: close + 1 });
  }
  return statements;
}

export function statementAt(file: SourceFile, offset: number): Statement | undefined {
  return statementsOf(file).find(({ start, end }) => start <= offset && offset < end);
}

/** A command spelt like another: in its letter case, and with its blanks around the bracket. */
export function commandLike(file: SourceFile, model: Statement, name: string, args: string[]): string {
  const written = file.text.slice(model.start, model.end);
  const [, word = "", gap = "", padding = ""] = /^(\w+)([ \t]*)\(( ?)(?=\S)/.exec(written) ?? [];
  return `${/^[A-Z_]+$/.test(word) ? name.toUpperCase() : name}${gap}(${padding}${args.join(" ")}${padding})`;
}

/** For each block around an offset, outermost first, its statements from the opening one to the closing one. */
export function blocksAround(file: SourceFile, offset: number): Statement[][] {
  const statements = statementsOf(file);
  const [open, blocks]: [number[], Statement[][]] = [[], []];
  statements.forEach(({ name, end }, index) => {
    const [, closes, kind] = /^(end)?(if|foreach|while|function|macro|block)$/.exec(name) ?? [];
    if (kind && !closes) open.push(index);
    const first = closes ? open.pop() : undefined;
    if (first !== undefined && (statements[first]?.start ?? 0) <= offset && offset < end) {
      blocks.unshift(statements.slice(first, index + 1));
    }
  });
  return blocks;
}
