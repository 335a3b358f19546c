import { componentOfTarget } from "../../../catalog/components";
import type { Need, Renderer, Renderings, Site } from "../../../editing/editing";
import {
  indentAt,
  insertion,
  lineAbove,
  lineBelow,
  lineEnd,
  lineStart,
  replacement,
  type Edit,
  type Range,
} from "../../../editing/edits";
import { declarations, guardOfNeed, itemAfter } from "../../../editing/fixes/neighbours";
import type { SourceFile } from "../../../languages/source";
import { implies, type Guard } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { commandLike, statementAt, statementsOf, type Statement } from "./text";

const scopes = ["PRIVATE", "PUBLIC", "INTERFACE"];

/** For each block around an offset, outermost first, its statements from the opening one to the closing one. */
function blocksAround(file: SourceFile, offset: number): Statement[][] {
  const statements = statementsOf(file);
  const [open, blocks]: [number[], Statement[][]] = [[], []];
  statements.forEach(({ name, end }, index) => {
    const [, closes, kind] = /^(end)?(if|foreach|while|function|macro|block)$/.exec(name) ?? [];
    if (kind && !closes) open.push(index);
    const first = closes ? open.pop() : undefined;
    if (first !== undefined && (statements[first]?.start ?? 0) <= offset && offset < end) {
      blocks.unshift(statements.slice(first, index + 1));
    }
  });
  return blocks;
}

/** The ways to find a package before `use`: after another search whose results reach it, or right above it. */
function* findings(site: Site, name: string, use: Statement, guard: Guard): Iterable<Edit> {
  const { file } = site;
  const reachesUse = (offset: number) =>
    blocksAround(file, offset).every((block) => use.start < (block.at(-1)?.end ?? 0));
  const earlier = declarations(site).filter(
    (each) => each.span.end <= use.start && implies(guard, each.guard) && reachesUse(each.span.start),
  );
  const neighbour = earlier.findLast(({ components }) => components.length > 0) ?? earlier.at(-1);
  const search = neighbour && statementAt(file, neighbour.span.start);
  const isBare =
    neighbour?.components.length && neighbour.mode !== "module" && !search?.args.some(({ text }) => text === "CONFIG");
  // A package that is only asked about may be missing.
  const args = [name, ...(isBare ? [] : ["CONFIG"]), /^(else)?if$/.test(use.name) ? "QUIET" : "REQUIRED"];
  if (search?.name === "find_package") yield lineBelow(file, search, commandLike(file, search, "find_package", args));
  const first = (use.name === "elseif" && blocksAround(file, use.start).at(-1)?.[0]) || use;
  yield lineAbove(file, first.start, commandLike(file, use, "find_package", args));
}

export function* depend(site: Site, need: Need): Renderings {
  const use = statementAt(site.file, need.neededAt.start);
  if (use) for (const edit of findings(site, need.name, use, guardOfNeed(site, need))) yield [edit];
}

export const link: Renderer<"link"> = function* (site, { artifact: place, name, item }) {
  const { file, unit } = site;
  const artifact = unit.artifacts.find((each) => each.name === name);
  const creation = statementAt(file, place.start);
  // In a helper function or a loop, the statement makes other targets too.
  if (
    !artifact ||
    !creation ||
    unit.artifacts.filter(({ span }) => span.file === place.file && span.start === place.start).length > 1
  )
    return;
  const linkings = artifact.links.flatMap(({ span, guard }) => {
    const statement = span.file === file.path ? statementAt(file, span.start) : undefined;
    return statement?.name === "target_link_libraries" ? { ...statement, guard } : [];
  });
  const scopeOf = ({ args }: Statement) => args.findLast(({ text }) => scopes.includes(text))?.text;
  const shared = linkings.findLast(
    (each) =>
      implies(artifact.guard, each.guard) &&
      scopeOf(each) !== "INTERFACE" &&
      each.args[0]?.text === creation.args[0]?.text,
  );
  const last = shared?.args.at(-1);
  // CMake refuses a target that is linked both with and without a scope.
  const scope = linkings.every(scopeOf) ? ["PRIVATE"] : [];
  const command = commandLike(file, creation, "target_link_libraries", [
    creation.args[0]?.text ?? name,
    ...scope,
    item,
  ]);
  const linking = last ? itemAfter(file, last, item) : lineBelow(file, creation, command);
  const component = componentOfTarget(item);
  if (unit.dependencies.some(({ components }) => components.length > 0)) yield [linking];
  if (component?.cmakePackage)
    for (const find of findings(site, component.cmakePackage, creation, artifact.guard)) yield [find, linking];
};

export const linkOptions: Renderer<"link-options"> = function* ({ file }, { artifact, options }) {
  const creation = statementAt(file, artifact.start);
  const name = creation?.args[0]?.text;
  if (!name) return;
  yield [lineBelow(file, creation, commandLike(file, creation, "target_link_options", [name, "PRIVATE", ...options]))];
};

/** The whole lines of a range with the comments right above it, or nothing where it shares a line. */
function linesOf({ text }: SourceFile, { start, end }: Range): Range | undefined {
  let from = lineStart(text, start);
  if (text.slice(from, start).trim() !== "" || !/^\s*(#.*)?$/.test(text.slice(end, lineEnd(text, end))))
    return undefined;
  while (from > 0 && /^\s*#(?!.*\]=*\])/.test(text.slice(lineStart(text, from - 1), from)))
    from = lineStart(text, from - 1);
  return { start: from, end: lineEnd(text, end) };
}

export function* moveAbove(
  { file }: Site,
  { statement: setting, above }: { statement: Span; above: Span },
): Renderings {
  const [statement, search] = [statementAt(file, setting.start), statementAt(file, above.start)];
  if (above.file !== setting.file || !statement || !search || statement.start < search.end) return;
  // A setting under a condition of its own takes that along.
  const moved = blocksAround(file, statement.start).find(([first]) => first && first.start > search.start) ?? [
    statement,
  ];
  const range = { start: moved[0]?.start ?? 0, end: moved.at(-1)?.end ?? 0 };
  if (!moved.every(({ name }) => /^(set|list|string|message|option|(else|end)?if|else)$/.test(name))) return;

  const namesIn = (statements: Statement[]) =>
    new Set(statements.flatMap(({ args }) => args.flatMap(({ text }) => text.match(/\w+/g) ?? [])));
  const passed = statementsOf(file).filter(({ start }) => search.start <= start && start < range.start);
  const read = moved.flatMap(({ name, args }) =>
    args.flatMap(({ text }) => text.match(name.endsWith("if") ? /\w+/g : /(?<=\$\{)\w+/g) ?? []),
  );
  const own = statement.args[0]?.text;
  const [mentioned, found] = [namesIn(passed), new RegExp(`^(hip|${search.args[0]?.text.replace(/\W/g, ".")})_`, "i")];
  const mayChange = (name: string) =>
    mentioned.has(name) || found.test(name) || passed.some((each) => each.name === "include");
  if (read.some((name) => name !== own && !/^(NOT|AND|OR|DEFINED|\w*EQUAL)$/.test(name) && mayChange(name))) return;

  const [lines, target] = [linesOf(file, range), linesOf(file, search)];
  if (!lines || !target) return;
  const [oldIndent, newIndent] = [indentAt(file.text, range.start), indentAt(file.text, search.start)];
  const text = file.text.slice(lines.start, lines.end).replace(new RegExp(`^${oldIndent}(?=.)`, "gm"), newIndent);
  yield [insertion(file, target.start, `${text}\n`), replacement(file, { start: lines.start - 1, end: lines.end }, "")];
}

export const replaceOption: Renderer<"replace-option"> = function* ({ file }, { span, text }) {
  const word = statementAt(file, span.start)?.args.find(({ start, end }) => start <= span.start && span.end <= end);
  if (!word) return;
  const changed = file.text.slice(word.start, span.start) + text + file.text.slice(span.end, word.end);
  if (/^"[^"]*"$/.test(changed)) yield [replacement(file, word, changed)];
  else if (!/["[]/.test(changed)) yield [replacement(file, word, `"${changed}"`)];
};
