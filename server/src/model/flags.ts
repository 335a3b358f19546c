import { and, isWithin, or } from "../values/guard";
import type { List } from "../values/lists";
import { spanKey } from "../values/span";
import { outline, slice, spanOf } from "../values/strings";
import { alternatives, empty, isPlain, type Text } from "../values/text";
import { recordGpus } from "./gpuLists";
import type { FlagUse, Splitter } from "./model";
import { isInRootDirectory, recordPaths } from "./paths";
import { within, type Place, type Recorder } from "./recorder";
import { recordLinked, recordUse } from "./uses";

const targetFlag = /^(--offload-arch|--amdgpu-target)=/;
// These also name other makers' processors, so only a value that starts like a GPU's name is ours.
const sharedTargetFlag = /^(--cuda-gpu-arch|-march|-mcpu|-foffload(?:-options)?=(?:amdgcn-amdhsa=)?-march)=(?=gfx)/;
const offloadFlag = /^-(fopenmp-targets|Xopenmp-target|foffload(-options)?)=.*amdgcn/;
const pathFlag = /^(-[ILB]|-isystem|-Wl,-rpath|--(rocm|hip)(-device-lib)?-path=)/;

/** A word's forms, multiplied out only as far as is needed to see how it starts. */
export function formsByName(word: Text): List {
  return isPlain(word) || /^[^\uFFFC]*=/.test(outline(word)) ? [{ guard: true, value: word }] : alternatives(word);
}

const mostWords = 64;
const largestGuard = 8;

/** Flags that are appended to themselves under conditions hold hundreds of copies of each written word. One stands for all. */
export function withoutCopies(words: List): List {
  if (words.length <= mostWords) return words;
  const kept = new Map<unknown, List[number]>();
  for (const word of words) {
    const span = spanOf(word.value);
    const key = word.guard === true || !isPlain(word.value) ? word : `${outline(word.value)} ${span && spanKey(span)}`;
    const twin = kept.get(key);
    const guard = !twin ? word.guard : isWithin(twin.guard, largestGuard) ? or(twin.guard, word.guard) : "unknown";
    kept.set(key, { guard, value: word.value });
  }
  return [...kept.values()];
}

/** Records the targets of a word such as --offload-arch=..., and says whether it was one. */
export function recordTargetFlag(
  recorder: Recorder,
  word: Text,
  place: Place,
  splitBy?: Splitter,
  compilation?: string,
): boolean {
  const match = targetFlag.exec(outline(word)) ?? sharedTargetFlag.exec(outline(word));
  if (!match?.[1]) return false;
  const use = { role: "built", consumer: match[1], separators: ",", direct: true, splitBy, compilation } as const;
  recordGpus(recorder, slice(word, match[0].length), use, place);
  return true;
}

/** Arguments for a compiler or a linker, one word each. */
export function recordFlags(recorder: Recorder, words: List, use: FlagUse, place: Place): void {
  const outlines = words.map(({ value }) => outline(value));
  const compilation = compilationOf(use, recorder, place);
  // A CMake target gathers its own directories and ROCm's in one list, where only another of ROCm's makes one spare.
  const standsIn = (index: number) =>
    recorder.unit.ecosystem !== "cmake" || isInRootDirectory(words[index]?.value ?? empty);
  const standIns = [...outlines.entries()].filter(([index, word]) => pathFlag.test(word) && standsIn(index));
  const hasCompany = (prefix: string, own: number) =>
    standIns.some(([index, word]) => index !== own && word.startsWith(prefix));
  words.forEach((word, index) => {
    for (const form of formsByName(word.value)) {
      recordTargetFlag(recorder, form.value, within(place, and(word.guard, form.guard)), undefined, compilation);
    }
    for (const { guard, value: text } of alternatives(word.value)) {
      const here = within(place, and(word.guard, guard));
      const flag = outline(text);
      const fact = recorder.fact(here);
      if (fact.guard === false) continue;
      recorder.unit.flags.push({ word: flag, ...fact, ...use, text, previous: outlines[index - 1] });
      if (offloadFlag.test(flag) || (targetFlag.test(flag) && /gfx/.test(flag) && isOpenMpOnly(outlines, use))) {
        recordUse(recorder, { component: "hsa-runtime64", how: "offload", name: flag, nameSpan: spanOf(text) }, here);
      }
      if (flag.startsWith("-l") || outlines[index - 1] === "-l" || /\.(a|so[.\d]*)$/.test(flag))
        recordLinked(recorder, text, use.artifact, here);
      const prefix = pathFlag.exec(flag)?.[0];
      const spare =
        prefix === "-Wl,-rpath" || (prefix !== undefined && !prefix.startsWith("--") && hasCompany(prefix, index));
      if (!flag.startsWith("-D")) recordPaths(recorder, text, spare ? "spare" : "needed", here);
    }
  });
}

/** A statement in a loop runs the compiler anew each time, while all the options of one target come together. */
function compilationOf({ artifact, compiler, language, phase }: FlagUse, recorder: Recorder, place: Place) {
  if (!artifact && !compiler) return undefined;
  const isOneTarget = artifact && /^[\w.+-]+$/.test(artifact);
  return isOneTarget ? `${artifact} ${language} ${phase}` : String(recorder.fact(place).order);
}

/** With -fopenmp, --offload-arch means OpenMP offload, unless the code is HIP. */
function isOpenMpOnly(words: string[], use: FlagUse): boolean {
  return use.language !== "HIP" && words.includes("-fopenmp") && !words.some((word) => /^(-x)?hip$/.test(word));
}
