import type { Parser, Tree } from "web-tree-sitter";
import { libraryPath, loadLibrary } from "./libraries";

export type Grammar = "nix";

/** A node as plain data, which outlives the tree. */
export interface SyntaxNode {
  type: string;
  /** Its role in its parent, such as "condition". */
  field?: string;
  named: boolean;
  start: number;
  end: number;
  children: readonly SyntaxNode[];
}

const noChildren: readonly SyntaxNode[] = [];

let runtime: ReturnType<typeof startRuntime> | undefined;
const loading = new Map<Grammar, Promise<void>>();
const parsers = new Map<Grammar, Parser>();

async function startRuntime() {
  const library = loadLibrary("web-tree-sitter");
  await library.Parser.init({ locateFile: () => libraryPath("web-tree-sitter.wasm") }).catch((error: Error) => {
    const advice = "Under ulimit -v, start Node with --disable-wasm-trap-handler.";
    throw new Error(`The parser could not start: ${error.message}. ${advice}`);
  });
  return library;
}

async function startParser(grammar: Grammar): Promise<void> {
  const library = await (runtime ??= startRuntime());
  const language = await library.Language.load(libraryPath(`${grammar}.wasm`));
  parsers.set(grammar, new library.Parser().setLanguage(language));
}

/** Loads a grammar on first use. Readers are synchronous, so this comes before them. */
export function loadGrammar(grammar: Grammar): Promise<void> {
  const loaded = loading.get(grammar) ?? startParser(grammar);
  loading.set(grammar, loaded);
  return loaded;
}

/** Parses, lets `read` take what it needs as plain data, and frees the tree. */
export function withTree<T>(grammar: Grammar, text: string, read: (tree: Tree) => T): T {
  try {
    const tree = parsers.get(grammar)?.parse(text);
    if (!tree) throw new Error(`The ${grammar} grammar is not loaded`);
    const result = read(tree);
    tree.delete();
    return result;
  } catch (error) {
    // A trap leaves WebAssembly's memory in any state, so the next file gets a new runtime.
    runtime = undefined;
    loading.clear();
    parsers.clear();
    throw error;
  }
}

/**
 * The tree as plain data, without what is below the nodes that `isLeaf` picks.
 * It is walked with a cursor, since recursion overflows on deep nesting.
 */
export function parse(grammar: Grammar, text: string, isLeaf?: (node: SyntaxNode) => boolean): SyntaxNode {
  return withTree(grammar, text, (tree) => {
    const cursor = tree.walk();
    // Each question to the cursor is a call into WebAssembly, so what follows from a node's type is asked once.
    const kinds: Pick<SyntaxNode, "type" | "named">[] = [];
    const current = (): SyntaxNode => {
      const { type, named } = (kinds[cursor.nodeTypeId] ??= { type: cursor.nodeType, named: cursor.nodeIsNamed });
      const field = cursor.currentFieldName ?? undefined;
      return { type, field, named, start: cursor.startIndex, end: cursor.endIndex, children: noChildren };
    };
    const root = current();
    const parents: SyntaxNode[] = [];
    // The children of all open parents wait here, so that each array is made once, at its final size.
    const [waiting, starts] = [[] as SyntaxNode[], [] as number[]];
    for (let node = root; ; waiting.push((node = current()))) {
      if (node.named && !isLeaf?.(node) && cursor.gotoFirstChild()) {
        parents.push(node);
        starts.push(waiting.length);
        continue;
      }
      for (let parent; (parent = parents.at(-1)) && !cursor.gotoNextSibling(); parents.pop()) {
        cursor.gotoParent();
        parent.children = waiting.splice(starts.pop() ?? 0);
      }
      if (parents.length === 0) break;
    }
    cursor.delete();
    return root;
  });
}

export function field(node: SyntaxNode, name: string): SyntaxNode | undefined {
  return node.children.find((child) => child.field === name);
}
