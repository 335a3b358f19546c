import { join } from "node:path";
import which from "which";
import { hostile } from "../test/robustness/hostile.mjs";
import { cmakeFile, cmakeProject, folderOf, spec } from "./inputs.mjs";
import { costOfCheck, interleaved, rocmLint, run, timed } from "./measure.mjs";

const inTurns = (rounds, ...works) =>
  interleaved(
    rounds,
    works.map((work) => () => timed(work)),
  );
const fileOf = (name, text) => join(folderOf([[name, text]]), name);

async function* beside(linter, accepted, work, file, target) {
  if (!which.sync(linter, { nothrow: true })) return yield { work, lacks: linter };
  // Runs this short vary by half, so a steady median takes many.
  const [ours, theirs] = await inTurns(
    61,
    () => rocmLint(file),
    () => run(linter, [file], { accepted }),
  );
  yield { work, ours, baseline: linter, theirs, target };
}

export async function* oneFile() {
  yield* beside("rpmlint", [0, 64], "One spec", fileOf("mill.spec", spec("mill", true)), 0.5);
  yield* beside("cmake-lint", [0, 1], "One CMake file", fileOf("CMakeLists.txt", cmakeFile(400)), 0.6);
}

export async function* trees(folders) {
  for (const { kind, name, folder } of folders) {
    const [script, baseline, target] = kind === "cmake" ? ["parse", "a bare parse", 2.5] : ["read", "reading them", 2];
    const [ours, theirs] = await inTurns(
      5,
      () => rocmLint(folder),
      () => run("node", [`bench/baselines/${script}.mjs`, folder, kind]),
    );
    yield { work: name, ours, baseline, theirs, target };
    if (kind === "cmake") continue;
    const { mebibytes } = await costOfCheck(folder);
    yield { work: `${name}, peak memory`, ours: mebibytes, baseline: "the limit", theirs: 300, unit: "MiB", target: 1 };
  }
}

export async function* scaling() {
  const sizes = {
    "A file of 4,000 lines": [4000, 400].map((lines) => fileOf("CMakeLists.txt", cmakeFile(lines))),
    "A project of 2,500 files": [2500, 250].map((files) => folderOf(cmakeProject(files))),
  };
  for (const [work, paths] of Object.entries(sizes)) {
    const [ours, theirs] = await inTurns(3, ...paths.map((path) => () => rocmLint(path)));
    yield { work, ours, baseline: "a tenth of it", theirs, target: 12 };
  }
}

export async function* badInput() {
  const costs = [];
  for (const [format, { file, around, texts }] of Object.entries(hostile)) {
    for (const [kind, text] of Object.entries(texts)) {
      costs.push({ name: `${format}, ${kind}`, ...(await costOfCheck(fileOf(file, around(text)))) });
    }
  }
  for (const [cost, theirs, unit] of [
    ["milliseconds", 5000, "ms"],
    ["mebibytes", 512, "MiB"],
  ]) {
    const worst = costs.toSorted((a, b) => b[cost] - a[cost])[0];
    const work = `Worst of ${costs.length} hostile files (${worst.name})`;
    yield { work, ours: worst[cost], baseline: "the limit", theirs, unit, target: 1 };
  }
}
