import { Language, Parser } from "web-tree-sitter";

/** A function that parses a text and does nothing with the tree. */
export async function bareParser(grammar) {
  await Parser.init();
  const parser = new Parser().setLanguage(
    await Language.load(`node_modules/tree-sitter-wasm/out/${grammar}/tree-sitter-${grammar}.wasm`),
  );
  return (text) => parser.parse(text).delete();
}
