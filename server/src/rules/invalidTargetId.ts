import { findGpu } from "../catalog/gpus";
import { conflictBetween, parseTargetId } from "../catalog/targetId";
import type { GpuEntry, GpuList, Unit } from "../model/model";
import { implies } from "../values/guard";
import { exactSpanOf, outline } from "../values/strings";
import type { Problem, Rule } from "./rule";
import { entryAt, replacing } from "./support/advice";

export const invalidTargetId: Rule = {
  code: "invalid-target-id",
  description: `A target ID has bad syntax, sets a feature that its processor lacks, or cannot be built beside another.

A feature follows a colon and ends in its sign, as in \`gfx90a:xnack+\`. In one compilation, all IDs of a processor must
set the same features: \`gfx90a:xnack+\` goes with \`gfx90a:xnack-\`, but not with plain \`gfx90a\`.`,
  example: {
    file: "CMakeLists.txt",
    failing: `set(CMAKE_HIP_ARCHITECTURES "gfx90a:xnack-;gfx1030:xnack-")`,
    corrected: `set(CMAKE_HIP_ARCHITECTURES "gfx90a:xnack-;gfx1030")`,
  },
  *check(unit, { extraTargets }) {
    for (const list of unit.gpuLists) {
      for (const entry of list.entries) {
        const { processor, features, problem } = parseTargetId(entry.id);
        if (!problem || !findGpu(processor) || extraTargets.includes(entry.id)) continue;
        // Outside a compiler's list, gfx90a-xnack+ and gfx90a_xnack are usual in the names of files and packages.
        if (list.role !== "built" && !new RegExp(`^${processor}:(xnack|sram)`).test(entry.id)) continue;
        const isPattern = /(xnack|sramecc)[\\[]/.test(outline(list.value));
        if (list.role !== "built" && isPattern) continue;
        // A feature added to every candidate is how a project keeps those that have it.
        if (list.role !== "built" && !exactSpanOf(entry.text) && isFiltered(entry, unit)) continue;
        const keepsFeatures = features.size > 0 && features.size === entry.id.match(/xnack|sram/gi)?.length;
        // Projects name a feature that a processor lacks in order to drop it.
        const isRuledOut = list.role === "compared" && problem.corrected === processor;
        const advice = problem.corrected ? ` Write ${problem.corrected}.` : "";
        yield {
          ...entryAt(entry, list),
          severity: list.role === "built" ? "error" : isRuledOut ? "information" : "warning",
          message: `${entry.id} is not a valid target ID: ${problem.message}.${advice}`,
          remedies: problem.corrected ? replacing(entry.text, problem.corrected, keepsFeatures) : [],
        };
      }
    }
    for (const compilation of compilationsOf(unit.gpuLists)) yield* conflictsIn(compilation);
  },
};

function isFiltered({ id }: GpuEntry, { gpuLists }: Unit): boolean {
  return gpuLists.some(({ role, entries }) => role === "filtered" && entries.some((entry) => entry.id === id));
}

/** The lists that one compiler run gets: each variable's alone, but the flags of one command or target together. */
function compilationsOf(lists: GpuList[]): GpuList[][] {
  const groups = new Map<unknown, GpuList[]>();
  for (const list of lists) {
    const key = list.consumer.startsWith("-") ? (list.compilation ?? list.span) : list;
    if (list.role === "built") groups.set(key, [...(groups.get(key) ?? []), list]);
  }
  return [...groups.values()];
}

function* conflictsIn(lists: GpuList[]): Iterable<Problem> {
  const entries = lists.flatMap((list) => list.entries.map((entry) => ({ entry, list, id: parseTargetId(entry.id) })));
  const withFeatures = entries.filter(({ id }) => id.features.size > 0);
  for (const current of entries) {
    for (const other of withFeatures) {
      if (current.id.features.size > other.id.features.size || current.id.processor !== other.id.processor) continue;
      const reason = conflictBetween(current.id, other.id);
      const [a, b] = [current.entry.guard, other.entry.guard];
      if (!reason || !(implies(a, b) || implies(b, a))) continue;
      const { span, related } = entryAt(current.entry, current.list);
      yield {
        severity: "error",
        span,
        message: `${reason}.`,
        related: [{ span: other.entry.span, message: `${other.entry.id} is built too` }, ...related],
      };
      break;
    }
  }
}
