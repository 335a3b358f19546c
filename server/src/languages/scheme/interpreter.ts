import { under, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { Evaluation } from "../functional/evaluation";
import { isCertain, itemsOf } from "../functional/lists";
import { Scope } from "../functional/scope";
import { boolean, Procedure, Thing, unknown, where } from "../functional/values";
import type { Item, Value } from "../functional/values";
import { Atom, headOf, partsOf } from "./data";
import { Closure } from "./lambda";

/** A form being evaluated. `operands` are its unevaluated elements after the first. */
export interface Form {
  scheme: Scheme;
  operands: readonly Item[];
  /** The values of `operands`, whether or not each is certain. */
  parts: Value[];
  scope: Scope;
  site: Span;
}

/** Syntax: it decides itself which of its operands are evaluated. */
export class Macro extends Thing {
  constructor(readonly expand: (form: Form) => Value) {
    super();
  }
}

export type Macros = Record<string, (form: Form) => Value>;

/** A value that counts as true or false by a rule of its own. */
export abstract class Testable extends Thing {
  abstract truth(): Guard;
  /** What it is once it has been found to be true. */
  abstract whereTrue(): Value;
}

/** Evaluates Scheme. Code is data, so staged code (a G-expression, a quoted phase) is evaluated like any other. */
export class Scheme extends Evaluation {
  private readonly builtIn = new Map<string, Value>();
  readonly globals = new Scope((name) => {
    const value = this.builtIn.get(name);
    return value && (() => value);
  });

  provide(name: string, value: Value): void {
    this.builtIn.set(name, value);
  }

  provideMacros(macros: Macros): void {
    for (const [name, expand] of Object.entries(macros)) this.provide(name, new Macro(expand));
  }

  /** Procedures that take their arguments by position. A lacking argument is undefined. */
  provideProcedures(procedures: Record<string, (args: Value[], site: Span) => Value>): void {
    for (const [name, run] of Object.entries(procedures)) {
      const call = (args: readonly Item[], site: Span) =>
        args.every(isCertain)
          ? run(
              args.map(({ value }) => value),
              site,
            )
          : unknown(site);
      this.provide(name, new Procedure(call));
    }
  }

  /** Procedures that can take an uncertain number of arguments. */
  provideVariadic(procedures: Record<string, Procedure["call"]>): void {
    for (const [name, call] of Object.entries(procedures)) this.provide(name, new Procedure(call));
  }

  evaluate(code: Value | undefined, scope: Scope): Value {
    if (!code) return unknown();
    if (code instanceof Atom) return code.name.startsWith("#") ? code : this.variable(code, scope);
    if (code.kind === "choice") return this.each(code, (form) => this.evaluate(form, scope));
    if (code.kind !== "list" || !code.items[0]) return code;
    const [head, site] = [code.items[0], code.span ?? this.budget.place];
    if (!site || !isCertain(head)) return unknown(site);
    this.budget.step(site);
    return this.budget.nested(() => {
      const [callee, operands] = [this.evaluate(head.value, scope), code.items.slice(1)];
      if (callee instanceof Macro) {
        return callee.expand({ scheme: this, operands, parts: operands.map(({ value }) => value), scope, site });
      }
      if (callee.kind === "unknown") return this.callUnknown(operands, scope, site);
      return this.apply(callee, this.evaluateEach(operands, scope), site);
    });
  }

  evaluateEach(operands: readonly Item[], scope: Scope): readonly Item[] {
    return itemsOf(this.map(operands, (operand) => this.evaluate(operand, scope)));
  }

  /** Evaluates forms in turn and gives the last one's value. */
  sequence(forms: readonly Item[], scope: Scope): Value {
    const last = this.evaluateEach(forms, scope).at(-1);
    return last && isCertain(last) ? last.value : unknown();
  }

  truth(value: Value): Guard {
    return where(value, (form) => {
      if (form.kind === "boolean") return form.guard;
      return form.kind === "unknown" ? this.holds(form) : form instanceof Testable ? form.truth() : true;
    });
  }

  bind(name: Value | undefined, value: Value, scope: Scope): void {
    if (!(name instanceof Atom)) return;
    scope.define(name.name, value);
    if (name.span) this.observe("defined", name.name, value, name.span);
  }

  /** Fills in a quoted template. `hole` names the form whose operand is evaluated, such as "unquote". */
  fill(template: Value, hole: string, scope: Scope): Value {
    if (template.kind !== "list") return template;
    if (headOf(template) === hole) return this.evaluate(partsOf(template)[1], scope);
    if (hole === "unquote" && headOf(template) === "quasiquote") return this.fillNested(template, scope);
    this.budget.step();
    const items = this.budget.nested(() =>
      template.items.flatMap((item) =>
        headOf(item.value) === `${hole}-splicing`
          ? under(item.guard, itemsOf(this.evaluate(partsOf(item.value)[1], scope)))
          : { ...item, value: this.fill(item.value, hole, scope) },
      ),
    );
    return { ...template, items };
  }

  /** Notes a list that is written out as data. */
  listed(value: Value, site: Span): Value {
    if (value.kind === "list") this.observe("listed", "a list", value, site);
    return value;
  }

  /** In a template inside a template, only what is unquoted twice belongs to the outer one. */
  private fillNested(template: Value, scope: Scope): Value {
    if (template.kind !== "list") return template;
    const isHole = headOf(template)?.startsWith("unquote");
    const inner = (value: Value) => (isHole ? this.fill(value, "unquote", scope) : this.fillNested(value, scope));
    const items = this.budget.nested(() => template.items.map((item) => ({ ...item, value: inner(item.value) })));
    return { ...template, items };
  }

  private variable({ name, span }: Atom, scope: Scope): Value {
    const value = scope.find(name)?.();
    if (!value) return { kind: "unknown", name, origin: "outside", span };
    if (span) this.observe("read", name, value, span);
    return value;
  }

  /** What we do not know may be a macro, and may or may not call the procedures that it is given. */
  private callUnknown(operands: readonly Item[], scope: Scope, site: Span): Value {
    const code = operands.filter(({ value }) => value.kind === "list" || value.kind === "choice");
    if (code.length === 0) return unknown(site);
    this.given(this.flow.undecidable(), () => {
      for (const { value } of this.evaluateEach(code, scope)) if (value instanceof Closure) value.callBlind();
      return boolean(true);
    });
    return unknown(site);
  }
}
