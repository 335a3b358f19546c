import { elementAt, entriesOf, itemsOf } from "../../languages/python/collections";
import { item, stringOf, text, type Item } from "../../languages/python/values";
import { Shell } from "../../languages/shell/shell";
import { recordFlags } from "../../model/flags";
import { recordGpus, recordPhase } from "../../model/gpuLists";
import { recordSetting } from "../../model/settings";
import { equals } from "../../values/conditions";
import { allOf, type Guard } from "../../values/guard";
import { split } from "../../values/lists";
import { spanOf } from "../../values/strings";
import { concat, literal, symbol, type Text } from "../../values/text";
import type { Reading } from "../format";
import type { Parameters } from "./parameters";

/** Each step runs `pre...opts`, a command and `...opts` as one line. The easyblock's own command is like these. */
const steps = [
  { options: "configopts", command: "configure_cmd", usual: "cmake" },
  { options: "buildopts", command: "build_cmd", usual: "make" },
  { options: "testopts", command: "test_cmd", usual: "make" },
  { options: "installopts", command: "install_cmd", usual: "make" },
];
const commandLists = ["install_cmds", "postinstallcmds"];

export function runSteps(parameters: Parameters, reading: Reading): void {
  const { python } = parameters;
  const inherited = (name: string) => (name === "EBROOTROCM" ? symbol({ is: "rocm-root" }) : undefined);
  const run = (script: Text, guard: Guard) =>
    python.flow.when(guard, () => {
      new Shell(python.recorder, reading, { inherited }).run(script, spanOf(script) ?? parameters.span);
    });
  // A list of options means one build for each.
  const rounds = (name: string): Item[] => (parameters.get(name) ? parameters.items(name) : [item(text(""))]);
  const blank = literal(" ");

  for (const { options, command, usual } of steps) {
    if (![options, `pre${options}`, command].some(parameters.get)) continue;
    const program = parameters.get(command) ? parameters.text(command) : literal(usual);
    const [before, after] = [rounds(`pre${options}`), rounds(options)];
    const count = Math.max(before.length, after.length);
    for (let round = 0; round < count; round++) {
      const [first, last] = [before[round] ?? before[0], after[round] ?? after[0]];
      if (!first || !last) continue;
      const line = concat(parameters.resolved(first.value), blank, program, blank, parameters.resolved(last.value));
      const isThisRound = count === 1 || equals("the round", String(round));
      recordPhase(python.recorder, options, () => run(line, allOf([first.guard, last.guard, isThisRound])));
    }
  }
  for (const { value, guard } of commandLists.flatMap((name) => parameters.items(name))) {
    run(parameters.resolved(value), guard);
  }
  // Each entry is a pattern of source files and the command that builds them.
  for (const { value, guard } of parameters.items("cmds_map")) {
    run(parameters.resolved(elementAt(itemsOf(python, value), 1)), guard);
  }
}

/** The targets, flags and variables that parameters give without a command. */
export function recordOptions(parameters: Parameters): void {
  const { python } = parameters;
  const { recorder } = python;
  for (const consumer of ["amdgcn_capabilities", "amd_gfx_list"]) {
    for (const { value, guard, span = parameters.span } of parameters.items(consumer)) {
      recordGpus(recorder, parameters.resolved(value), { role: "built", consumer }, { span, guard });
    }
  }
  for (const table of ["toolchainopts", "modextravars"]) {
    const dict = parameters.get(table);
    for (const { key, value, guard, span = parameters.span } of dict?.kind === "dict" ? entriesOf(python, dict) : []) {
      const [name, given, place] = [stringOf(key) ?? "", parameters.resolved(value), { span, guard }];
      if (table === "modextravars") recordSetting(recorder, { name, value: given, scope: "environment" }, place);
      else if (/^extra_\w+flags$/.test(name)) recordFlags(recorder, split(given, " "), { phase: "both" }, place);
    }
  }
}
