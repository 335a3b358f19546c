import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const { grammars } = JSON.parse(readFileSync("package.json", "utf8")).contributes;

/** A host that knows only comments and strings, which is all that the injections ask of one. */
const host = (scopeName, comment, ...more) => ({
  scopeName,
  patterns: [
    { name: "comment.line", begin: comment, end: "$" },
    ...more,
    { name: "string.quoted.double", begin: '"', end: '"' },
  ],
});

const hosts = [
  host("source.cmake", "#"),
  host("source.scheme", ";"),
  host("source.python", "#", { name: "string.quoted.docstring", begin: '"""', end: '"""' }),
  { ...host("source.cpp", "//"), repository: { evaluation_context: { name: "constant.numeric", match: "\\b\\d+" } } },
];

const wasm = readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm"));

/** Loads what the manifest contributes, as VS Code does. */
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  getInjections: (scope) => grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map((each) => each.scopeName),
  async loadGrammar(scope) {
    const path = grammars.find(({ scopeName }) => scopeName === scope)?.path;
    return path ? JSON.parse(readFileSync(path, "utf8")) : hosts.find(({ scopeName }) => scopeName === scope);
  },
});

/** The stretches of `text` that lie in a scope which starts with `scope`, in order. */
async function stretchesIn(scope, language, text) {
  const grammar = await registry.loadGrammar(`source.${language}`);
  const stretches = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    let isOpen = false;
    for (const { startIndex, endIndex, scopes } of tokens) {
      const isInside = scopes.some((each) => each.startsWith(scope));
      if (isInside) stretches.push((isOpen ? stretches.pop() : "") + line.slice(startIndex, endIndex));
      isOpen = isInside;
    }
  }
  return stretches.map((each) => each.trim()).filter(Boolean);
}

/** Expects the «marked» stretches to be in `scope`, and nothing else. */
export async function expectScope(scope, language, marked) {
  const expected = Array.from(marked.matchAll(/«([^»]*)»/g), ([, stretch]) => stretch);
  expect(await stretchesIn(scope, language, marked.replace(/[«»]/g, ""))).toEqual(expected);
}
