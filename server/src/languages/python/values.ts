import type { Comparison } from "../../values/conditions";
import type { Variables } from "../../values/flow";
import { and, eitherGuard, not, type Guard } from "../../values/guard";
import { LimitExceeded, limits } from "../../values/limits";
import type { Span } from "../../values/span";
import { asString } from "../../values/strings";
import { either, literal, type Text } from "../../values/text";
import type { SourceFile } from "../source";
import type { Node, Parameter } from "./parser/nodes";

export type Value = Single | Either;

export type Single =
  | { kind: "text"; text: Text }
  | { kind: "integer"; value: number; span?: Span }
  | { kind: "boolean"; guard: Guard }
  | { kind: "none" }
  | Sequence
  | Dict
  | PythonFunction
  | PythonClass
  | HostObject
  | Unknown;

/** Values of different kinds that two branches left. Texts and booleans hold their alternatives themselves. */
export interface Either {
  kind: "either";
  condition: Guard;
  yes: Value;
  no: Value;
  size: number;
}

export interface Unknown {
  kind: "unknown";
  /** How it was reached, such as "os.path.join". */
  name?: string;
  /** Kept, so that testing it twice gives one answer. */
  truth?: Guard;
}

/** An element that is there where its guard holds. So a list is changed in place also inside a branch. */
export interface Item {
  value: Value;
  guard: Guard;
  span?: Span;
  /** It stands for any number of elements like it. */
  many?: boolean;
}

export interface Sequence {
  kind: "sequence";
  type: "list" | "tuple" | "set";
  items: Item[];
  /** Made by `+`, so that two branches' results may become one list. */
  joined?: boolean;
}

export interface Entry extends Item {
  key: Value;
}

export interface Dict {
  kind: "dict";
  /** By `constantKey`; an entry whose key is not wholly known is filed under that key itself. */
  entries: Map<string | Value, Entry>;
  /** Some key is not wholly known. */
  vague?: boolean;
}

export interface Scope {
  file: SourceFile;
  variables: Variables<Value>;
  parent?: Scope;
  /** Set for a class body, whose names the functions in it do not see. */
  defines?: PythonClass;
  /** Set for a function's body. */
  call?: { callee: PythonFunction; result: Variables<Value> };
  /** The names that `global` or `nonlocal` hands to an outer scope. */
  outer?: Map<string, Scope>;
}

export interface PythonFunction {
  kind: "function";
  node: Node<"def" | "lambda">;
  scope: Scope;
  defaults: Map<Parameter, Value>;
  style?: "property" | "staticmethod" | "classmethod";
  /** What it is bound to. */
  self?: Value;
  /** Set by a host's decorator: where this definition is the one that runs, and what runs elsewhere. */
  overload?: { applies(): Guard; otherwise?: Value };
}

export interface PythonClass {
  kind: "class";
  name: string;
  span: Span;
  bases: Item[];
  members: Variables<Value>;
}

/** An object whose behaviour is written here or by a format. What it leaves out is unknown. */
export interface HostObject {
  kind: "host";
  /** What `str` gives. */
  text?: Text;
  /** What iterating gives. */
  items?: Item[];
  attribute?(name: string, span: Span): Value | undefined;
  setAttribute?(name: string, value: Value): void;
  item?(key: Value, span: Span): Value | undefined;
  setItem?(key: Value, value: Value, span: Span): void;
  contains?(element: Value, span: Span): Guard;
  compare?(comparison: Comparison, other: Single, span: Span): Guard | undefined;
  call?(call: Call): Value | undefined;
  /** Runs the body of a `with` statement. */
  around?(body: () => void): void;
  /** `previous` is what the function's name stood for before. */
  decorate?(definition: PythonFunction, previous: Value | undefined): Value;
}

export interface Call {
  args: Item[];
  keywords: Map<string, Value>;
  /** Some keywords come from a `**` that is not known. */
  open?: boolean;
  span: Span;
}

export const none: Single = { kind: "none" };

export function unknownValue(name?: string): Unknown {
  return { kind: "unknown", name };
}

export function text(value: Text | string): Single {
  return { kind: "text", text: typeof value === "string" ? literal(value) : value };
}

export function integer(value: number, span?: Span): Single {
  return Number.isSafeInteger(value) ? { kind: "integer", value: value + 0, span } : unknownValue();
}

export function boolean(guard: Guard): Single {
  return { kind: "boolean", guard };
}

export function item(value: Value, span?: Span): Item {
  return { value, guard: true, span };
}

/** Any number of unknown elements. */
export function unknownItems(guard: Guard = true): Item {
  return { value: unknownValue(), guard, many: true };
}

export function sequence(type: Sequence["type"], items: Item[]): Sequence {
  // An element costs far more memory than a character.
  if (items.length * 10 > limits.valueSize) throw new LimitExceeded("valueSize");
  return { kind: "sequence", type, items };
}

export function tupleOf(...values: Value[]): Sequence {
  return sequence(
    "tuple",
    values.map((value) => item(value)),
  );
}

export function callable(call: HostObject["call"]): HostObject {
  return { kind: "host", call };
}

export function isCertain({ guard, many }: Item): boolean {
  return guard === true && !many;
}

export function onlyWhere<T extends Item>(guard: Guard, items: readonly T[]): T[] {
  return items.map((each) => (guard === true ? each : { ...each, guard: and(guard, each.guard) }));
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === "text" ? asString(value.text) : undefined;
}

export function numberOf(value: Value | undefined): number | undefined {
  if (value?.kind === "boolean" && typeof value.guard === "boolean") return Number(value.guard);
  return value?.kind === "integer" ? value.value : undefined;
}

/** The same for equal values that are wholly known and can be keys. */
export function constantKey(value: Value): string | undefined {
  if (value.kind === "none") return "None";
  if (value.kind !== "sequence") return stringOf(value)?.replace(/^/, "'") ?? numberOf(value)?.toString();
  const isFlat =
    value.type === "tuple" && value.items.every((each) => isCertain(each) && each.value.kind !== "sequence");
  const keys = isFlat ? value.items.map((each) => constantKey(each.value)) : [undefined];
  return keys.includes(undefined) ? undefined : JSON.stringify(keys);
}

/** An argument by position or by name; undefined where it is not given. */
export function argument({ args, keywords }: Call, position: number, name?: string): Value | undefined {
  const named = name === undefined ? undefined : keywords.get(name);
  if (named) return named;
  return args.every((each, index) => index > position || isCertain(each)) ? args[position]?.value : unknownValue();
}

/** `yes` where the condition holds, else `no`. */
export function pick(condition: Guard, yes: Value, no: Value): Value {
  if (condition === true || yes === no) return yes;
  if (condition === false) return no;
  if (yes.kind === "text" && no.kind === "text") return text(either(condition, yes.text, no.text));
  if (yes.kind === "boolean" && no.kind === "boolean") return boolean(eitherGuard(condition, yes.guard, no.guard));
  if (yes.kind === "unknown" && no.kind === "unknown") return unknownValue();
  if (yes.kind === "sequence" && no.kind === "sequence" && yes.type === no.type && (yes.joined || no.joined)) {
    let shared = 0;
    while (shared < yes.items.length && yes.items[shared] === no.items[shared]) shared++;
    const items = [
      ...yes.items.slice(0, shared),
      ...onlyWhere(condition, yes.items.slice(shared)),
      ...onlyWhere(not(condition), no.items.slice(shared)),
    ];
    return { ...sequence(yes.type, items), joined: true };
  }
  const size = (yes.kind === "either" ? yes.size : 1) + (no.kind === "either" ? no.size : 1);
  return size > limits.alternatives ? unknownValue() : { kind: "either", condition, yes, no, size };
}

/** Looks a name up in a table, and not in what every JavaScript object inherits. */
export function own<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
