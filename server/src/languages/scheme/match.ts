import { allOf, and, anyOf, not, type Guard } from "../../values/guard";
import { equal, isEmpty } from "../functional/comparisons";
import { exactly } from "../functional/lists";
import { Scope } from "../functional/scope";
import { listOf, unknown, type Value } from "../functional/values";
import { Atom, cdr, headOf, isKeyword, nameOf, partsOf } from "./data";
import type { Form } from "./interpreter";

/** Evaluates the first of the clauses of a `match` whose pattern fits. */
export function matchClauses(form: Form, subject: Value, clauses: Value[]): Value {
  const { scheme } = form;
  const attempt = (value: Value, [clause, ...rest]: Value[]): Value => {
    if (clause?.kind !== "list" || !clause.items[0]) return unknown(form.site);
    const scope = new Scope(form.scope);
    return scheme.branch(
      fits({ ...form, scope }, clause.items[0].value, value),
      () => scheme.sequence(clause.items.slice(1), scope),
      () => scheme.budget.nested(() => attempt(value, rest)),
    );
  };
  return scheme.each(subject, (value) => attempt(value, clauses));
}

/** `(match-let ((pattern value) ...) body ...)`. With `inTurn`, each value sees the patterns before it. */
export function matchLet(form: Form, inTurn: boolean): Value {
  const { scheme, parts, operands, site } = form;
  if (parts[0]?.kind !== "list") return unknown(site);
  const scope = new Scope(form.scope);
  for (const [pattern = unknown(), code] of partsOf(parts[0]).map(partsOf)) {
    fits({ ...form, scope }, pattern, scheme.evaluate(code, inTurn ? scope : form.scope));
  }
  return scheme.sequence(operands.slice(1), scope);
}

/** Where a pattern fits a value. Its variables are bound in the form's scope. */
function fits(form: Form, pattern: Value, value: Value): Guard {
  const { scheme, scope, site } = form;
  if (pattern instanceof Atom && !isKeyword(pattern)) {
    if (pattern.name !== "_") scope.define(pattern.name, value);
    return true;
  }
  if (pattern.kind !== "list") return equal(scheme, pattern, value);
  const parts = partsOf(pattern);
  const [, first = unknown(), ...others] = parts;
  const each = (patterns: Value[]) => scheme.budget.nested(() => patterns.map((one) => fits(form, one, value)));
  switch (headOf(pattern)) {
    case "quote":
      return equal(scheme, first, value);
    case "or":
      return anyOf(each(parts.slice(1)));
    case "and":
      return allOf(each(parts.slice(1)));
    case "not":
      return not(anyOf(each(parts.slice(1))));
    case "?":
      return and(scheme.truth(scheme.call(scheme.evaluate(first, scope), [value], site)), allOf(each(others)));
    case "$":
    case "=":
    case "quasiquote":
      return undecided(form, pattern);
    default:
      return scheme.budget.nested(() => fitsList(form, parts, value));
  }
}

function fitsList(form: Form, patterns: Value[], value: Value): Guard {
  const [first, second, third] = patterns;
  if (value.kind === "unknown" || value.kind === "choice") return undecided(form, listOf(patterns));
  if (value.kind !== "list") return false;
  if (!first) return isEmpty(form.scheme, value);
  if (nameOf(second) === "...") {
    return first instanceof Atom && !third ? fits(form, first, value) : undecided(form, listOf(patterns));
  }
  if (value.items.length === 0) return false;
  const [element] = exactly(value.items.slice(0, 1)) ?? [];
  if (!element) return undecided(form, listOf(patterns));
  const tail = nameOf(second) === "." && third ? third : undefined;
  const rest = cdr(value.items);
  return and(
    fits(form, first, element),
    tail ? fits(form, tail, rest) : form.scheme.budget.nested(() => fitsList(form, patterns.slice(1), rest)),
  );
}

/** For a pattern that may or may not fit: whatever it binds is unknown. */
function undecided({ scheme, scope }: Form, pattern: Value): Guard {
  const pending = [pattern];
  for (const part of pending) {
    if (part instanceof Atom) scope.define(part.name, unknown(part.span));
    else if (headOf(part) !== "quote") pending.push(...partsOf(part).slice(headOf(part) === "?" ? 2 : 0));
  }
  return scheme.flow.undecidable();
}
