import { and, anyOf, eitherGuard, not, or, type Guard } from "../../values/guard";
import { join, nonEmpty } from "../../values/lists";
import type { Span } from "../../values/span";
import { asString, guardWhere, meaningOf, spanOf } from "../../values/strings";
import { concat, either, literal, somePiece, symbol, unknown, type Text } from "../../values/text";
import { joinedTargets } from "../joinedTargets";
import { itemsOf } from "./collections";
import type { Python } from "./python";
import { isCertain, type Item, type Sequence, type Value } from "./values";

/** Where a value counts as true. */
export function truthOf(python: Python, value: Value): Guard {
  switch (value.kind) {
    case "boolean":
      return value.guard;
    case "none":
      return false;
    case "integer":
      return value.value !== 0;
    case "text":
      if (!somePiece(value.text, (piece) => piece.kind === "symbol")) return nonEmpty(value.text);
      return guardWhere(value.text, (form) => {
        const isThere = form.some((piece) => piece.kind === "literal" || piece.meaning.is === "targets");
        return isThere || (form.length > 0 && python.flow.undecidable());
      });
    case "sequence":
    case "dict":
      return anyOf(itemsOf(python, value).map((each) => presenceOf(python, each)));
    case "either":
      return eitherGuard(value.condition, truthOf(python, value.yes), truthOf(python, value.no));
    case "unknown":
      return (value.truth ??= python.flow.undecidable());
    default:
      return true;
  }
}

/** Where an item stands for at least one element. */
export function presenceOf(python: Python, { guard, many, value }: Item): Guard {
  const holdsTargets =
    value.kind === "text" &&
    somePiece(value.text, (piece) => piece.kind === "symbol" && piece.meaning.is === "targets");
  return many && !holdsTargets ? and(guard, python.flow.undecidable()) : guard;
}

/** What `str` gives. Pieces that are made here get `span`. */
export function textOf(python: Python, value: Value, span?: Span): Text {
  switch (value.kind) {
    case "text":
      return value.text;
    case "integer":
      return literal(String(value.value), value.span ?? span);
    case "boolean":
      return either(value.guard, literal("True", span), literal("False", span));
    case "none":
      return literal("None", span);
    case "sequence":
      return python.budget.nested(() => displayed(python, value, span));
    case "either":
      return either(value.condition, textOf(python, value.yes, span), textOf(python, value.no, span));
    default:
      return (value.kind === "host" && value.text) || unknown(span);
  }
}

/** What `repr` gives, for text that needs no escapes. */
export function representationOf(python: Python, value: Value, span?: Span): Text {
  if (value.kind === "host" || value.kind === "either") return unknown(span);
  if (value.kind !== "text") return textOf(python, value, span);
  const isSimple = /^[ -&(-[\]-~]*$/.test(asString(value.text) ?? "'");
  return isSimple ? concat(literal("'", span), value.text, literal("'", span)) : unknown(span);
}

function displayed(python: Python, value: Sequence, span?: Span): Text {
  const items = itemsOf(python, value);
  if (chosenTargets(items)) return symbol({ is: "targets", tuple: true }, span);
  if (value.type === "set" || !items.every(isCertain)) return unknown(span);
  const shown = items.map((each) => ({ guard: true, value: representationOf(python, each.value, span) }));
  const [open, close] = value.type === "list" ? ["[", "]"] : ["(", items.length === 1 ? ",)" : ")"];
  return concat(literal(open, span), join(shown, literal(", ", span)), literal(close, span));
}

/** The text of the one item that stands for all of a list of targets chosen elsewhere. */
export function chosenTargets([first, ...rest]: Item[]): Text | undefined {
  const isAll = first?.many && first.guard === true && rest.length === 0;
  return isAll && first.value.kind === "text" && meaningOf(first.value.text)?.is === "targets"
    ? first.value.text
    : undefined;
}

/** What `separator.join` gives. */
export function joined(python: Python, items: Item[], separator: Text, span?: Span): Text {
  const texts = items.map(({ guard, many, value }) => {
    const part = textOf(python, value, span);
    if (!many || meaningOf(part)?.is !== "targets") return { guard, value: part };
    return { guard, value: joinedTargets(separator, spanOf(separator) ?? span) };
  });
  return join(texts, separator);
}

export function everywhere(items: Item[], test: (value: Value) => Guard): Guard {
  return items.reduce<Guard>((all, { guard, value }) => all && and(all, or(not(guard), test(value))), true);
}
