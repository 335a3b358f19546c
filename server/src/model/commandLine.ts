import { findVariable } from "../catalog/variables";
import { and } from "../values/guard";
import { join, type List } from "../values/lists";
import { exactSpanOf, HOLE, outline, slice, spanOf } from "../values/strings";
import { alternatives, concat, empty, literal, type Text } from "../values/text";
import { recordEditedText, recordWrittenText } from "./editedText";
import { formsByName, recordFlags, recordTargetFlag } from "./flags";
import { isRealTarget, recordGpus, recordPossibleGpus, resemblesTarget } from "./gpuLists";
import { HeldFacts } from "./heldFacts";
import { OTHER_BUILD, type Splitter } from "./model";
import { recordPaths } from "./paths";
import { within, type Place, type Recorder } from "./recorder";
import { recordSetting } from "./settings";
import { recordUse } from "./uses";

/** An argument, with what will cut it at its semicolons if anything does. */
export type Word = List[number] & { splitBy?: Splitter };

const compiler = /^(hipcc|amd(clang|flang)(\+\+)?|(clang(\+\+)?|flang|g(cc|\+\+|fortran))(-\d+)?|cc|c\+\+)$/;
const buildTool =
  /^(cmake\d?|ccmake|[eg]?make|(arch-)?meson|ninja|scons|e?conf(igure)?|[\w-]+\.(sh|py)|python[\d.]*|pip3?)$/;

/** The subject of the guard of what is allowed to fail, since it only asks what can be built. */
export const PROBE = "a probe succeeds";

export function isCompilerName(program: string): boolean {
  return compiler.test(program);
}

export function isBuildTool(program: string): boolean {
  return buildTool.test(program);
}

/** A command is a recipe's own build. What a CMake project gives to one reaches none of the project's targets. */
function ownerOfArguments({ unit }: Recorder): string | undefined {
  return unit.ecosystem === "cmake" ? OTHER_BUILD : undefined;
}

/**
 * Arguments for a build tool: `-DNAME=value`, `-D NAME:TYPE=value`, `NAME=value` and `--option=value`. The last value
 * of a name counts; share `earlier` to pass one list in several calls.
 */
export function recordArguments(
  recorder: Recorder,
  words: readonly Word[],
  place: Place,
  earlier = new HeldFacts(),
): void {
  for (const [index, { guard, value, splitBy }] of words.entries()) {
    const option = outline(words[index - 1]?.value ?? empty);
    if (/^--?[a-z][\w-]*$/.test(option) && outline(value).startsWith("gfx")) {
      recordPossibleGpus(recorder, option, value, within(place, guard), splitBy);
    }
    if (!splitBy && recorder.unit.ecosystem !== "cmake") recordSpilledTargets(recorder, words, index, place);
    for (const form of formsByName(afterOption(words[index - 1]?.value, value))) {
      const here = within(place, and(guard, form.guard));
      if (!recordTargetFlag(recorder, form.value, here, splitBy))
        recordArgument(recorder, { value: form.value, splitBy }, here, earlier);
    }
  }
}

/** A definition whose -D is an argument of its own, as if they were one. */
export function afterOption(previous: Text | undefined, word: Text): Text {
  return outline(previous ?? empty) === "-D" && !outline(word).startsWith("-") ? concat(literal("-D"), word) : word;
}

/** The items of a list of arguments that no shell reads, each at its own place. */
export function recordListedArguments(recorder: Recorder, words: List, place: Place): void {
  const earlier = new HeldFacts();
  for (const [at, { guard, value }] of words.entries()) {
    const word = { guard, value: afterOption(words[at - 1]?.value, value) };
    recordArguments(recorder, [word], { ...place, span: spanOf(value) ?? place.span }, earlier);
  }
}

/** `-DGPU_TARGETS=gfx90a gfx942`, where a list with blanks has become several arguments. */
function recordSpilledTargets(recorder: Recorder, words: readonly Word[], index: number, place: Place): void {
  const first = words[index];
  const next = words[index + 1];
  if (!first || !next || !isRealTarget(outline(next.value))) return;
  const [whole, consumer = ""] = /^(?:-D)?(\w+)(?::[A-Z]+)?=(?=gfx)/.exec(outline(first.value)) ?? [];
  if (!whole || !findVariable(consumer)?.targets) return;
  const end = words.findIndex(({ value }, at) => at > index && !resemblesTarget(outline(value)));
  const targets = [
    { ...first, value: slice(first.value, whole.length) },
    ...words.slice(index + 1, end < 0 ? undefined : end),
  ];
  const here = { span: spanOf(slice(first.value, 0, whole.length - 1)) ?? place.span, guard: place.guard };
  recordGpus(recorder, join(targets, literal(";")), { role: "listed", consumer, splitBy: "blanks" }, here);
}

function recordArgument(
  recorder: Recorder,
  { value: word, splitBy }: Omit<Word, "guard">,
  place: Place,
  earlier: HeldFacts,
): void {
  const match = /^(-D ?|--?)?([A-Za-z_][\w.+-]*)(?::[A-Za-z]+)?=/.exec(outline(word));
  if (!match?.[2]) return;
  const [whole, prefix = "", name] = match;
  const nameText = slice(word, prefix.length, prefix.length + name.length);
  const value = slice(word, whole.length);
  const here = { ...place, span: spanOf(slice(word, 0, whole.length - 1)) ?? place.span };
  const known = findVariable(name);
  // ROCm reads it only from the environment, so as a CMake variable its form is the project's to choose.
  if (prefix.startsWith("-D") && known?.targets && !known.where.includes("cmake")) {
    recordPossibleGpus(recorder, name, value, here, splitBy);
  } else if (prefix === "" || prefix.startsWith("-D")) {
    const isBare = prefix === "";
    const assignment = {
      name,
      nameSpan: exactSpanOf(nameText),
      value,
      scope: "argument",
      splitBy,
      isBare,
    } as const;
    const artifact = ownerOfArguments(recorder);
    earlier.assign(recorder, name, here, () => recordSetting(recorder, { artifact, ...assignment }, here));
  } else {
    recordPossibleGpus(recorder, prefix + name, value, here, splitBy);
    recordWrittenText(recorder, value, here);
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
    const name = outline(program).slice(outline(program).lastIndexOf("/") + 1);
    const written = { ...here, span: spanOf(slice(program, outline(program).length - name.length)) ?? place.span };
    recorder.unit.programs.push({ name, ...recorder.fact(written) });
    recordPaths(recorder, program, "needed", here);
    if (name === "hipcc" && recorder.unit.ecosystem !== "cmake" && words.length > 1) {
      recordUse(recorder, { component: "hip", how: "hip-code", name }, written);
    }
    const phase = words.some(({ value }) => outline(value) === "-c") ? "compile" : "both";
    const isHip = name === "hipcc" || words.some(({ value }) => /^(--hip-link|-xhip)$/.test(outline(value)));
    const artifact = ownerOfArguments(recorder);
    if (isCompilerName(name))
      recordFlags(recorder, words, { phase, compiler: name, language: isHip ? "HIP" : undefined, artifact }, here);
    else if (isBuildTool(name)) recordArguments(recorder, words, here);
    // An unknown program is usually a compiler or CMake held in a variable.
    else if (name === HOLE) recordArguments(recorder, words, here);
    else if (/^(cp|ln|patchelf)$/.test(name)) recordFilesTaken(recorder, name, words, here);
    else if (/gfx|gpu/.test(name))
      for (const { guard, value } of words) recordPossibleGpus(recorder, name, value, within(here, guard));
    else recordEditedText(recorder, name, words, here);
  }
}

/** The files that a command copies or links to. The last argument is what it makes or changes. */
function recordFilesTaken(recorder: Recorder, program: string, words: List, place: Place): void {
  const outlines = words.map(({ value }) => outline(value));
  const isTaken = (index: number) => {
    if (program === "patchelf")
      return outlines[index - 1] === "--add-needed" || outlines[index - 2] === "--replace-needed";
    // A link into /opt may lead to the package's own files.
    return outlines[index - 1] !== "-t" && outlines[index]?.startsWith(program === "ln" ? "/usr/" : "/");
  };
  for (const [index, { guard, value }] of words.slice(0, -1).entries()) {
    if (isTaken(index)) recordPaths(recorder, value, "needed", within(place, guard));
  }
}
