import type { Cursor } from "../../editing/cursor";
import { startsShellVariable } from "../../editing/dialects";
import type { Editing, Expectation, Need, Renderings, Site } from "../../editing/editing";
import { insertion, lineAt, lineBelow, lineStart } from "../../editing/edits";
import { neighbours } from "../../editing/fixes/neighbours";
import { Lexicon } from "../../editing/lexicon";
import type { SourceFile } from "../../languages/source";
import { parseBlocks, type Block } from "./syntax/blocks";

// Descriptions and change logs are prose, so a quote that is left open ends with its line.
const lexicon = new Lexicon({
  escapes: [/\\[^]/],
  comments: [/(?<![^\s])#.*/],
  strings: [/%\{(?:expand|shrink|lua):(?:[^{}]|\{[^{}]*\})*\}/, /'[^'\n]*'?/, /"(?:[^"\\\n]|\\[^])*"?/],
});

function expectsPackage({ line }: Cursor): Expectation | boolean {
  const [, tag, list = ""] = /^\s*(BuildRequires|Requires|Recommends|Suggests)(?:\(\w+\))?\s*:(.*)$/i.exec(line) ?? [];
  if (!tag) return false;
  if (list.endsWith("cmake(")) return { ecosystem: "cmake" };
  return /(^|[\s,]|(?<!\w)\()$/.test(list) && !/[<>=]\s*$/.test(list) && { atRunTime: !/^build/i.test(tag) };
}

/** A backslash continues a command past the conditionals among its lines, on whichever branch is taken. */
function statementStart({ text }: SourceFile, offset: number): number {
  let found = lineStart(text, offset);
  /** Takes and gives the start of the command that is still open, or Infinity. */
  const follow = (blocks: Block[], openBefore: number): number =>
    blocks.reduce((open, block) => {
      if (block.kind === "conditional") {
        const { clauses } = block;
        if (clauses.some(({ condition }) => condition.start <= offset && offset < condition.end))
          found = Math.min(open, found);
        const skipped = clauses.at(-1)?.keyword === "else" ? Infinity : open;
        return Math.min(skipped, ...clauses.map(({ body }) => follow(body, open)));
      }
      const start = Math.min(open, block.start);
      if (block.start <= offset && offset < block.end) found = start;
      return text.endsWith("\\\n", block.end) ? start : Infinity;
    }, openBefore);
  follow(parseBlocks(text), Infinity);
  return found;
}

function* depend(site: Site, need: Need): Renderings {
  const { file } = site;
  const tagOf = (offset: number) => /^[ \t]*(BuildRequires[ \t]*:[ \t]*).*[^\\]$/i.exec(lineAt(file.text, offset))?.[1];
  for (const { span, name, components } of neighbours(site, need, ({ span }) => !!tagOf(span.start))) {
    const { cmakePackage } = need.component;
    const byCMakeName = cmakePackage && components.length > 0 && name.startsWith("cmake(");
    yield [lineBelow(file, span, tagOf(span.start) + (byCMakeName ? `cmake(${cmakePackage})` : need.name))];
  }
  const lastTag = [
    ...file.text
      .split(/^%(?:description|package|if)/m, 1)
      .join("")
      .matchAll(/^\w+:([ \t]*).*$/gm),
  ].at(-1);
  if (!lastTag) return;
  const width = lastTag[0].indexOf(":") + (lastTag[1]?.length ?? 0);
  yield [insertion(file, lastTag.index + lastTag[0].length, `\n${"BuildRequires:".padEnd(width)} ${need.name}`)];
}

export const rpmEditing: Editing = {
  lexicon,
  ecosystem: "fedora",
  bareWords: true,
  expects: { package: expectsPackage, environmentVariable: startsShellVariable },
  statementStart,
  depend,
};
