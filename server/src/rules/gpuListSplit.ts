import type { GpuList, Splitter, Unit } from "../model/model";
import { and, arrival, isApproximate, type Guard } from "../values/guard";
import { split } from "../values/lists";
import { contains } from "../values/span";
import { meaningOf } from "../values/strings";
import { somePiece, type Piece } from "../values/text";
import type { Rule } from "./rule";
import { flowsInto, styleOf } from "./support/gpuLists";

const explanations: Record<Splitter, string> = {
  shell: "The shell ends the command at the first semicolon. Quote the list.",
  "argument-list": "Each target is an argument of its own. Put the whole list in one pair of quotes.",
  "external-project":
    "ExternalProject splits its arguments at semicolons, even quoted ones. Use LIST_SEPARATOR, or CMAKE_CACHE_ARGS.",
  "custom-command": "Without VERBATIM the shell ends the command at the first semicolon. Add VERBATIM.",
  "shell-command":
    "Without VERBATIM the shell gets it unprotected. Quote it, add VERBATIM, and adapt the arguments that count on the shell.",
  "flag-string":
    "It is one string for the shell, which ends the command at the first semicolon. Join the flags with spaces.",
  "one-value": "The keyword is declared to take one value. Make it a multi-value keyword.",
  blanks: "At each blank another argument starts. Join the targets with semicolons, and keep them in one argument.",
};

const protectable: Splitter[] = ["shell", "argument-list", "external-project", "custom-command"];

export const gpuListSplit: Rule = {
  code: "gpu-list-split",
  description: `A list of GPU targets is cut at its semicolons before its consumer sees it, so only the first target arrives.

This happens in a shell command without quotes, in an unquoted CMake argument where one value is needed, and in the
\`CMAKE_ARGS\` of \`ExternalProject_Add\` without \`LIST_SEPARATOR\`. \`CMAKE_CACHE_ARGS\` keeps lists whole.
Where \`CMAKE_ARGS\` gets a list that only whoever builds gives, it is information, since a single target works.`,
  example: {
    file: "CMakeLists.txt",
    failing: `set(gpus gfx90a gfx942)
set_target_properties(solver PROPERTIES HIP_ARCHITECTURES \${gpus})`,
    corrected: `set(gpus gfx90a gfx942)
set_target_properties(solver PROPERTIES HIP_ARCHITECTURES "\${gpus}")`,
  },
  *check(unit) {
    for (const list of unit.gpuLists) {
      if (!list.splitBy || isRejoined(list, unit)) continue;
      const several = whereSeveral(list);
      const isSure = several !== false;
      if (!isSure && !(list.splitBy === "external-project" && isUsersList(list))) continue;
      const origin = list.entries[0]?.span;
      yield {
        severity: isSure ? "warning" : "information",
        span: list.span,
        meetsWhere: several || true,
        message: `${list.consumer} gets only the first target ${isSure ? "of this list" : "if this is a list"}. ${explanations[list.splitBy]}`,
        related: origin && !contains(list.span, origin) ? [{ span: origin, message: "The list is written here" }] : [],
        remedies: protectable.includes(list.splitBy) ? [{ intent: "protect-list", span: list.span }] : [],
      };
    }
  },
};

/** Flags may be gathered as a list and made a string afterwards. */
function isRejoined(list: GpuList, { settings }: Unit): boolean {
  return (
    list.splitBy === "flag-string" &&
    settings.some(
      ({ name, order, value }) =>
        name === list.consumer && order > list.order && flowsInto(value, list) && split(value, ";").length <= 1,
    )
  );
}

function isUsersList({ value }: GpuList): boolean {
  const meaning = meaningOf(value);
  return meaning?.is === "input" && !meaning.edited && !!styleOf(meaning.name);
}

function whereSeveral({ value, guard }: GpuList): Guard {
  const isList = (piece: Piece) =>
    piece.kind === "symbol" && piece.meaning.is === "targets" && piece.meaning.separator === ";";
  if (somePiece(value, isList)) return true;
  const items = split(value, ";");
  let doubtful: Guard = false;
  for (const [index, item] of items.entries()) {
    for (const other of items.slice(0, index)) {
      const both = arrival(guard, and(item.guard, other.guard));
      if (both !== false && !isApproximate(both)) return both;
      doubtful ||= both;
    }
  }
  return doubtful;
}
