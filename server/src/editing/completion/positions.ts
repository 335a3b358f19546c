import { findVariable } from "../../catalog/variables";
import { isRealTarget } from "../../model/gpuLists";
import type { Cursor } from "../cursor";
import type { NameKind } from "../editing";
import type { Subject } from "../subject";

/** Targets, references to variables, separators and quotes. */
const listSoFar = /(?:(?<![\w-])gfx[\w:+-]*(?![\w:+-])|[$%]\{\w+\}|[\s;,"'\\])*$/;
const listOwner = /(?<![\w-])(?:-D)?([\w-]+)(?::[A-Z]+)?["']?\s*(?:\+?=|[,:?])?\s*(?:'?[[(]|\(list)?$/;

function holdsTargets(name: string, { units }: Subject): boolean {
  if (/cuda|nvidia/i.test(name) && name !== "--cuda-gpu-arch") return false;
  if (findVariable(name)?.targets || /(amd|hip|rocm|offload).*(arch|target)|^gpuTargets$/i.test(name)) return true;
  if (!units) return false;
  return (
    /gpu.*(arch|target|list)|gfx|gpus$/i.test(name) ||
    units.some(({ carriers }) => carriers.some((each) => each.name === name))
  );
}

/** Whether the cursor continues a list of targets, or starts the value of something that takes one. */
function inTargetList({ before, line, inString, enclosures }: Cursor, subject: Subject): boolean {
  if (!inString && (!subject.editing.bareWords || /["']$/.test(line))) return false;
  const spansLines = inString || "([".includes(enclosures[0]?.bracket ?? "{");
  const text = spansLines ? before : line;
  const list = listSoFar.exec(text)?.[0] ?? "";
  const lead = text.slice(0, text.length - list.length);
  // On a command line, the value after "=" ends at a blank or with its quotes.
  if (/\S=$/.test(lead) && !/^[^\s"']*$|^\\?["'][^"']*$/.test(list)) return false;
  if (/if\s*\([^()]*$/i.test(lead)) return false;
  if (/gfx/.test(list) && list.split(/[\s;,"'\\]+/).some(isRealTarget)) return true;
  const owner = listOwner.exec(lead.slice(-200))?.[1];
  return owner !== undefined && (list !== "" || !lead.endsWith(owner)) && holdsTargets(owner, subject);
}

/** The positions that look alike in every format. */
export const usualPositions: Partial<Record<NameKind, (cursor: Cursor, subject: Subject) => boolean>> = {
  target: inTargetList,
  cmakeVariable: ({ line }) => /(?<![\w-])-D ?$/.test(line),
  environmentVariable: ({ line }) => /\b(export|unset|env)\s+$/.test(line),
};
