import type { Word } from "../../model/commandLine";
import { recordPossibleGpus, recordVariable } from "../../model/gpuLists";
import type { Place } from "../../model/recorder";
import { namesRocmVersion, recordReleaseVariable } from "../../model/versions";
import { always } from "../../values/guard";
import { join } from "../../values/lists";
import type { Span } from "../../values/span";
import { asString, exactSpanOf, outline, slice, spanOf } from "../../values/strings";
import { concat, empty, literal, somePiece, unknown, type Piece, type Text } from "../../values/text";
import type { Shell } from "./shell";
import type { AssignmentSyntax, SimpleCommand } from "./syntax";
import { isSingle, itemsOf, scalar, textOf, unset, type Variable } from "./variables";

/** How an assignment is made. Without `local` it changes the nearest variable of its name. */
export interface Manner {
  local?: boolean;
  exported?: boolean;
  associative?: boolean;
}

interface Scalar extends Pick<Word, "value" | "splitBy"> {
  name: string;
  nameSpan?: Span;
  append?: boolean;
}

// These come from the environment, so they stay exported.
const usuallyExported = /^(PATH|CC|CXX|(C|CXX|CPP|LD|HIP)FLAGS)$/;

const piecesOfContext = 32;

export function assign(shell: Shell, syntax: AssignmentSyntax, manner: Manner, outer: Place): void {
  const { name, nameSpan, value, index } = syntax;
  const place = { span: syntax.span ?? outer.span };
  if (!Array.isArray(value) && !index) {
    return assignScalar(shell, { ...syntax, ...shell.expander.whole(value.parts) }, manner, place);
  }
  const items = Array.isArray(value) ? value : [{ key: index, word: value }];
  const before = syntax.append || index ? shell.scopes.own(name) : undefined;
  const current = shell.scopes.own(name);
  const associative = manner.associative || (current?.kind === "array" && current.keys !== undefined);
  let variable: Variable = { kind: "array", items: before ? itemsOf(before) : [], keys: associative ? [] : undefined };
  if (before?.kind === "array") variable = before;
  const added: Word[] = [];
  for (const { key, word } of items) {
    const words = key ? [shell.expander.whole(word.parts)] : shell.expander.words([word], true);
    for (const each of words) added.push(each);
    if (!key) continue;
    const where = associative ? asString(shell.expander.whole(key.parts).value) : shell.expander.number(key.parts);
    variable = withItem(variable, index && syntax.append ? undefined : where, words[0]?.value ?? empty);
  }
  if (items.every(({ key }) => !key))
    variable = { ...variable, kind: "array", items: [...itemsOf(variable), ...added] };
  else if (items.some(({ key }) => !key)) variable = scalar(unknown());
  shell.reading.budget.step(undefined, itemsOf(variable).length / 16);
  store(shell, name, variable, manner);
  const listed = join(added, literal(";"));
  recordPossibleGpus(shell.recorder, name, listed, place);
  for (const { value, splitBy } of added) if (splitBy) recordPossibleGpus(shell.recorder, name, value, place, splitBy);
  if (nameSpan) recordVariable(shell.recorder, name, join(itemsOf(variable), literal(" ")), { span: nameSpan });
}

/** An array with one item replaced or added. One with gaps is unknown. */
function withItem(variable: Variable, where: string | number | undefined, value: Text): Variable {
  if (variable.kind === "scalar" || where === undefined) return scalar(unknown());
  const { items, keys } = variable;
  const allKeys = keys && typeof where === "string" && !keys.includes(where) ? [...keys, where] : keys;
  const position = typeof where === "string" ? (allKeys?.indexOf(where) ?? -1) : where;
  if (position < 0 || position > items.length || (!keys && !items.every(isSingle))) return scalar(unknown());
  return { kind: "array", items: items.toSpliced(position, 1, always(value)), keys: allKeys };
}

export function assignScalar(shell: Shell, assignment: Scalar, manner: Manner, place: Place): void {
  const { recorder, scopes, exported } = shell;
  const { name, nameSpan, value, append, splitBy } = assignment;
  const current = scopes.own(name);
  // Only a name in capitals is expected to come from the environment.
  const before = append && (current || name === name.toUpperCase()) ? shell.get(name) : empty;
  const whole = concat(before, value);
  shell.reading.budget.step(undefined, whole.length / 8);
  const isArray = current?.kind === "array" && !manner.local;
  store(shell, name, isArray ? withItem(current, 0, whole) : scalar(whole), manner);

  if (manner.exported || exported.has(name) || usuallyExported.test(name)) {
    // What the variable held has been recorded already.
    const isExtended = !append && current?.kind === "scalar" && /FLAGS|PATH$/.test(name);
    const old = isExtended ? piecesOf(current.text) : new Set<Piece>();
    const now = piecesOf(value);
    const isReplaced = isExtended ? [...old].some((piece) => !now.has(piece)) : !append;
    if (isReplaced) shell.environment.withdraw(name);
    const added = isReplaced ? value : value.filter((piece) => somePiece([piece], (each) => !old.has(each)));
    shell.environment.add({ name, nameSpan, value: added, splitBy }, place);
  } else recordPossibleGpus(recorder, name, withoutOldStart(value, current), place, splitBy);
  if (namesRocmVersion(name)) recordReleaseVariable(recorder, name, whole, place);
  if (nameSpan) recordVariable(recorder, name, whole, { span: nameSpan });
}

/** The pieces of a text, in whichever option they stand. */
function piecesOf(text: Text, into = new Set<Piece>()): Set<Piece> {
  for (const piece of text) {
    if (piece.kind === "choice") for (const { value } of piece.options) piecesOf(value, into);
    else into.add(piece);
  }
  return into;
}

/** A list that grows piece by piece is not recorded whole each time: its end is enough to tell what it is. */
function withoutOldStart(value: Text, old: Variable | undefined): Text {
  const start = value.length - piecesOfContext;
  const isOld = start > 0 && old?.kind === "scalar" && old.text[start] === value[start];
  return isOld ? concat(unknown(), value.slice(start)) : value;
}

function store({ scopes }: Shell, name: string, variable: Variable, { local }: Manner): void {
  if (local) scopes.setLocal(name, variable);
  else scopes.set(name, variable);
}

/** An argument of the form `name=value`, as `env` and `export` take. */
export function assignmentIn({ value, splitBy }: Word): Scalar | undefined {
  const [whole, name, plus] = /^([A-Za-z_]\w*)(\+?)=/.exec(outline(value)) ?? [];
  if (!whole || !name) return undefined;
  const nameSpan = exactSpanOf(slice(value, 0, name.length));
  return { name, nameSpan, value: slice(value, whole.length), append: plus === "+", splitBy };
}

/** `declare`, `local`, `export` and their like. */
export function declare(shell: Shell, { words, assignments }: SimpleCommand, place: Place): void {
  const { scopes, reading } = shell;
  const command = words[0]?.raw;
  const operands = shell.expander.words(words.slice(1));
  const options = operands.map(({ value }) => /^-\w+$/.exec(outline(value))?.[0] ?? "").join("");
  if (/[fFp]/.test(options)) return;
  const manner: Manner = {
    local: command !== "export" && command !== "readonly" && !options.includes("g"),
    exported: command === "export" ? !options.includes("n") : options.includes("x"),
    associative: options.includes("A"),
  };
  for (const word of operands) {
    const assignment = assignmentIn(word);
    const name = assignment?.name ?? outline(word.value);
    if (!/^\w+$/.test(name)) continue;
    const here = { span: spanOf(word.value) ?? place.span };
    reading.flow.when(word.guard, () => {
      if (assignment) return assignScalar(shell, assignment, manner, here);
      if (manner.associative) return store(shell, name, { kind: "array", items: [], keys: [] }, manner);
      if (manner.local && !scopes.isLocal(name) && shell.inFunction) scopes.setLocal(name, unset);
      const value = textOf(scopes.get(name));
      if (manner.exported) shell.environment.add({ name, nameSpan: exactSpanOf(word.value), value }, here);
    });
    if (manner.exported) shell.exported.add(name);
  }
  for (const assignment of assignments) {
    assign(shell, assignment, manner, place);
    if (manner.exported) shell.exported.add(assignment.name);
    // Integers, references and changes of case are not followed.
    if (command !== "export" && /[inlu]/.test(options)) store(shell, assignment.name, scalar(unknown()), manner);
  }
}
