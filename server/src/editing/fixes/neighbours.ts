import type { SourceFile } from "../../languages/source";
import type { Dependency } from "../../model/model";
import { anyOf, implies, type Guard } from "../../values/guard";
import { spanKey } from "../../values/span";
import type { Need, Site } from "../editing";
import { insertion, lineEnd, lineStart, type Edit, type Range } from "../edits";

/** Each one costs an evaluation, and where the first few fail so do the rest. */
const mostNeighbours = 3;

/** Where a component is needed. */
export function guardOfNeed({ unit }: Site, { neededAt }: Need): Guard {
  const facts = [...unit.uses, ...unit.dependencies].filter(({ span }) => spanKey(span) === spanKey(neededAt));
  return anyOf(facts.map(({ guard }) => guard));
}

/** The build dependencies that the file itself declares. */
export function declarations({ unit, file }: Site): Dependency[] {
  return unit.dependencies.filter(
    ({ span, implicit, phase }) => span.file === file.path && !implicit && phase === "build",
  );
}

/**
 * The declarations after which a new one can go, since they hold wherever it is needed. ROCm's come first and, so that
 * a sorted list stays sorted, the last one that precedes the name.
 */
export function neighbours(site: Site, need: Need, suits: (each: Dependency) => boolean = () => true): Dependency[] {
  const guard = guardOfNeed(site, need);
  const rank = ({ components, name }: Dependency) => Number(components.length === 0) * 2 + Number(name > need.name);
  return declarations(site)
    .filter((each) => implies(guard, each.guard) && suits(each))
    .reverse()
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, mostNeighbours);
}

/** Adds an item after another: on a line of its own where that one has one, else beside it. */
export function itemAfter(file: SourceFile, item: Range, text: string, separator = ""): Edit {
  const lead = file.text.slice(lineStart(file.text, item.start), item.start);
  const rest = file.text.slice(item.end, lineEnd(file.text, item.end));
  const tail = rest.slice(rest.startsWith(separator) ? separator.length : 0);
  const endsLine = /^\s*([#;].*)?$/.test(tail);
  const standsAlone =
    lead.trim() === "" ? endsLine || /^\s*[)\]"']+;?$/.test(tail) : endsLine && /([([]|\(\w+)\s*$/.test(lead);
  if (!standsAlone) return insertion(file, item.end, `${separator} ${text}`);
  const line = `\n${lead.replace(/\S/g, " ")}${text}`;
  // A comment stays with the item that it follows.
  if (endsLine && rest.startsWith(separator)) return insertion(file, item.end + rest.length, line + separator);
  return insertion(file, item.end, separator + line);
}
