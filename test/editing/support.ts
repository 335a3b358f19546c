import { expect } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { startServer } from "../lsp/support";

export const wholeFile = { start: { line: 0, character: 0 }, end: { line: 100_000, character: 0 } };

/** Opens the first of `files` in a new server. A "‸" in it marks the cursor. */
export async function openFirst(files, options) {
  const [[name, marked]] = Object.entries(files);
  const server = await startServer({ ...files, [name]: marked.replace("‸", "") }, options);
  await server.open(name);
  return { server, name, position: server.document(name).positionAt(marked.indexOf("‸")) };
}

/** Gives the file a new text, in which "‸" marks the cursor, and asks about that place. */
export async function askAt(server, method, name, marked, params) {
  await server.open(name, marked.replace("‸", ""));
  return server.ask(method, name, { position: server.document(name).positionAt(marked.indexOf("‸")), ...params });
}

export function actionsFor(server, name, diagnostic) {
  return server.ask("codeAction", name, {
    range: diagnostic.range,
    context: { diagnostics: [diagnostic], only: ["quickfix"] },
  });
}

/** Applies an action to the editor's texts, and gives those that changed. */
export async function apply(server, { edit }) {
  const changed = {};
  for (const [uri, edits] of Object.entries(edit.changes)) {
    const name = server.nameOf(uri);
    changed[name] = TextDocument.applyEdits(server.document(name), edits);
    await server.open(name, changed[name]);
  }
  return changed;
}

/** `text` has "⟦old→new⟧" at each place that a fix changes. */
export const beforeFix = (text) => text.replace(/⟦([^→]*)→[^⟧]*⟧/g, "$1");
export const afterFix = (text) => text.replace(/⟦[^→]*→([^⟧]*)⟧/g, "$1");

const mapTexts = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text)]));
export const codesOf = (diagnostics) => diagnostics.map(({ code }) => code).sort();

/** Applies the fix whose title matches, and expects the marked changes, that finding gone and the others unchanged. */
export async function expectFix(files, code, title, options) {
  const { server, name } = await openFirst(mapTexts(files, beforeFix), options);
  const before = await server.diagnostics(name);
  expect(codesOf(before)).toContain(code);
  const finding = before.find((each) => each.code === code);
  const actions = await actionsFor(server, name, finding);
  expect(actions.map((each) => each.title)).toContainEqual(expect.stringContaining(title));
  const action = actions.find((each) => each.title.includes(title));
  expect({ ...mapTexts(files, beforeFix), ...(await apply(server, action)) }).toEqual(mapTexts(files, afterFix));
  await server.open(name);
  expect(codesOf(await server.diagnostics(name))).toEqual(codesOf(before.filter((each) => each !== finding)));
}

/** The titles of the quick fixes for the first finding with this code. */
export async function titlesFor(files, code, options) {
  const { server, name } = await openFirst(files, options);
  const diagnostics = await server.diagnostics(name);
  expect(codesOf(diagnostics)).toContain(code);
  const actions = await actionsFor(
    server,
    name,
    diagnostics.find((each) => each.code === code),
  );
  return actions.map(({ title }) => title);
}
