import { parsableText } from "../brackets";
import { perFile, type SourceFile } from "../source";
import { field, parse, type SyntaxNode } from "../treeSitter";
import { lineEnd, repair, type Range } from "./repair";

export interface Module {
  root: SyntaxNode;
  /** Half-typed statements, which are left out. */
  lost: Range[];
}

const statementHolders = new Set(["module", "block"]);

/** The syntax of a file, without comments and without the statements that are not valid. */
export const parseModule = perFile((file: SourceFile): Module => {
  const source = parsableText(file);
  const whole = parseText(source);
  if (whole.lost.length === 0) return whole;
  const { text, blanked } = repair(source);
  if (blanked.length === 0) return whole;
  const { root, lost } = parseText(text);
  return { root, lost: [...blanked, ...lost] };
});

function parseText(text: string): Module {
  const isLeaf = (node: SyntaxNode) =>
    node.type === "identifier" || (node.type === "string" && isSimpleString(text, node));
  return tidy(parse("python", text, isLeaf));
}

/** Most strings have no prefix and one quote at each end, which is all that there is to know of their parts. */
function isSimpleString(text: string, { start, end }: SyntaxNode): boolean {
  const quote = text.charAt(start);
  return (quote === '"' || quote === "'") && text.indexOf(quote, start + 1) === end - 1;
}

function tidy(root: SyntaxNode): Module {
  const lost = new Set<SyntaxNode>(root.type === "ERROR" ? [root] : []);
  const pending = [{ node: root, statement: root }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node } = next;
    if (node.children.some(isLayout)) node.children = node.children.filter((child) => !isLayout(child));
    for (const child of node.children) {
      const statement = statementHolders.has(node.type) ? child : next.statement;
      const isMissing = child.start === child.end && child.type !== "block";
      if (child.type === "ERROR" || isMissing) {
        // What is wrong in the header of a block does not spoil its body.
        const hasBody = statement === root || field(statement, "body") || field(statement, "consequence");
        lost.add(hasBody ? child : statement);
      } else if (child.children.length > 0) pending.push({ node: child, statement });
    }
  }
  for (const node of lost) if (node !== root) node.type = "ERROR";
  return { root, lost: [...lost].map(({ start, end }) => ({ start, end })) };
}

function isLayout({ type }: SyntaxNode): boolean {
  return type === "comment" || type === "line_continuation";
}

export function parts(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter((child) => child.named) ?? [];
}

export function sourceOf(file: SourceFile, node: SyntaxNode | undefined): string {
  return node ? file.text.slice(node.start, node.end) : "";
}

/** Where the statement at `offset` ends, with its body if it has one. */
export function statementEnd(file: SourceFile, offset: number): number {
  let node: SyntaxNode | undefined = parseModule(file).root;
  while (node) {
    const inner: SyntaxNode | undefined = node.children.find((child) => child.end > offset);
    if (inner && inner.start >= offset && inner.type !== "block") {
      // Inside brackets, what follows is an item or an argument.
      return statementHolders.has(node.type) ? inner.end : Math.max(inner.end, lineEnd(file.text, offset));
    }
    node = inner;
  }
  return lineEnd(file.text, offset);
}
