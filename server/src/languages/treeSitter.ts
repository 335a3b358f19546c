import type { Language, Parser, Tree } from "web-tree-sitter";

/** Set by the build: the directory that holds the bundles and `grammars/`. */
declare const BUNDLE_DIRECTORY: string;

export type Grammar = "cmake" | "python" | "scheme" | "nix";

/** A node as plain data, which outlives the tree. */
export interface SyntaxNode {
  type: string;
  /** Its role in its parent, such as "condition". */
  field?: string;
  named: boolean;
  start: number;
  end: number;
  children: SyntaxNode[];
}

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const loading = new Map<Grammar, Promise<Language>>();
const parsers = new Map<Grammar, Parser>();

async function startRuntime() {
  const library = await import("web-tree-sitter");
  await library.Parser.init({ locateFile: () => `${BUNDLE_DIRECTORY}/grammars/runtime.wasm` });
  return library;
}

/** Loads a grammar on first use. Readers are synchronous, so this comes before them. */
export async function loadGrammar(grammar: Grammar): Promise<void> {
  if (parsers.has(grammar)) return;
  const library = await (runtime ??= startRuntime());
  const language = loading.get(grammar) ?? library.Language.load(`${BUNDLE_DIRECTORY}/grammars/${grammar}.wasm`);
  loading.set(grammar, language);
  const loaded = await language;
  if (!parsers.has(grammar)) parsers.set(grammar, new library.Parser().setLanguage(loaded));
}

/** Parses, lets `read` take what it needs as plain data, and frees the tree. */
export function withTree<T>(grammar: Grammar, text: string, read: (tree: Tree) => T): T {
  const tree = parsers.get(grammar)?.parse(text);
  if (!tree) throw new Error(`The ${grammar} grammar is not loaded`);
  try {
    return read(tree);
  } finally {
    tree.delete();
  }
}

/** The whole tree as plain data. It is walked with a cursor, since recursion overflows on deep nesting. */
export function parse(grammar: Grammar, text: string): SyntaxNode {
  return withTree(grammar, text, (tree) => {
    const cursor = tree.walk();
    const current = (): SyntaxNode => ({
      type: cursor.nodeType,
      field: cursor.currentFieldName ?? undefined,
      named: cursor.nodeIsNamed,
      start: cursor.startIndex,
      end: cursor.endIndex,
      children: [],
    });
    const root = current();
    const parents: SyntaxNode[] = [];
    for (let node = root; ; parents.at(-1)?.children.push((node = current()))) {
      if (cursor.gotoFirstChild()) parents.push(node);
      else {
        while (parents.length > 0 && !cursor.gotoNextSibling()) {
          cursor.gotoParent();
          parents.pop();
        }
        if (parents.length === 0) break;
      }
    }
    cursor.delete();
    return root;
  });
}

export function field(node: SyntaxNode, name: string): SyntaxNode | undefined {
  return node.children.find((child) => child.field === name);
}
