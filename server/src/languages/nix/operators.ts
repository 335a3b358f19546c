import { not, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { concat } from "../../values/text";
import { equal } from "../functional/comparisons";
import { append } from "../functional/lists";
import { boolean, number, text, textOf, unknown, where, type Value } from "../functional/values";
import { Attributes, nothing, updated } from "./attributes";
import type { Nix } from "./interpreter";

const arithmetic: Record<string, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export function same(nix: Nix, a: Value, b: Value): Guard {
  if (a !== nothing && b !== nothing) return equal(nix, a, b);
  return where(a === nothing ? b : a, (form) => {
    if (form.kind === "unknown") return not(nix.holds(form));
    return form instanceof Attributes ? false : form === nothing;
  });
}

/** `right` is evaluated only if it is needed. */
export function operate(nix: Nix, operator: string, left: Value, right: () => Value, site: Span): Value {
  const truthOfRight = () => boolean(nix.truth(right()));
  switch (operator) {
    case "&&":
      return nix.branch(nix.truth(left), truthOfRight, () => boolean(false));
    case "||":
      return nix.branch(nix.truth(left), () => boolean(true), truthOfRight);
    case "->":
      return nix.branch(nix.truth(left), truthOfRight, () => boolean(true));
    case "==":
      return boolean(same(nix, left, right()));
    case "!=":
      return boolean(not(same(nix, left, right())));
    case "++":
      return append(left, right());
    case "//":
      return updated(left, right());
  }
  const other = right();
  if (left.kind === "number" && other.kind === "number") {
    const result = arithmetic[operator]?.(left.number, other.number);
    return result === undefined ? unknown() : typeof result === "number" ? number(result) : boolean(result);
  }
  if (/^[<>]/.test(operator)) nix.orderedAsStrings(left, other, site);
  const isNumeric = left.kind === "number" || other.kind === "number";
  return operator === "+" && !isNumeric ? text(concat(textOf(left), textOf(other))) : unknown();
}
