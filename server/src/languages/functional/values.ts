import { always, and, eitherGuard, not, type Guard, type Guarded } from "../../values/guard";
import { limits } from "../../values/limits";
import type { Span } from "../../values/span";
import { asString } from "../../values/strings";
import { either, literal, unknown as unknownText, type Piece, type Text } from "../../values/text";

/** A value of a functional language. Scheme and Nix add their own as subclasses of `Thing`. */
export type Value =
  | { kind: "text"; text: Text }
  | { kind: "boolean"; guard: Guard }
  | { kind: "number"; number: number }
  | { kind: "choice"; condition: Guard; yes: Value; no: Value; size: number }
  | ListValue
  | Unknown
  | Thing;

export interface ListValue {
  kind: "list";
  items: readonly Item[];
  /** Set where the list was written out. */
  span?: Span;
}

/** An element that is there where its guard holds. With `many`, it stands for any number of elements like it. */
export interface Item extends Guarded<Value> {
  many?: boolean;
}

export interface Unknown {
  kind: "unknown";
  /** The variable or attribute path that it came from. */
  name?: string;
  /** "outside": defined where we cannot see. "parameter": chosen by a caller. */
  origin?: "outside" | "parameter";
  /** Set where the file has a default for the case that it does not exist. */
  optional?: boolean;
  span?: Span;
}

export abstract class Thing {
  readonly kind = "thing";

  /** What it becomes inside a string. */
  toText(): Text {
    return standIn(this);
  }

  /** Undefined where that cannot be told. */
  equals(other: Thing): boolean | undefined {
    return this === other || undefined;
  }
}

export class Procedure extends Thing {
  constructor(readonly call: (args: readonly Item[], site: Span) => Value) {
    super();
  }
}

export const unknown = (span?: Span): Unknown => ({ kind: "unknown", span });
export const text = (text: Text): Value => ({ kind: "text", text });
export const string = (characters: string): Value => text(literal(characters));
export const boolean = (guard: Guard): Value => ({ kind: "boolean", guard });
export const number = (number: number): Value => ({ kind: "number", number });
export const list = (items: readonly Item[]): ListValue => ({ kind: "list", items });
export const listOf = (values: readonly Value[]): ListValue => list(values.map(always));

const standsFor = new WeakMap<Piece, Value>();

function standIn(value: Unknown | Thing): Text {
  const pieces = unknownText(value.kind === "unknown" ? value.span : undefined);
  for (const piece of pieces) standsFor.set(piece, value);
  return pieces;
}

/** The value, such as a package, whose place in a string an unknown piece holds. */
export function valueBehind(piece: Piece): Value | undefined {
  return standsFor.get(piece);
}

export function eitherValue(condition: Guard, yes: Value, no: Value): Value {
  if (condition === true || yes === no) return yes;
  if (condition === false) return no;
  if (yes.kind === "text" && no.kind === "text") return text(either(condition, yes.text, no.text));
  if (yes.kind === "boolean" && no.kind === "boolean") return boolean(eitherGuard(condition, yes.guard, no.guard));
  const size = (yes.kind === "choice" ? yes.size : 1) + (no.kind === "choice" ? no.size : 1);
  return size > limits.alternatives ? unknown() : { kind: "choice", condition, yes, no, size };
}

/** One of several values, whose guards exclude each other and leave nothing out. */
export function oneOf(options: readonly Guarded<Value>[]): Value {
  const last = options.at(-1)?.value ?? unknown();
  return options.slice(0, -1).reduceRight((rest, { guard, value }) => eitherValue(guard, value, rest), last);
}

/** Every form that a value can take. */
export function optionsOf(value: Value, guard: Guard = true): Guarded<Value>[] {
  if (guard === false) return [];
  if (value.kind !== "choice") return [{ guard, value }];
  return [
    ...optionsOf(value.yes, and(guard, value.condition)),
    ...optionsOf(value.no, and(guard, not(value.condition))),
  ];
}

/** The guard under which a test of a value's forms holds. */
export function where(value: Value, test: (form: Value) => Guard): Guard {
  if (value.kind !== "choice") return test(value);
  return eitherGuard(value.condition, where(value.yes, test), where(value.no, test));
}

export function textOf(value: Value | undefined): Text {
  switch (value?.kind) {
    case "text":
      return value.text;
    case "number":
      return literal(String(value.number));
    case "choice":
      return either(value.condition, textOf(value.yes), textOf(value.no));
    case "thing":
      return value.toText();
    case "unknown":
      return standIn(value);
    default:
      return unknownText();
  }
}

/** The characters of a string that is wholly known. */
export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === "text" ? asString(value.text) : undefined;
}
