import type { Reading } from "../../formats/format";
import type { Recorder } from "../../model/recorder";
import type { Budget } from "../../values/budget";
import type { Comparison } from "../../values/conditions";
import type { Flow, Variables } from "../../values/flow";
import { assuming, type Guard } from "../../values/guard";
import { LimitExceeded } from "../../values/limits";
import type { Span } from "../../values/span";
import { upToLimit } from "../../values/stages";
import { alternatives, isPlain, narrow, type Meaning, type Plain, type Text } from "../../values/text";
import { spanIn, type SourceFile } from "../source";
import type { Expression, Node } from "./parser/nodes";
import { runBlock } from "./statements";
import { parseModule } from "./syntax";
import { pick, text, unknownValue } from "./values";
import type { Call, Item, PythonClass, PythonFunction, Scope, Single, Value } from "./values";

/** What a format adds to the language. */
export interface Host {
  /** A name that the file does not define. */
  global?(name: string, span: Span): Value | undefined;
  /** `name` starts with dots where the import is relative. */
  module?(name: string, from: SourceFile): Value | undefined;
  /** A comparison of a symbol with known text. */
  compare?(symbol: Plain, comparison: Comparison, known: Plain, span: Span): Guard | undefined;
  /** A call of something unknown, by the way it was reached: "make", or ".append" on a value without a name. */
  unknownCall?(name: string, call: Call): Value | undefined;
  /** What `int` gives for a symbol. */
  integerOf?(meaning: Meaning, span: Span): Value | undefined;
  /** Those of a loop's items that need a round of their own. */
  rounds?(loop: Node<"for">, items: Item[], file: SourceFile): Item[];
  /** An item of `os.environ` being set. */
  setEnvironment?(name: Value, value: Value, span: Span): void;
}

/** Evaluates Python without running it: both sides of what is undecided are followed, and the rest is unknown. */
export class Python {
  readonly flow: Flow;
  readonly budget: Budget;
  /** Every class that was defined, in order. */
  readonly classes: PythonClass[] = [];
  /** The class whose body is running. */
  defining?: PythonClass;
  /** How many `try` blocks with handlers are running. */
  trying = 0;
  /** The function definitions that have been entered, and those that are running. */
  readonly called = new Set<PythonFunction["node"]>();
  readonly running: PythonFunction["node"][] = [];
  readonly referenced = new Set<Expression>();
  private readonly modules = new Map<string, Scope>();

  constructor(
    readonly recorder: Recorder,
    reading: Reading,
    readonly host: Host,
  ) {
    this.flow = reading.flow;
    this.budget = reading.budget;
  }

  /** Runs a file, once, and gives its names. */
  run(file: SourceFile): Scope {
    const known = this.modules.get(file.path);
    if (known) return known;
    const scope = { file, variables: this.variables() };
    this.modules.set(file.path, scope);
    const { body, lost, tooDeep } = parseModule(file);
    if (tooDeep) {
      this.budget.step(spanIn(file, tooDeep));
      this.budget.noteStop(new LimitExceeded("nesting"));
    }
    for (const range of lost) this.recorder.unread("a statement that is not complete", { span: spanIn(file, range) });
    this.upToLimit(() => runBlock(this, body, scope));
    this.flow.resume("return");
    return scope;
  }

  /** The first limit ends only the innermost module or class body, so that what it has declared is still checked. */
  upToLimit(run: () => void): void {
    if (this.budget.stop) return run();
    const { trying, running } = this;
    const depth = running.length;
    upToLimit(this, run);
    [this.trying, running.length] = [trying, depth];
  }

  variables(): Variables<Value> {
    return this.flow.variables<Value>((condition, yes, no) =>
      pick(condition, yes ?? unknownValue(), no ?? unknownValue()),
    );
  }

  /** The value of whichever side runs. */
  branch(condition: Guard, yes: () => Value, no: () => Value): Value {
    const [first, second] = this.flow.branch(condition, yes, no);
    return first && second ? pick(first.guard, first.value, second.value) : (first?.value ?? unknownValue());
  }

  /** A value without the alternatives that the current condition rules out. */
  current(value: Value): Value {
    while (value.kind === "either") {
      const condition = assuming(value.condition, this.flow.guard);
      if (typeof condition !== "boolean") break;
      value = condition ? value.yes : value.no;
    }
    return value.kind === "text" && !isPlain(value.text) ? text(narrow(value.text, this.flow.guard)) : value;
  }

  /** Applies an operation to each alternative of a value, under its condition. */
  each(value: Value, operate: (single: Single) => Value): Value {
    if (value.kind !== "either") return operate(value);
    this.budget.step();
    const side = (one: Value) => () => this.each(this.current(one), operate);
    return this.branch(value.condition, side(value.yes), side(value.no));
  }

  /** Applies an operation to each form of a text, under its condition. */
  eachForm(value: Text, operate: (form: Plain) => Value): Value {
    if (isPlain(value)) return operate(value);
    const forms = alternatives(narrow(value, this.flow.guard));
    this.budget.step(undefined, forms.length);
    const from = (index: number): Value => {
      const form = forms[index];
      if (!form) return unknownValue();
      const here = () => operate(form.value);
      return index === forms.length - 1 ? here() : this.branch(form.guard, here, () => from(index + 1));
    };
    return from(0);
  }
}
