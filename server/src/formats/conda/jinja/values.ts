import { isFilled, matching } from "../../../languages/shell/conditions";
import { exactly } from "../../../languages/shell/patterns";
import type { Budget } from "../../../values/budget";
import { eitherGuard, isExact, type Guard } from "../../../values/guard";
import { asString, guardWhere, meaningOf } from "../../../values/strings";
import { either, literal, unknown, type Text } from "../../../values/text";

/** What a Jinja expression gives. What is unknown is text with a symbol in it. */
export type Value =
  | { kind: "text"; text: Text; isNumber?: boolean }
  | { kind: "truth"; guard: Guard }
  | { kind: "list"; items: Value[] }
  | { kind: "none" }
  | { kind: "function"; call(positional: Value[], named: Map<string, Value>): Value };

export const text = (content: Text): Value => ({ kind: "text", text: content });
export const truth = (guard: Guard): Value => ({ kind: "truth", guard });
export const number = (count: number): Value => ({ kind: "text", text: literal(String(count)), isNumber: true });
export const unknownValue = text(unknown());

export function textOf(value: Value | undefined): Text {
  if (value?.kind === "text") return value.text;
  const isKnown = value?.kind === "truth" && isExact(value.guard);
  return isKnown ? either(value.guard, literal("True"), literal("False")) : unknown();
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === "text" ? asString(value.text) : undefined;
}

export function numberOf(value: Value | undefined): number | undefined {
  const digits = value?.kind === "text" && value.isNumber ? asString(value.text) : undefined;
  return digits === undefined ? undefined : Number(digits);
}

export function truthOf(value: Value): Guard {
  if (value.kind === "truth") return value.guard;
  if (value.kind === "list") return value.items.length > 0;
  if (value.kind !== "text") return value.kind === "function";
  if (!value.isNumber) return isFilled(value.text);
  return guardWhere(value.text, (form) => (meaningOf(form) ? "unknown" : Number(asString(form)) !== 0));
}

export function eitherValue(condition: Guard, yes: Value, no: Value): Value {
  if (typeof condition === "boolean") return condition ? yes : no;
  if (!isExact(condition)) return unknownValue;
  if (yes.kind === "truth" && no.kind === "truth") return truth(eitherGuard(condition, yes.guard, no.guard));
  if (yes.kind !== "text" || no.kind !== "text") return unknownValue;
  return { kind: "text", text: either(condition, yes.text, no.text), isNumber: yes.isNumber && no.isNumber };
}

export function equal(left: Value, right: Value, budget: Budget): Guard {
  // A variant that is switched off holds the word None, which is a string.
  if (left.kind === "none" || right.kind === "none") return left.kind === right.kind;
  if (left.kind !== "text" || right.kind !== "text") return "unknown";
  const [subject, known] = stringOf(right) === undefined ? [right.text, stringOf(left)] : [left.text, stringOf(right)];
  return known === undefined ? "unknown" : matching(subject, exactly(known), budget);
}
