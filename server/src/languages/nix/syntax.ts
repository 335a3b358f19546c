import type { Span } from "../../values/span";
import { parsableText } from "../brackets";
import { perFile, spanIn } from "../source";
import { parse, type SyntaxNode } from "../treeSitter";

export interface Syntax {
  root: SyntaxNode;
  /** The stretches that could not be parsed. */
  damaged: Span[];
}

const mostRepairs = 4;

function faultsIn(root: SyntaxNode): SyntaxNode[] {
  const [faults, pending] = [[] as SyntaxNode[], [...root.children]];
  if (root.type === "ERROR") return [root];
  for (const node of pending) {
    if (node.type === "ERROR" || node.start === node.end) faults.push(node);
    else for (const child of node.children) pending.push(child);
  }
  return faults;
}

export const syntaxOf = perFile((file): Syntax => {
  const source = parsableText(file);
  const root = parse("nix", source);
  const faults = faultsIn(root);
  const asWritten = { root, damaged: faults.map((fault) => spanIn(file, fault)) };
  if (faults.length === 0) return asWritten;

  // An open quote turns all later strings inside out. Its line's strings are replaced by a name, which is unknown.
  const suspects = [...source.matchAll(/^([^"#\n]*)(".*?)[\s;\])]*$/gm)].filter(
    ({ 2: quoted = "" }) => quoted.replace(/\\.|[^"]/g, "").length % 2 === 1,
  );
  for (const { 1: before = "", 2: quoted = "", index } of suspects.slice(0, mostRepairs)) {
    const [start, end] = [index + before.length, index + before.length + quoted.length];
    const mended = parse("nix", source.slice(0, start) + "_".repeat(quoted.length) + source.slice(end));
    const remaining = faultsIn(mended);
    // What was being typed may lack its bracket and its semicolon too.
    if (remaining.every((fault) => fault.end - fault.start <= 1) && remaining.length <= 2) {
      return { root: mended, damaged: [spanIn(file, { start, end })] };
    }
  }
  return asWritten;
});

export function fields(node: SyntaxNode | undefined, name: string): SyntaxNode[] {
  return node?.children.filter((child) => child.field === name) ?? [];
}
