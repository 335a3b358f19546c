import { and } from "../values/guard";
import type { List } from "../values/lists";
import { exactSpanOf, HOLE, outline, slice, spanOf } from "../values/strings";
import { alternatives, empty, type Text } from "../values/text";
import { recordEditedText } from "./editedText";
import { formsByName, recordFlags, recordTargetFlag } from "./flags";
import { recordPossibleGpus } from "./gpuLists";
import type { Splitter } from "./model";
import { recordPaths } from "./paths";
import { within, type Place, type Recorder } from "./recorder";
import { recordSetting } from "./settings";
import { recordUse } from "./uses";

/** An argument, with what will cut it at its semicolons if anything does. */
export type Word = List[number] & { splitBy?: Splitter };

const compiler = /^(hipcc|amd(clang|flang)(\+\+)?|(clang(\+\+)?|flang|g(cc|\+\+|fortran))(-\d+)?|cc|c\+\+)$/;
const buildTool =
  /^(cmake\d?|ccmake|[eg]?make|meson|ninja|scons|e?conf(igure)?|install\.sh|rmake\.py|python[\d.]*|pip3?)$/;

/** Arguments for a build tool: `-DNAME=value`, `-D NAME:TYPE=value`, `NAME=value` and `--option=value`. */
export function recordArguments(recorder: Recorder, words: readonly Word[], place: Place): void {
  for (const { guard, value, splitBy } of words) {
    for (const form of formsByName(value)) {
      const here = within(place, and(guard, form.guard));
      if (!recordTargetFlag(recorder, form.value, here, splitBy)) recordArgument(recorder, form.value, here, splitBy);
    }
  }
}

function recordArgument(recorder: Recorder, word: Text, place: Place, splitBy?: Splitter): void {
  const match = /^(-D ?|--?)?([A-Za-z_][\w.+-]*)(?::[A-Za-z]+)?=/.exec(outline(word));
  if (!match?.[2]) return;
  const [whole, prefix = "", name] = match;
  const nameText = slice(word, prefix.length, prefix.length + name.length);
  const value = slice(word, whole.length);
  const here = { ...place, span: spanOf(slice(word, 0, whole.length - 1)) ?? place.span };
  if (prefix === "" || prefix.startsWith("-D")) {
    recordSetting(recorder, { name, nameSpan: exactSpanOf(nameText), value, scope: "argument", splitBy }, here);
  } else {
    recordPossibleGpus(recorder, prefix + name, value, here, splitBy);
    recordPaths(
      recorder,
      value,
      /prefix$|dir$|^root$/.test(name) && !/rocm|hip/.test(name) ? "destination" : "search",
      here,
    );
  }
}

/** A command that the build runs: its program, then its arguments. Those of a program that we do not know mean nothing. */
export function recordCommand(recorder: Recorder, [first, ...words]: readonly Word[], place: Place): void {
  if (!first) return;
  if (/(^|\/)perl$/.test(outline(first.value)) && outline(words[0]?.value ?? empty).endsWith(".pl"))
    return recordCommand(recorder, words, within(place, first.guard));
  for (const { guard, value: program } of alternatives(first.value)) {
    const here = within(place, and(first.guard, guard));
    const name = outline(program).replace(/.*\//s, "");
    const written = { ...here, span: spanOf(slice(program, outline(program).length - name.length)) ?? place.span };
    recorder.unit.programs.push({ ...recorder.fact(written), name });
    recordPaths(recorder, program, "needed", here);
    if (name === "hipcc" && recorder.unit.ecosystem !== "cmake" && words.length > 1) {
      recordUse(recorder, { component: "hip", how: "hip-code", name }, written);
    }
    const phase = words.some(({ value }) => outline(value) === "-c") ? "compile" : "both";
    if (compiler.test(name))
      recordFlags(recorder, words, { phase, compiler: name, language: name === "hipcc" ? "HIP" : undefined }, here);
    else if (buildTool.test(name)) recordArguments(recorder, words, here);
    // An unknown program is usually a compiler or CMake held in a variable.
    else if (name === HOLE) recordArguments(recorder, words, here);
    else recordEditedText(recorder, name, words, here);
  }
}
