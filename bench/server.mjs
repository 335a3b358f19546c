import { build } from "esbuild";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import which from "which";
import { filesIn } from "./baselines/files.mjs";
import { bareParser } from "./baselines/parser.mjs";
import { connect, ourServer } from "./editor.mjs";
import { cmakeFile, folderOf, spackRecipe } from "./inputs.mjs";
import { interleaved, percentile, rocmLint, timed } from "./measure.mjs";

/** The text with a comment that differs each time, at its top so that every offset moves. */
const edited = (text, round) => `# ${"x".repeat(round % 7)} ${round}\n${text}`;

async function startUp(command) {
  let editor;
  const milliseconds = await timed(async () => (editor = await connect(command, folderOf([]))));
  await editor.close();
  return milliseconds;
}

async function idleMemory(command) {
  const editor = await connect(command, folderOf([]));
  await sleep(1000);
  const mebibytes = editor.mebibytes();
  await editor.close();
  return mebibytes;
}

export async function* start() {
  const outfile = join(folderOf([]), "empty.cjs");
  await build({
    entryPoints: ["bench/baselines/emptyServer.mjs"],
    bundle: true,
    minify: true,
    platform: "node",
    outfile,
  });
  const [ours, theirs] = await interleaved(21, [() => startUp(ourServer), () => startUp(["node", outfile, "--stdio"])]);
  yield { work: "Server start", ours, baseline: "an empty server", theirs, target: 1.5 };

  const [work, baseline] = ["Idle memory", "bash-language-server"];
  if (!which.sync(baseline, { nothrow: true })) return yield { work, lacks: baseline };
  const idle = await interleaved(3, [() => idleMemory(ourServer), () => idleMemory([baseline, "start"])]);
  yield { work, ours: idle[0], baseline, theirs: idle[1], unit: "MiB", target: 1 };
}

export async function* edits() {
  for (const [name, grammar, text] of [
    ["CMakeLists.txt", "cmake", cmakeFile(400)],
    ["package.py", "python", spackRecipe(true, 382)],
  ]) {
    const folder = folderOf([[name, text]]);
    const [editor, parse] = [await connect(ourServer, folder), await bareParser(grammar)];
    const edit = (round) => timed(() => editor.edit(join(folder, name), edited(text, round)));
    const [ours, theirs] = await interleaved(500, [edit, (round) => timed(() => parse(edited(text, round)))], 0.95);
    yield { work: `An edit in 400 lines of ${name}`, ours, baseline: "a bare parse", theirs, target: 3 };
    await editor.close();
  }
}

export async function* leafEdits(folders) {
  for (const { name, folder } of folders.filter(({ kind }) => kind === "cmake")) {
    const lists = filesIn(folder, "cmake").filter((path) => /\bhip\b|gfx\d/i.test(readFileSync(path, "utf8")));
    const leaves = lists.filter((path) => /add_(library|executable)|gfx\d/.test(readFileSync(path, "utf8")));
    const leaf = leaves.filter((path) => path.endsWith(".txt")).sort()[leaves.length >> 1];
    if (!leaf) continue;
    const [editor, text] = [await connect(ourServer, folder), readFileSync(leaf, "utf8")];
    const samples = [];
    async function twentyEdits() {
      for (let count = 0; count < 20; count++) {
        samples.push(await timed(() => editor.edit(leaf, edited(text, samples.length))));
      }
    }
    const [, theirs] = await interleaved(5, [twentyEdits, () => timed(() => rocmLint(folder))]);
    const ours = percentile(samples.slice(20), 0.95);
    yield { work: `An edit in a leaf of ${name}`, ours, baseline: "a cold check", theirs, target: 0.1 };
    await editor.close();
  }
}

export async function* longSession() {
  const text = cmakeFile(400);
  const folder = folderOf([["CMakeLists.txt", text]]);
  const editor = await connect(ourServer, folder);
  const memory = [];
  for (let round = 0; round < 5000; round++) {
    await editor.edit(join(folder, "CMakeLists.txt"), edited(text, round));
    memory.push(editor.mebibytes());
  }
  const [theirs, ours] = [memory.slice(1000, 2000), memory.slice(4000)].map((part) => percentile(part, 0.5));
  yield { work: "Memory in edits 4,000 to 5,000", ours, baseline: "1,000 to 2,000", theirs, unit: "MiB", target: 1.1 };
  await editor.close();
}

/** The slowest of the hovers on a GPU's name that are asked while `work` runs. */
async function hoverDuring(folder, work) {
  const file = join(folderOf([]), "gpus.cmake");
  const place = { textDocument: { uri: pathToFileURL(file).href }, position: { line: 0, character: 18 } };
  const editor = await connect(ourServer, folder);
  await editor.edit(file, "set(GPU_TARGETS gfx90a)\n");
  const waits = [];
  let isWorking = true;
  const duration = timed(() => work(editor)).finally(() => (isWorking = false));
  for (; isWorking; await sleep(10)) waits.push(await timed(() => editor.request("textDocument/hover", place)));
  await editor.close();
  return { ours: Math.max(...waits), theirs: await duration };
}

export async function* hoverDuringCheck(folders) {
  for (const { kind, name, folder } of folders) {
    const check = (editor) => editor.request("workspace/executeCommand", { command: "rocm.server.checkWorkspace" });
    yield {
      work: `Slowest hover while checking ${name}`,
      baseline: "the check",
      ...(await hoverDuring(folder, check)),
    };
    const root = join(folder, "CMakeLists.txt");
    if (kind !== "cmake" || !existsSync(root)) continue;
    const open = (editor) => editor.edit(root, readFileSync(root, "utf8"));
    yield {
      work: `Slowest hover while opening ${name}`,
      baseline: "its diagnostics",
      ...(await hoverDuring(folder, open)),
    };
  }
}
