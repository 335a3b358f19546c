import { perFile, type SourceFile } from "../source";
import { block } from "./parser/blocks";
import type { Range, Statement } from "./parser/nodes";
import { Parser } from "./parser/parser";
import { lineEnd } from "./parser/scanner";

export interface Module {
  body: Statement[];
  /** Half-typed statements, which are left out. */
  lost: Range[];
  /** Where a statement was first left out for its nesting. */
  tooDeep?: Range;
}

export const parseModule = perFile(({ text }: SourceFile): Module => {
  const parser = new Parser(text);
  parser.startLine(0);
  const body = block(parser, -1);
  return { body, lost: parser.lost, tooDeep: parser.tooDeep };
});

function childrenOf(node: object): Range[] {
  return Object.values(node)
    .flat()
    .filter((child) => typeof child === "object" && "start" in child)
    .sort((a, b) => a.start - b.start);
}

/** Where the statement at `offset` ends, with its body if it has one. Inside brackets, it is an item or an argument. */
export function statementEnd(file: SourceFile, offset: number): number {
  const isNext = ({ end }: Range) => end > offset;
  let node: Range | undefined = parseModule(file).body.find(isNext);
  while (node && node.start < offset) node = childrenOf(node).find(isNext);
  return Math.max(node?.end ?? 0, lineEnd(file.text, offset));
}
