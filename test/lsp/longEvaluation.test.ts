import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { installFiles, under } from "../install/layouts";
import { temporaryFolder, writeFiles } from "../support/folders";
import { startServer } from "./support";

const name = "CMakeLists.txt";
const listing = (target) => `set(CMAKE_HIP_ARCHITECTURES ${target})\n`;
const endlessLoop = 'while(1)\nstring(REGEX REPLACE "[a-f]+" "x" out "abc def")\nendwhile()\n';
const on = (word) => ({ position: { line: 0, character: listing("gfx90a").indexOf(word) + 1 } });
const published = (client) => client.received.filter(({ method }) => method === "textDocument/publishDiagnostics");
const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);

it("answers what needs no values before the evaluation ends, and the rest in full after it", async () => {
  const client = await startServer();
  await client.open(name, listing("gfx90a") + endlessLoop);
  const onVariable = client.ask("hover", name, on("CMAKE"));
  const [onTarget, completions, gpus] = await Promise.all([
    client.ask("hover", name, on("gfx")),
    client.ask("completion", name, on("gfx")),
    client.request("rocm/gpus", {}),
  ]);
  expect(published(client)).toEqual([]);
  expect(completions.items.map(({ label }) => label)).toContain("gfx942");
  expect(onTarget.contents.value).toContain("MI250");
  expect(gpus).not.toEqual([]);

  expect((await onVariable).contents.value).toContain("evaluates to `gfx90a`");
});

it("drops an evaluation that an edit outdates, and answers the waiting questions from the new text", async () => {
  const client = await startServer();
  await client.open(name, listing("gfx90a") + endlessLoop);
  const description = client.request("rocm/describeProject", { folder: client.root });
  // Answered once the evaluation is well under way.
  await client.ask("completion", name, on("gfx"));
  await client.open(name, listing("gfx942 gfx924"));

  expect((await description).targets).toEqual(["gfx942"]);
  expect(codesOf(await client.diagnostics(name))).toEqual(["unknown-gfx-arch"]);
  expect(published(client).map(({ params }) => params.version)).toEqual([2]);
});

it("publishes while other files keep changing, as in a build", async () => {
  const client = await startServer({}, { env: { ROCM_DEBOUNCE_MS: "200" } });
  const changes = [{ uri: client.uriOf("build/mill.o"), type: 2 }];
  const churn = setInterval(() => client.notify("workspace/didChangeWatchedFiles", { changes }), 10);
  await client.open(name, listing("gfx924"));
  const diagnostics = await client.diagnostics(name).finally(() => clearInterval(churn));
  expect(codesOf(diagnostics)).toEqual(["unknown-gfx-arch"]);
});

// The file changes on disk without an event, so only a project that was kept still has the old target.
it.each([name, "plain.cmake"])("keeps the project of the open %s through events of other files", async (open) => {
  const slow = "foreach(n RANGE 20000)\nset(last ${n})\nendforeach()\n";
  const client = await startServer({
    [name]: `find_package(hip)\ninclude(plain.cmake)\ninclude(gpus.cmake)\n${slow}`,
    "plain.cmake": "",
    "gpus.cmake": listing("gfx90a"),
  });
  const targets = async () => (await client.request("rocm/describeProject", { folder: client.root })).targets;
  const changes = [{ uri: client.uriOf("build/mill.o"), type: 2 }];
  const churn = setInterval(() => client.notify("workspace/didChangeWatchedFiles", { changes }), 10);
  onTestFinished(() => clearInterval(churn));
  await client.open(open);
  await client.diagnostics(open);
  expect(await targets()).toEqual(["gfx90a"]);
  writeFiles(client.root, { "gpus.cmake": listing("gfx942") });
  for (const text of ["# one", "# two"]) {
    await client.open("other.spec", text);
    await client.diagnostics("other.spec");
  }
  expect(await targets()).toEqual(["gfx90a"]);
});

it("ends with the findings for the last settings, however late the editor tells them", async () => {
  const client = await startServer({ ...under("rocm", installFiles()), "rocm/.info/version": "5.2.3" });
  await client.open(name, listing("gfx1100"));
  await client.diagnostics(name);
  const asked = new Promise((resolve) =>
    client.connection.onRequest("workspace/configuration", () => new Promise(resolve)),
  );
  await client.changeSettings({});
  const answerLate = await asked;
  client.connection.onRequest("workspace/configuration", () => [{}]);
  await client.changeSettings({});
  await client.request("rocm/describeProject", { folder: client.root });
  answerLate([{ installPath: "rocm" }]);
  await client.open("other.cmake", "");
  await client.diagnostics("other.cmake");
  expect(await client.diagnostics(name)).toEqual([]);
});

it("tells of a thread that fails, and starts another with the open files", async () => {
  const failOnce = `const fs = require("node:fs");
    if (!require("node:worker_threads").isMainThread && !fs.existsSync(__dirname + "/failed")) {
      fs.writeFileSync(__dirname + "/failed", "");
      throw new Error("out of order");
    }`;
  const preload = join(temporaryFolder({ "failOnce.cjs": failOnce }), "failOnce.cjs");
  const client = await startServer({}, { env: { NODE_OPTIONS: `--require "${preload}"` } });
  await client.open(name, listing("gfx924"));
  await expect.poll(() => JSON.stringify(client.received), { timeout: 30_000 }).toContain("out of order");

  await client.open("other.cmake", "");
  expect(codesOf(await client.diagnostics(name))).toEqual(["unknown-gfx-arch"]);
});
