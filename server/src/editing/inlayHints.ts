import { findGpu, type Gpu } from "../catalog/gpus";
import { parseTargetId } from "../catalog/targetId";
import { hardwareOf } from "./hover/gpus";
import type { Subject } from "./subject";

export interface InlayHint {
  offset: number;
  label: string;
  tooltip: string;
}

const longestLabel = 20;

function labelOf(gpu: Gpu): string {
  const names = hardwareOf(gpu).map((name) => name.replace(/^(Instinct|Radeon) (?=[A-Z])/, ""));
  const all = names.join("/");
  return names.length > 1 && all.length > longestLabel ? `${names[0]}…` : all;
}

/** The product after each target that the file spells out. */
export function inlayHintsOf({ file, units = [] }: Subject): InlayHint[] {
  const hints = new Map<number, InlayHint>();
  for (const { id, span } of units.flatMap(({ gpuLists }) => gpuLists.flatMap(({ entries }) => entries))) {
    if (span.file !== file.path || file.text.slice(span.start, span.end) !== id) continue;
    const gpu = findGpu(parseTargetId(id).processor);
    if (gpu) hints.set(span.end, { offset: span.end, label: labelOf(gpu), tooltip: hardwareOf(gpu).join(", ") });
  }
  return [...hints.values()].sort((a, b) => a.offset - b.offset);
}
