import type { Renderer } from "../../../editing/editing";
import { indentAt, insertion, lineEnd, lineStart, replacement, type Range } from "../../../editing/edits";
import type { SourceFile } from "../../../languages/source";
import type { Unit } from "../../../model/model";
import { spanKey, type Span } from "../../../values/span";
import { blocksAround, statementAt, statementsOf, type Statement } from "./text";

const movable = /^(set|list|string|message|option|(else|end)?if|else)$/;
/** Commands that touch only the variables that they name, and CMake's own. */
const transparent =
  /^(find_\w+|target_\w+|set_\w+|add_(executable|library|compile_\w+|definitions)|(include|link)_\w+|unset)$/;
/** Variables that commands read without naming them. */
const readUnnamed = /^(CMAKE|BUILD|HIP|ROCM)_|_(DIR|ROOT|PATH)$/i;

/** The whole lines of a range with the comments right above it, or nothing where it shares a line. */
function linesOf({ text }: SourceFile, { start, end }: Range): Range | undefined {
  let from = lineStart(text, start);
  if (text.slice(from, start).trim() !== "" || !/^\s*(#.*)?$/.test(text.slice(end, lineEnd(text, end))))
    return undefined;
  while (from > 0 && /^\s*#(?!.*\]=*\])/.test(text.slice(lineStart(text, from - 1), from)))
    from = lineStart(text, from - 1);
  return { start: from, end: lineEnd(text, end) };
}

function readBy({ name, args }: Statement): string[] {
  const names = args.flatMap(({ text }) => text.match(name.endsWith("if") ? /\w+/g : /(?<=\$\w*\{)\w+/g) ?? []);
  return names.filter((each) => !/^(NOT|AND|OR|DEFINED|\w*EQUAL)$/.test(each));
}

/** The arguments that may name a variable to write. In `list` and `string` their place depends on the operation. */
function writtenBy({ name, args }: Statement): string[] {
  const words = args.map(({ text }) => text.replaceAll('"', ""));
  if (name === "set" || name === "option") return words.slice(0, 1);
  if (name !== "list" && name !== "string") return [];
  return /^(APPEND|PREPEND|REMOVE_\w+)$/.test(words[0] ?? "")
    ? words.slice(1, 2)
    : words.slice(1).filter((word) => /^\w+$/.test(word));
}

/** Whether the two stretches share no variable, so that their order does not matter. `own` is the one to set in time. */
function areIndependent(moved: Statement[], passed: Statement[], own: string): boolean {
  const mentioned = new Set(
    passed
      .filter(({ name }) => name !== "message")
      .flatMap(({ args }) => args.flatMap(({ text }) => text.match(/\w+/g) ?? [])),
  );
  const packages = passed.flatMap(({ name, args }) => (name === "find_package" ? (args[0]?.text ?? []) : []));
  const runsOtherCode = passed.some(({ name }) => !movable.test(name) && !transparent.test(name));
  const isResult = (name: string) =>
    ["hip", ...packages].some((each) => name.toLowerCase().startsWith(`${each.toLowerCase()}_`));
  const isShared = (name: string) => mentioned.has(name) || (name !== own && (runsOtherCode || isResult(name)));
  const written = moved.flatMap(writtenBy);
  return (
    ![...moved.flatMap(readBy), ...written].some(isShared) &&
    written.every((name) => /^\w+$/.test(name) && !readUnnamed.test(name))
  );
}

/** The variable that is set at `place`, unless something sets it since `above` too, as an included file may. */
function setOnlyAt({ settings, dependencies }: Unit, place: Span, above: Span): string | undefined {
  const setting = settings.find(({ span }) => spanKey(span) === spanKey(place));
  const search = dependencies.find(({ span }) => spanKey(span) === spanKey(above));
  if (!setting || !search) return undefined;
  const isElsewhere = ({ file, start }: Span) => file !== place.file || start < above.start;
  const isOverwritten = settings.some(
    ({ name, order, span }) =>
      name === setting.name && search.order < order && order < setting.order && isElsewhere(span),
  );
  return isOverwritten ? undefined : setting.name;
}

export const moveAbove: Renderer<"move-above"> = function* ({ file, unit }, { statement: setting, above }) {
  const [statement, search] = [statementAt(file, setting.start), statementAt(file, above.start)];
  if (above.file !== setting.file || !statement || !search || statement.start < search.end) return;
  // Inside a block that it was not in, the setting would hold for fewer builds.
  if (blocksAround(file, search.start).some((block) => (block.at(-1)?.end ?? 0) <= statement.start)) return;
  // A setting under a condition of its own takes that along.
  const moved = blocksAround(file, statement.start).find(([first]) => first && first.start > search.start) ?? [
    statement,
  ];
  const range = { start: moved[0]?.start ?? 0, end: moved.at(-1)?.end ?? 0 };
  const passed = statementsOf(file).filter(({ start }) => search.start <= start && start < range.start);
  const own = setOnlyAt(unit, setting, above);
  if (!own || !moved.every(({ name }) => movable.test(name)) || !areIndependent(moved, passed, own)) return;

  const [lines, target] = [linesOf(file, range), linesOf(file, search)];
  if (!lines || !target) return;
  const [oldIndent, newIndent] = [indentAt(file.text, range.start), indentAt(file.text, search.start)];
  const text = file.text.slice(lines.start, lines.end).replace(new RegExp(`^${oldIndent}(?=.)`, "gm"), newIndent);
  yield [insertion(file, target.start, `${text}\n`), replacement(file, { start: lines.start - 1, end: lines.end }, "")];
};
