import { isRealTarget, recordGpus, recordPossibleGpus, recordVariable } from "../../model/gpuLists";
import { namesRocmVersion, recordReleaseVariable } from "../../model/versions";
import type { Span } from "../../values/span";
import { concatAll, either, empty, literal, somePiece, type Piece, type Text } from "../../values/text";
import { spanIn, type SourceFile } from "../source";
import type { Expression, Node, Range } from "./parser/nodes";
import type { Python } from "./python";
import { item, stringOf, type Item, type Value } from "./values";

const separator = literal(";");
// Every assignment is looked at, and no list of targets is made of this many pieces.
const mostPieces = 100;

function namesTarget(piece: Piece): boolean {
  return piece.kind === "literal" && /gfx/i.test(piece.text);
}

function mayBeTargets({ value }: Item): boolean {
  const isChosen = (piece: Piece) => piece.kind === "symbol" && piece.meaning.is === "targets";
  return value.kind === "text" && somePiece(value.text, (piece) => namesTarget(piece) || isChosen(piece));
}

export function mayCarryTargets(value: Value): boolean {
  return elementsOf(value).some(mayBeTargets);
}

/** The elements as one list, if any of them may be a target. */
function listText(items: readonly Item[]): Text | undefined {
  if (items.length > mostPieces || !items.some(mayBeTargets)) return undefined;
  const texts = items.map(({ guard, value }) => (value.kind === "text" ? either(guard, value.text, empty) : empty));
  return concatAll(texts.flatMap((each, index) => (index ? [separator, each] : [each])));
}

function keysOf(value: Value): Item[] {
  return value.kind === "dict" ? [...value.entries.values()].map(({ key, guard }) => ({ value: key, guard })) : [];
}

function elementsOf(value: Value): readonly Item[] {
  return value.kind === "sequence" ? value.items : value.kind === "dict" ? keysOf(value) : [item(value)];
}

function carried(value: Value): Text | undefined {
  return value.kind === "text" && value.text.length > mostPieces ? undefined : listText(elementsOf(value));
}

/** A collection that is written out: its elements, its keys and each column of a table may be targets. */
export function noteCollection(python: Python, value: Value, span: Span, name = "a list"): void {
  const items = value.kind === "dict" ? [...value.entries.values()] : value.kind === "sequence" ? value.items : [];
  if (value.kind === "sequence" && !items.some((each) => each.value.kind === "sequence" || mayBeTargets(each))) return;
  const columns: Item[][] = [];
  for (const { value: row } of items) {
    if (row.kind === "sequence") row.items.forEach((cell, index) => (columns[index] ??= []).push(cell));
  }
  for (const candidates of [items, keysOf(value), ...columns]) {
    const list = listText(candidates);
    if (list) recordPossibleGpus(python.recorder, name, list, { span });
  }
}

/** A name being given a value by an assignment. */
export function noteAssignment(python: Python, name: string, value: Value, span: Span): void {
  if (value.kind === "text" && namesRocmVersion(name.replace(/^local_/, "")) && python.running.length === 0) {
    recordReleaseVariable(python.recorder, name, value.text, { span });
  }
  const list = carried(value);
  if (!list) return;
  if (somePiece(list, namesTarget)) recordPossibleGpus(python.recorder, name, list, { span });
  recordVariable(python.recorder, name, list, { span });
}

/** Where the name stands, without what it is an attribute of. */
export function nameRange({ name, end }: Node<"name" | "attribute">): Range {
  return { start: end - name.length, end };
}

/** A reference to a name. One in a loop is noted in the first round only. */
export function noteReference(python: Python, node: Node<"name" | "attribute">, value: Value, file: SourceFile): void {
  if (python.referenced.has(node)) return;
  python.referenced.add(node);
  const list = carried(value);
  if (list) recordVariable(python.recorder, node.name, list, { span: spanIn(file, nameRange(node)) });
}

/** A test for equality. What is written beside a real target is meant as one too. */
export function noteEquality(python: Python, sides: Value[], node: Expression, file: SourceFile): void {
  if (python.referenced.has(node) || !sides.some((side) => isRealTarget(stringOf(side) ?? ""))) return;
  python.referenced.add(node);
  const list = listText(sides.map((side) => item(side)));
  if (list) recordGpus(python.recorder, list, { role: "compared", consumer: "a test" }, { span: spanIn(file, node) });
}
