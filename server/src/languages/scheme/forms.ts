import { PROBE } from "../../model/commandLine";
import { opaque } from "../../values/conditions";
import { always, not } from "../../values/guard";
import { contains } from "../functional/comparisons";
import { exactly } from "../functional/lists";
import { Scope } from "../functional/scope";
import { boolean, eitherValue, list, listOf, Procedure, unknown, type Item, type Value } from "../functional/values";
import { Atom, nameOf, partsOf } from "./data";
import { Testable, type Form, type Macros } from "./interpreter";
import { Closure } from "./lambda";
import { matchClauses, matchLet } from "./match";

/** The name that a `define` form defines, given its first operand. */
export function definedName(target: Value | undefined): Atom | undefined {
  while (target?.kind === "list") target = target.items[0]?.value;
  return target instanceof Atom ? target : undefined;
}

/** The value that a `define` form gives its name. */
export function definedValue({ scheme, operands, parts: [target, value], scope, site }: Form): Value {
  if (target?.kind !== "list") return scheme.evaluate(value, scope);
  if (target.items[0]?.value.kind === "list") return unknown(site);
  return new Closure(scheme, list(target.items.slice(1)), operands.slice(1), scope, site);
}

function define(form: Form): Value {
  form.scheme.bind(definedName(form.parts[0]), definedValue(form), form.scope);
  return unknown();
}

function lambda({ scheme, operands, parts: [formals], scope, site }: Form): Value {
  return formals ? new Closure(scheme, formals, operands.slice(1), scope, site) : unknown(site);
}

/** `sees` says which of the new variables a value's expression can see. */
function letForm(sees: "none" | "earlier" | "all") {
  return ({ scheme, operands, parts, scope, site }: Form): Value => {
    let inner = new Scope(scope);
    if (parts[0] instanceof Atom) {
      const bindings = partsOf(parts[1]).map(partsOf);
      const loop = new Closure(
        scheme,
        listOf(bindings.flatMap(([name]) => name ?? [])),
        operands.slice(2),
        inner,
        site,
      );
      inner.define(parts[0].name, loop);
      const initial = bindings.map(([, value]) => scheme.evaluate(value, scope));
      return scheme.call(loop, initial, site);
    }
    for (const { guard, value: binding } of parts[0]?.kind === "list" ? parts[0].items : []) {
      const [name, code] = partsOf(binding);
      const value = scheme.given(guard, () => scheme.evaluate(code, sees === "none" ? scope : inner));
      if (sees === "earlier") inner = new Scope(inner);
      scheme.bind(name, guard === true ? value : unknown(), inner);
    }
    return scheme.sequence(operands.slice(1), inner);
  };
}

function cond(form: Form, [clause, ...rest]: Value[], test: (code: Value) => Value): Value {
  const { scheme, scope, site } = form;
  const [condition, ...body] = clause?.kind === "list" ? clause.items : [];
  if (!condition) return unknown(site);
  const result = nameOf(condition.value) === "else" ? boolean(true) : test(condition.value);
  const chosen = () => {
    if (nameOf(body[0]?.value) === "=>") return scheme.call(scheme.evaluate(body[1]?.value, scope), [result], site);
    return body.length > 0 ? scheme.sequence(body, scope) : result;
  };
  return scheme.branch(scheme.truth(result), chosen, () => scheme.budget.nested(() => cond(form, rest, test)));
}

/** `and` goes on while its operands are true, `or` while they are false. */
function connective(form: Form, goesOnIf: boolean, operands: readonly Item[] = form.operands): Value {
  const { scheme, scope } = form;
  const [first, ...rest] = operands;
  if (!first) return boolean(goesOnIf);
  const value = scheme.branch(
    first.guard,
    () => scheme.evaluate(first.value, scope),
    () => boolean(goesOnIf),
  );
  if (rest.length === 0) return value;
  const next = () => scheme.budget.nested(() => connective(form, goesOnIf, rest));
  const truth = scheme.truth(value);
  if (goesOnIf) return scheme.branch(truth, next, () => boolean(false));
  return scheme.branch(truth, () => (value instanceof Testable ? value.whereTrue() : value), next);
}

function when(wanted: boolean) {
  return ({ scheme, operands, parts, scope }: Form): Value => {
    const truth = scheme.truth(scheme.evaluate(parts[0], scope));
    return scheme.branch(wanted ? truth : not(truth), () => scheme.sequence(operands.slice(1), scope), unknown);
  };
}

/** For syntax that only sets the scene for its body, such as a directory. */
export function bodyAfterFirst({ scheme, operands, scope }: Form): Value {
  return scheme.sequence(operands.slice(1), new Scope(scope));
}

function cut({ scheme, parts, scope }: Form): Value {
  return new Procedure((args, site) => {
    const rest = [...args];
    const [callee, ...filled] = parts.flatMap((part) => {
      if (nameOf(part) === "<...>") return rest;
      return nameOf(part) === "<>" ? rest.splice(0, 1) : always(scheme.evaluate(part, scope));
    });
    return scheme.apply(callee?.value ?? unknown(), filled, site);
  });
}

/** What is allowed to fail is no need of a build. */
function trying(run: (form: Form) => Value) {
  return (form: Form): Value => {
    form.scheme.given(opaque(PROBE), () => run(form));
    return unknown(form.site);
  };
}

function callSecond({ scheme, parts, scope, site }: Form): Value {
  return scheme.call(scheme.evaluate(parts[1], scope), [], site);
}

const notEvaluated = ({ site }: Form) => unknown(site);

export const standardForms: Macros = {
  quote: ({ scheme, parts, site }) => scheme.listed(parts[0] ?? unknown(), site),
  quasiquote: ({ scheme, parts, scope, site }) =>
    scheme.listed(scheme.fill(parts[0] ?? unknown(), "unquote", scope), site),
  define,
  "define*": define,
  lambda,
  "lambda*": lambda,
  λ: lambda,
  let: letForm("none"),
  "let*": letForm("earlier"),
  letrec: letForm("all"),
  "letrec*": letForm("all"),
  begin: ({ scheme, operands, scope }) => scheme.sequence(operands, scope),
  delay: ({ scheme, parts, scope }) => scheme.evaluate(parts[0], scope),
  if({ scheme, operands, scope, site }) {
    const [test, yes, no] = exactly(operands) ?? [];
    if (!test) return unknown(site);
    return scheme.branch(
      scheme.truth(scheme.evaluate(test, scope)),
      () => scheme.evaluate(yes, scope),
      () => scheme.evaluate(no, scope),
    );
  },
  when: when(true),
  unless: when(false),
  and: (form) => connective(form, true),
  or: (form) => connective(form, false),
  cond: (form) => cond(form, exactly(form.operands) ?? [], (test) => form.scheme.evaluate(test, form.scope)),
  case(form) {
    const key = form.scheme.evaluate(form.parts[0], form.scope);
    return cond(form, form.parts.slice(1), (data) => boolean(contains(form.scheme, data, key)));
  },
  match: (form) => matchClauses(form, form.scheme.evaluate(form.parts[0], form.scope), form.parts.slice(1)),
  "match-let": (form) => matchLet(form, false),
  "match-let*": (form) => matchLet(form, true),
  "match-lambda": (form) => new Procedure((args) => matchClauses(form, exactly(args)?.[0] ?? unknown(), form.parts)),
  "set!"({ scheme, parts: [name, code], scope }) {
    if (!(name instanceof Atom)) return unknown();
    const value = scheme.evaluate(code, scope);
    scope.assign(name.name, eitherValue(scheme.flow.guard, value, scheme.evaluate(name, scope)));
    return unknown();
  },
  cut,
  cute: cut,
  syntax: notEvaluated,
  quasisyntax: notEvaluated,
  "use-modules": notEvaluated,
  "define-syntax": notEvaluated,
  "define-syntax-rule": notEvaluated,
  "false-if-exception": trying(({ scheme, parts, scope }) => scheme.evaluate(parts[0], scope)),
  guard: trying(bodyAfterFirst),
  catch: trying(callSecond),
  "with-exception-handler": trying(callSecond),
  // These bind variables in ways that we do not follow, so their bodies would see the wrong ones.
  do: notEvaluated,
  receive: notEvaluated,
  "let-values": notEvaluated,
  "let*-values": notEvaluated,
  "and-let*": notEvaluated,
};
