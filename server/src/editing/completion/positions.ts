import { findVariable } from "../../catalog/variables";
import { isRealTarget } from "../../model/gpuLists";
import type { Cursor } from "../cursor";
import type { NameKind } from "../editing";
import type { Subject } from "../subject";

/** Targets, references to variables, separators and quotes. */
const listSoFar = /(?:(?<![\w-])gfx[\w:+-]*(?![\w:+-])|[$%]\{\w+\}|[\s;,"'\\])*$/;
const listOwner = /(?<![\w-])(?:-D)?([\w-]+)(?::[A-Z]+)?["']?\s*(?:\+?=|:[-=]|[,:?])?\s*(?:'?[[(]|\(list)?$/;

/** Whole words only: "SEARCH" and "ARCHIVE" name no architecture, and "CHIP" is not HIP. */
const namedForTargets = (owner: string) =>
  new RegExp(`(?<![a-z])(${owner})(.*[_-])?(arch(e?s|itectures?)?|targets?)(list)?(?![a-z])`, "i");
const [rocmTargets, gpuTargets] = [namedForTargets("amd(gpu|gcn)?|hip(cc)?|rocm|offload"), namedForTargets("gpus?")];

function holdsTargets(name: string, { units }: Subject): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2");
  if (/cuda|nvidia/i.test(name) && name !== "--cuda-gpu-arch") return false;
  if (findVariable(name)?.targets || rocmTargets.test(words) || /^gpuTargets$/i.test(name)) return true;
  if (!units) return false;
  return (
    gpuTargets.test(words) ||
    /gpu.*list|gfx|gpus$/i.test(name) ||
    units.some(({ carriers }) => carriers.some((each) => each.name === name))
  );
}

/** Whether the cursor continues a list of targets, or starts the value of something that takes one. */
function inTargetList({ before, line, inString, enclosures }: Cursor, subject: Subject): boolean {
  if (!inString && (!subject.editing.bareWords || /["']$/.test(line))) return false;
  const startsKey = enclosures[0]?.bracket === "{" && /["']\s*:[^]*,\s*["']$/.test(enclosures[0].inside);
  if (startsKey) return false;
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
