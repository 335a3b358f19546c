import { findGpu } from "../catalog/gpus";
import { parseTargetId } from "../catalog/targetId";
import { and, isApproximate, or } from "../values/guard";
import { split } from "../values/lists";
import { contains, spanKey } from "../values/span";
import { asString, exactSpanOf, outline, slice, spanOf } from "../values/strings";
import { alternatives, somePiece, type Text } from "../values/text";
import type { GpuEntry, GpuList, Splitter } from "./model";
import type { Place, Recorder } from "./recorder";

/** Wrong separators and stray quotes have a rule of their own, so a name is never judged with them in it. */
const anySeparator = ";, \t\n|\"'\\";

export type GpuUse = Pick<GpuList, "role" | "consumer" | "separators" | "direct" | "splitBy" | "compilation">;

export function isRealTarget(id: string): boolean {
  return id.startsWith("gfx") && (findGpu(id) ?? findGpu(parseTargetId(id).processor)) !== undefined;
}

export function mentionsTargets(value: Text): boolean {
  return somePiece(value, (piece) =>
    piece.kind === "literal" ? piece.text.includes("gfx") : piece.meaning.is === "targets",
  );
}

/** A processor's name, or one with a slip in its letters or a digit too many. In capitals it is the name of a macro or an option. */
export function resemblesTarget(word: string): boolean {
  return /^(gfx\d[\do]{1,4}[\da-z]|(gxf|fgx|gf|gx|fx)(9\d|1[0-2]\d)[\da-f])(:|$)/.test(word);
}

/** An entry is kept, and every rule looks at it, so it costs more than a statement does. */
const stepsPerEntry = 4;

function entriesOf({ budget }: Recorder, value: Text, { span, guard }: Required<Place>, prefix?: RegExp): GpuEntry[] {
  const items = split(value, anySeparator);
  budget.step(undefined, items.length * stepsPerEntry);
  const entries = items.flatMap((item) =>
    alternatives(item.value).flatMap((form) => {
      const text = slice(form.value, prefix?.exec(outline(form.value))?.[0].length ?? 0);
      const id = asString(text);
      const own = and(item.guard, form.guard);
      const both = and(guard, own);
      // Under an approximate guard, pieces from different branches may meet here that never meet in a real build.
      const isDoubtful = id && !exactSpanOf(text) && isApproximate(both) && !findGpu(id);
      return !id || isDoubtful || both === false ? [] : { id, text, span: spanOf(text) ?? span, guard: both };
    }),
  );
  // An item is met once for each form of what stands before it.
  const merged = new Map<string, GpuEntry>();
  for (const entry of entries) {
    const key = `${entry.id} ${spanKey(entry.span)}`;
    const twin = merged.get(key);
    merged.set(key, twin ? { ...entry, guard: or(twin.guard, entry.guard) } : entry);
  }
  return [...merged.values()];
}

/** A value that is known to be read as GPU targets. */
export function recordGpus(recorder: Recorder, value: Text, use: GpuUse, place: Place): void {
  const fact = recorder.fact(place);
  if (fact.guard === false) return;
  // Under an approximate guard a word from elsewhere may only seem to arrive, so it counts if it is meant for a GPU.
  const entries = entriesOf(recorder, value, fact).filter(
    ({ id, guard, span }) =>
      /^gfx/i.test(id) || resemblesTarget(id) || contains(fact.span, span) || !isApproximate(guard),
  );
  recorder.unit.gpuLists.push({ value, ...fact, ...use, entries });
}

/** A project's own variable may hold flags or -D options ready-made, or AdaptiveCpp's hip:gfx90a. */
const decoration = /^(hip:|[\w-]+(:[A-Z]+)?=)(?=gfx)/;
const targetVariableName = /arch|target|gpu|gfx|chip/i;

const wholeName = /(?<![^;, \t\n|"'\\=:])gfx(?![\da-z-]*[._/])/;

/**
 * Whether a word may be a processor's name, unlike those in main_gfx90a.o and ${directory}/gfx90a. Lists of hundreds
 * of such files are thus not taken apart each time that they grow.
 */
function mayNameTarget(text: Text, before = " "): boolean {
  for (const piece of text) {
    if (piece.kind === "literal") {
      if (piece.text.includes("gfx") && wholeName.test(before.slice(-1) + piece.text)) return true;
    } else if (piece.kind === "symbol") {
      if (piece.meaning.is === "targets") return true;
    } else for (const { value } of piece.options) if (mayNameTarget(value, before)) return true;
    before = piece.kind === "literal" ? piece.text : " ";
  }
  return false;
}

/**
 * Any value that may be a list of targets: every assignment, list and loop. It counts as one where most of it is
 * real targets, or where its name says so. Items of a list are joined with ";" first.
 */
export function recordPossibleGpus(
  recorder: Recorder,
  name: string,
  value: Text,
  place: Place,
  splitBy?: Splitter,
): void {
  // In capitals it is meant for the name of an option, as in Kokkos_ARCH_AMD_GFX90A.
  const isSlip = value.length === 1 && resemblesTarget(outline(value)) && !outline(value).startsWith("GFX");
  if (!isSlip && !mayNameTarget(value)) return;
  const fact = recorder.fact(place);
  const entries = entriesOf(recorder, value, fact, decoration);
  const real = entries.filter(({ id }) => isRealTarget(id)).length;
  const allNames = entries.every(({ id }) => resemblesTarget(id.toLowerCase()));
  if ((real > 0 && real * 2 >= entries.length) || (allNames && targetVariableName.test(name))) {
    recorder.unit.gpuLists.push({ role: "listed", ...fact, consumer: name, splitBy, value, entries });
  }
}

/** A definition of a variable or a macro, or a reference to one. `place` covers its name. */
export function recordVariable(recorder: Recorder, name: string, value: Text, place: Place): void {
  if (mentionsTargets(value)) recorder.unit.carriers.push({ name, ...recorder.fact(place), value });
}

/** Runs a phase of a recipe, which may be that of its tests or of a developer's shell. */
export function recordPhase({ unit }: Recorder, name: string, run: () => void): void {
  const known = unit.gpuLists.length;
  run();
  if (/check|test|shellHook/i.test(name)) for (const list of unit.gpuLists.slice(known)) list.isForTests = true;
}
