import { continuedLineEnd, lineEnd, matchAt, type Range } from "./macros";

/** A line with its line end. A definition's continuation lines and the lines inside a macro's brackets belong to it. */
export interface Line extends Range {
  kind: "line";
}

export interface Clause {
  /** Without its "%", such as "ifarch" or "else". */
  keyword: string;
  condition: Range;
  body: Block[];
}

export interface Conditional {
  kind: "conditional";
  clauses: Clause[];
  closed: boolean;
}

export type Block = Line | Conditional;

// Distributions add conditionals of their own, such as %ifpython3.
const directive = /[ \t]*%(if(?:n?arch|n?os|python\w*|pypy\w*)?|elif(?:arch|os)?|else|endif)(?!\w)/y;
const definition = /%(?:global|define)\s/;

/** Keeps a file full of unclosed brackets from being searched to its end for each of them. */
const mostUnclosed = 16;

/** Lines and the conditionals around them. A bracket that never closes ends with its line. */
export function parseBlocks(text: string): Block[] {
  const top: Block[] = [];
  const open: Conditional[] = [];
  let unclosed = 0;
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = lineEnd(text, start);
    const first = text.slice(start, end);
    const hasPercent = first.includes("%");
    const head = hasPercent ? matchAt(directive, text, start) : null;
    const keyword = head?.[1];
    if (hasPercent) {
      const joinsEscaped = /^(el)?if/.test(keyword ?? "") || definition.test(first);
      const continued = unclosed < mostUnclosed ? continuedLineEnd(text, start, joinsEscaped) : end;
      if (continued === undefined) unclosed++;
      end = continued ?? end;
    }

    const blocks = open.at(-1)?.clauses.at(-1)?.body ?? top;
    const clause = keyword && { keyword, condition: { start: start + head[0].length, end }, body: [] };
    if (!clause) blocks.push({ kind: "line", start, end: Math.min(end + 1, text.length) });
    else if (keyword.startsWith("if")) {
      const conditional: Conditional = { kind: "conditional", clauses: [clause], closed: false };
      blocks.push(conditional);
      open.push(conditional);
    } else if (keyword === "endif") Object.assign(open.pop() ?? {}, { closed: true });
    else open.at(-1)?.clauses.push(clause);
  }
  return top;
}

/** Where a statement ends as its author sees it: past backslashes, and past conditionals among its lines. */
export function statementEnd(text: string, offset: number): number {
  for (let start = offset; ;) {
    const end = continuedLineEnd(text, start, true) ?? lineEnd(text, start);
    const lastLine = text.lastIndexOf("\n", end - 1) + 1;
    if (lastLine <= offset || end >= text.length || !matchAt(directive, text, lastLine)) return end;
    start = end + 1;
  }
}
