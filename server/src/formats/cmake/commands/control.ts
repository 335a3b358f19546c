import { compareVersions, isVersion } from "../../../catalog/version";
import type { Unit } from "../../../model/model";
import { recordAbort } from "../../../model/versions";
import { type Guard, not, testsOf } from "../../../values/guard";
import { literal } from "../../../values/text";
import { keywords, Sections, type Commands } from "../call";
import { PARENT } from "../draft";
import { cmakeBehind } from "../policies";
import { noteCondition } from "../probes";
import { bound } from "../variables";

const returnKeywords = keywords("PROPAGATE");
const guardMark = bound(literal("1"));

/** An abort under an old CMake does the job of cmake_minimum_required. */
function raiseCMakeMinimum(condition: Guard, { cmakeMinimum }: Unit): void {
  for (const test of testsOf(condition)) {
    const version = /^<CMAKE_(?:MAJOR_)?VERSION>\S* ([\d.]+) /.exec(test.subject)?.[1] ?? cmakeBehind(test);
    if (cmakeMinimum && version && isVersion(version) && compareVersions(version, cmakeMinimum.version) > 0)
      cmakeMinimum.version = version;
  }
}

export const controlCommands: Commands = {
  break: (_, { flow }) => flow.exit("break"),
  continue: (_, { flow }) => flow.exit("continue"),

  return({ args }, { flow, variables: { scope } }) {
    for (const { word } of new Sections(args, returnKeywords).values("PROPAGATE")) {
      if (word) scope.setInParent(word, scope.get(word));
    }
    flow.exit("return");
  },

  include_guard({ args, span }, { flow, variables }) {
    const name = `include guard ${span.file}`;
    const store = args[0]?.word === "GLOBAL" ? variables.marks : variables.scope;
    flow.branch(
      not(store.get(name).defined),
      () => store.set(name, guardMark),
      () => flow.exit("return"),
    );
  },

  // What follows an abort is still checked: whoever gets past it meets those mistakes next.
  message({ args: [mode] }, { recorder, condition, flow }) {
    const aborts = mode?.guard === true && (mode.word === "FATAL_ERROR" || mode.word === "SEND_ERROR");
    if (!aborts || !condition) return;
    if (flow.guard === true) recorder.unread(PARENT, { span: condition.span });
    recordAbort(recorder, condition.guard, { span: condition.span });
    noteCondition(recorder, "aborts", condition.guard);
    recorder.revise(({ unit }) => raiseCMakeMinimum(condition.guard, unit));
  },
};
