import type { Budget } from "../../values/budget";
import type { Flow } from "../../values/flow";
import { allOf, not, or, type Guard } from "../../values/guard";
import { contains, type Span } from "../../values/span";
import { Evaluation, type Lazy } from "../functional/evaluation";
import { Scope } from "../functional/scope";
import { boolean, listOf, number, stringOf, text, textOf, unknown, where } from "../functional/values";
import type { Unknown, Value } from "../functional/values";
import { spanIn, written, type SourceFile } from "../source";
import { field, type SyntaxNode } from "../treeSitter";
import { Attributes, nothing } from "./attributes";
import { readBindings } from "./bindings";
import { chosen, Lambda } from "./lambda";
import { operate } from "./operators";
import { stringText } from "./strings";
import { fields } from "./syntax";

export interface Environment {
  scope: Scope;
  /** The sets of the enclosing `with`s, innermost first. */
  withs: Lazy[];
}

/** What is known of the world outside the file. */
export interface Outside {
  /** The value of an attribute path such as `lib.optionals`, where it is known. */
  valueOf(path: string, span: Span): Value | undefined;
  /** An attribute that a value has without the file saying so, such as `overrideAttrs`. */
  attributeOf?(owner: Value, name: string, span: Span): Value | undefined;
}

const mostInstances = 16;

/** Evaluates one Nix file. What comes from outside it is unknown, but keeps its attribute path as its name. */
export class Nix extends Evaluation {
  private readonly instances = new Map<SyntaxNode, number>();
  private readonly assertions: { span: Span; holds: Guard }[] = [];
  outside: Outside = { valueOf: () => undefined };

  constructor(
    reading: { budget: Budget; flow: Flow },
    private readonly file: SourceFile,
  ) {
    super(reading);
  }

  /** Evaluates a file, and then each definition and each function in it that nothing has asked for. */
  run(root: SyntaxNode): Value {
    const constants = new Scope(() => undefined)
      .define("true", boolean(true))
      .define("false", boolean(false))
      .define("null", nothing);
    const value = this.evaluate(root, { scope: constants, withs: [] });
    this.finish();
    return value;
  }

  evaluate(node: SyntaxNode | undefined, environment: Environment): Value {
    if (!node) return unknown();
    this.budget.step(this.spanOf(node));
    return this.budget.nested(() => this.dispatch(node, environment));
  }

  truth(value: Value): Guard {
    return where(value, (form) =>
      form.kind === "boolean" ? form.guard : form.kind === "unknown" ? this.holds(form) : this.flow.undecidable(),
    );
  }

  /** What the assertions around a place demand. */
  assertedAt(place: Span): Guard {
    this.budget.step(undefined, this.assertions.length / 16);
    return allOf(this.assertions.filter(({ span }) => contains(span, place)).map(({ holds }) => holds));
  }

  spanOf(node: SyntaxNode): Span {
    return spanIn(this.file, node);
  }

  /** The name that an identifier, a string or an interpolation gives. */
  nameOf(node: SyntaxNode, environment: Environment): string | undefined {
    if (node.type === "identifier") return this.file.text.slice(node.start, node.end);
    return stringOf(this.evaluate(node, environment));
  }

  /** The value of the name written at `node`, which is evaluated in the end even if nothing needs it. */
  definition(node: SyntaxNode, name: string, compute: () => Value): Lazy {
    const value = this.lazy(() => {
      const result = compute();
      this.observe("defined", name, result, this.spanOf(node));
      return result;
    });
    // A function that is called twice may make two derivations, but a structure may also be endless.
    const instances = this.instances.get(node) ?? 0;
    this.instances.set(node, instances + 1);
    if (instances < mostInstances) this.eventually(value);
    return value;
  }

  external(path: string, span: Span, origin: Unknown["origin"]): Value {
    return this.outside.valueOf(path, span) ?? { kind: "unknown", name: path, origin, span };
  }

  variable(name: string, span: Span, { scope, withs }: Environment): Value {
    const value = scope.find(name)?.();
    if (value) {
      this.observe("read", name, value, span);
      return value.kind === "unknown" && value.name ? { ...value, span } : value;
    }
    const builtIn = this.outside.valueOf(name, span);
    if (builtIn) return builtIn;
    // Of several sets that we cannot see into, one whose attribute we know is taken to be the one meant.
    let guess: Value | undefined;
    for (const set of withs.map((each) => each())) {
      if (set instanceof Attributes && !set.isOpen && !set.entries.has(name)) continue;
      const found = this.select(set, name, span);
      if (found.kind !== "unknown" && (!guess || set.kind === "unknown")) return found;
      guess ??= found;
    }
    return guess ?? { kind: "unknown", name, origin: "outside", span };
  }

  select(owner: Value, name: string | undefined, span: Span, fallback?: () => Value): Value {
    if (name === undefined) return unknown(span);
    return this.each(owner, (form) => {
      const entry = form instanceof Attributes ? form.entries.get(name) : undefined;
      const isOpen = form instanceof Attributes ? form.isOpen : form.kind === "unknown";
      const absent = () => {
        const special = this.outside.attributeOf?.(form, name, span);
        if (special) return special;
        if (!isOpen) return fallback?.() ?? unknown(span);
        const isNamed = form.kind === "unknown" && form.name;
        const path = `${isNamed ? form.name : `(${span.start})`}.${name}`;
        return fallback
          ? chosen(this, path, span, fallback())
          : this.external(path, span, isNamed ? form.origin : "outside");
      };
      return entry ? this.branch(entry.present, entry.value, absent) : absent();
    });
  }

  has(owner: Value, name: string | undefined): Guard {
    return where(owner, (form) => {
      if (name === undefined || form.kind === "unknown") return this.flow.undecidable();
      if (!(form instanceof Attributes)) return false;
      const present = form.entries.get(name)?.present ?? false;
      return present !== true && form.isOpen ? this.flow.undecidable() : present;
    });
  }

  private dispatch(node: SyntaxNode, environment: Environment): Value {
    const part = (name: string) => this.evaluate(field(node, name), environment);
    const span = this.spanOf(node);
    switch (node.type) {
      case "source_code":
        return field(node, "expression") ? part("expression") : this.salvage(node, environment);
      case "parenthesized_expression":
      case "interpolation":
        return part("expression");
      case "variable_expression":
        return this.variable(this.file.text.slice(node.start, node.end), span, environment);
      case "integer_expression":
        return number(Number(this.file.text.slice(node.start, node.end)));
      case "uri_expression":
        return text(written(this.file, node.start, node.end));
      case "string_expression":
      case "indented_string_expression":
        return text(stringText(this.file, node, (hole) => textOf(this.evaluate(hole, environment))));
      case "list_expression": {
        const elements = listOf(fields(node, "element").map((each) => this.evaluate(each, environment)));
        this.observe("listed", "a list", elements, span);
        return elements;
      }
      case "attrset_expression":
        return readBindings(this, node, environment, environment);
      case "rec_attrset_expression":
        return this.recursive(node, environment).set;
      case "let_expression":
        return this.evaluate(field(node, "body"), this.recursive(node, environment).inner);
      case "with_expression": {
        const withs = [this.lazy(() => part("environment")), ...environment.withs];
        return this.evaluate(field(node, "body"), { ...environment, withs });
      }
      case "assert_expression": {
        const [fails, place] = [not(this.truth(part("condition"))), this.spanOf(field(node, "condition") ?? node)];
        this.flow.when(fails, () => this.aborted(fails, place));
        this.assertions.push({ span, holds: or(not(this.flow.guard), not(fails)) });
        return part("body");
      }
      case "if_expression":
        return this.branch(
          this.truth(part("condition")),
          () => part("consequence"),
          () => part("alternative"),
        );
      case "function_expression":
        return new Lambda(this, node, environment);
      case "apply_expression":
        return this.call(part("function"), [part("argument")], span);
      case "select_expression": {
        const fallback = field(node, "default") && (() => part("default"));
        const path = fields(field(node, "attrpath"), "attr").map((step) => this.nameOf(step, environment));
        return this.follow(part("expression"), path, span, fallback);
      }
      case "has_attr_expression": {
        const [step, ...more] = fields(field(node, "attrpath"), "attr");
        return step && more.length === 0
          ? boolean(this.has(part("expression"), this.nameOf(step, environment)))
          : unknown(span);
      }
      case "unary_expression":
        return node.children[0]?.type === "!" ? boolean(not(this.truth(part("argument")))) : unknown(span);
      case "binary_expression":
        return this.chain(node, environment);
      case "ERROR":
        return this.salvage(node, environment);
      default:
        return unknown(span);
    }
  }

  private follow(owner: Value, path: (string | undefined)[], span: Span, fallback?: () => Value): Value {
    return path.reduce((value, name, index) => {
      const isLast = index === path.length - 1;
      if (isLast || !fallback) return this.select(value, name, span, fallback);
      // Where a step is lacking, so is all that follows it.
      return this.has(value, name) === false ? new Attributes() : this.select(value, name, span);
    }, owner);
  }

  /** Operators, without recursion along a chain of `++` or `+`, which can be hundreds long. */
  private chain(node: SyntaxNode, environment: Environment): Value {
    const operatorOf = (each?: SyntaxNode) => each?.type === "binary_expression" && field(each, "operator")?.type;
    const operator = operatorOf(node) || "";
    const operands: (SyntaxNode | undefined)[] = [];
    const pending = [field(node, "right"), field(node, "left")];
    while (pending.length > 0) {
      const next = pending.pop();
      if (next && operatorOf(next) === operator && ["++", "+", "//"].includes(operator)) {
        pending.push(field(next, "right"), field(next, "left"));
      } else operands.push(next);
    }
    const first = this.evaluate(operands.shift(), environment);
    return operands.reduce(
      (left, right) => operate(this, operator, left, () => this.evaluate(right, environment), this.spanOf(node)),
      first,
    );
  }

  private recursive(node: SyntaxNode, outer: Environment): { set: Attributes; inner: Environment } {
    const inner = { ...outer, scope: new Scope(outer.scope) };
    const set = readBindings(this, node, outer, inner);
    for (const [name, { value }] of set.entries) inner.scope.define(name, value);
    return { set, inner };
  }

  /** Evaluates the whole bindings and expressions that are left in text that could not be parsed. */
  private salvage(node: SyntaxNode, environment: Environment): Value {
    const { inner } = this.recursive(node, environment);
    for (const child of node.children) if (/_expression$|^ERROR$/.test(child.type)) this.evaluate(child, inner);
    return unknown(this.spanOf(node));
  }
}
