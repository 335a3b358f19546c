import { Scanner } from "../../../languages/shell/scanner";
import type { Budget } from "../../../values/budget";
import { outline, slice, trim } from "../../../values/strings";
import { unknown, type Text } from "../../../values/text";

/** A tag such as `{% if x %}`, with what follows its keyword and what stands up to the next tag of its block. */
export interface Clause {
  keyword: string;
  header: Text;
  body: TemplateNode[];
}

export type TemplateNode =
  { kind: "text" | "expression"; text: Text } | { kind: "block"; clauses: [Clause, ...Clause[]] };

/** What opens an expression: "{{" for conda-build, "${{" for rattler-build. */
export type Dialect = "{{" | "${{";

const openings = { "{{": /\{[{%#]/g, "${{": /\$\{\{|\{%/g };
// A tag that was left open ends before the next one.
const closed = {
  expression: /(?:(?!\{[{%])[^])*?(?=-?\}\})/y,
  statement: /(?:(?!\{%)[^])*?(?=-?%\})/y,
  comment: /(?:(?!\{#)[^])*?(?=-?#\})/y,
};

/** Adds the nodes of a template to `root`. */
export function parseTemplate(source: Text, dialect: Dialect, budget: Budget, root: TemplateNode[]): void {
  const scanner = new Scanner(source, { budget, broken: false, wary: false });
  const open: Clause[][] = [];
  const add = (node: TemplateNode) => (open.at(-1)?.at(-1)?.body ?? root).push(node);

  function addStatement(content: Text): void {
    const keyword = /^\w*/.exec(outline(content))?.[0] ?? "";
    const clause = { keyword, header: trim(slice(content, keyword.length)), body: [] };
    if (keyword.startsWith("end")) open.pop();
    else if (keyword === "elif" || keyword === "else") open.at(-1)?.push(clause);
    else {
      const clauses: [Clause] = [clause];
      add({ kind: "block", clauses });
      const hasBody =
        keyword === "set" ? !outline(content).includes("=") : /^(if|for|macro|raw|filter|with|call)$/.test(keyword);
      if (hasBody) open.push(clauses);
    }
  }

  while (!scanner.done) {
    budget.step();
    const [start, opening] = [scanner.at, openings[dialect]];
    opening.lastIndex = start;
    const found = opening.exec(scanner.characters);
    scanner.at = found?.index ?? scanner.characters.length;
    const before = scanner.characters.slice(start, scanner.at);
    const mark = found ? scanner.take(found[0]) : undefined;
    add({ kind: "text", text: scanner.slice(start, start + (scanner.take("-") ? before.trimEnd() : before).length) });
    if (!mark) break;
    const contentStart = scanner.at;
    const kind = mark === "{%" ? "statement" : mark === "{#" ? "comment" : "expression";
    if (scanner.take(closed[kind]) === undefined) {
      scanner.at = scanner.lineEnd();
      if (kind === "expression") add({ kind: "text", text: unknown(scanner.span(contentStart)) });
      continue;
    }
    const content = trim(scanner.slice(contentStart));
    scanner.take(/-..\s*|../y);
    if (kind === "expression") add({ kind, text: content });
    else if (kind === "statement") addStatement(content);
  }
}
