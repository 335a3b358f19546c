// npm run bench -- [--only GROUP]... [FOLDER...]; docs/performance.md describes the groups.
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { filesIn, kinds } from "./baselines/files.mjs";
import { badInput, oneFile, scaling, trees } from "./commandLine.mjs";
import { folderOf, generated } from "./inputs.mjs";
import { edits, hoverDuringCheck, leafEdits, longSession, start } from "./server.mjs";

const groups = { oneFile, start, edits, leafEdits, trees, scaling, longSession, hoverDuringCheck, badInput };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", multiple: true, default: Object.keys(groups) } },
});
const stranger = values.only.find((name) => !Object.hasOwn(groups, name));
if (stranger) throw new Error(`--only "${stranger}" is not one of ${Object.keys(groups).join(", ")}`);

// It makes every start of Node about 80 ms slower, which would flatter each ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

/** A folder counts as the kind of which it holds most files. */
function described(folder, label = basename(folder)) {
  const counts = Object.keys(kinds).map((kind) => ({ kind, count: filesIn(folder, kind).length }));
  const { kind, count } = counts.toSorted((a, b) => b.count - a.count)[0];
  return { kind, folder, name: `${label} (${count.toLocaleString("en-US")} files)` };
}

const folders =
  positionals.length > 0
    ? positionals.map((folder) => described(resolve(folder)))
    : Object.entries(generated).map(([kind, files]) => described(folderOf(files()), `generated ${kind}`));

function cellsOf({ work, lacks, ours, baseline, theirs, unit = "ms", target }) {
  if (lacks) return [work, "", `skipped: this machine lacks ${lacks}`, "", ""];
  const amount = (value) => `${Number(value.toPrecision(3))} ${unit}`;
  const verdict = target ? `${target}×, ${ours / theirs <= target ? "met" : "MISSED"}` : "";
  return [work, amount(ours), `${baseline}: ${amount(theirs)}`, `${(ours / theirs).toFixed(2)}×`, verdict];
}

console.log("| Work | Ours | Baseline | Ratio | Target |\n| --- | --- | --- | --- | --- |");
for (const name of values.only) {
  for await (const row of groups[name](folders)) console.log(`| ${cellsOf(row).join(" | ")} |`);
}
