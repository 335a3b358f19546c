import { expect, it, onTestFinished, vi } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { Pace } from "../../server/src/lsp/pace";
import { startServer } from "./support";

const name = "CMakeLists.txt";

it("completes from the last evaluation of a project of several files", async () => {
  const client = await startServer({ "a.cmake": "" }, { env: { ROCM_DEBOUNCE_MS: "600000" } });
  const position = { line: 0, character: "set(chips ".length };
  const offered = async () => (await client.ask("completion", name, { position })).items.map(({ label }) => label);
  await client.open(name, "set(chips gfx90a)\nset(CMAKE_HIP_ARCHITECTURES ${chips})\ninclude(a.cmake)\n");
  expect(await offered()).toContain("gfx942");

  await client.open(name, "set(chips )\nset(CMAKE_HIP_ARCHITECTURES gfx90a)\n");
  expect(await offered()).toContain("gfx942");
  await client.ask("hover", name, { position });
  expect(await offered()).not.toContain("gfx942");
});

it.each([
  ["inlayHint", {}],
  ["codeAction", { context: { diagnostics: [], triggerKind: 2 } }],
])("drops a request for %s that the next key cancels", async (method, more) => {
  const client = await startServer({}, { env: { ROCM_DEBOUNCE_MS: "2000" } });
  await client.open(name, "set(CMAKE_HIP_ARCHITECTURES gfx90a gfx924)\n");
  const range = { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } };
  const params = { textDocument: { uri: client.uriOf(name) }, range, ...more };
  const source = new CancellationTokenSource();
  const stale = client.connection.sendRequest(`textDocument/${method}`, params, source.token);
  source.cancel();
  expect(await stale).toEqual([]);
  expect(await client.ask(method, name, params)).not.toEqual([]);
});

it.each([
  [10, 120],
  [400, 400],
  [6000, 1000],
])("after a check of %d ms waits for a pause of %d ms", async (cost, pause) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const pace = new Pace();
  pace.noteEdit();
  await pace.timing(async () => void vi.advanceTimersByTime(cost));
  // One that follows no edit, as for a file that a build wrote.
  await pace.timing(async () => {});
  expect(pace.pauseMilliseconds).toBe(pause);
});
