import type { Budget } from "../../values/budget";
import { opaque, setting } from "../../values/conditions";
import type { Flow } from "../../values/flow";
import { always, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { upToLimit } from "../../values/stages";
import { list, oneOf, Procedure, unknown, type Item, type Unknown, type Value } from "./values";

/** A value that is worked out when it is first needed. */
export type Lazy = () => Value;

/** Told of each definition of a variable and each reference to one, at its name, and of each list that is written out. */
export type Observer = (event: "defined" | "read" | "listed", name: string, value: Value, span: Span) => void;

const mostStops = 8;

/** Branching, laziness and calls, as Scheme and Nix both need them. */
export class Evaluation {
  readonly budget: Budget;
  readonly flow: Flow;
  observe: Observer = () => {};
  /** Told of two strings that are ordered character by character. */
  orderedAsStrings: (a: Value, b: Value, span: Span) => void = () => {};
  /** Told, inside its branch, of what stops the build where `condition` holds. */
  aborted: (condition: Guard, span: Span) => void = () => {};
  private stops = 0;
  /** How many undecided branches are open. */
  private undecided = 0;
  /** For the code of each running procedure, `undecided` as it was at the call. */
  private readonly running = new Map<object, number>();
  private readonly reached = new Set<object>();
  private readonly unforced: (() => unknown)[] = [];
  private readonly uncalled: { code: object; run: () => void }[] = [];
  private readonly conditions = new WeakMap<Value, Guard>();

  constructor({ budget, flow }: { budget: Budget; flow: Flow }) {
    this.budget = budget;
    this.flow = flow;
  }

  branch(condition: Guard, yes: () => Value, no: () => Value): Value {
    if (typeof condition === "boolean") return condition ? yes() : no();
    this.undecided++;
    const results = this.flow.branch(condition, yes, no);
    this.undecided--;
    return oneOf(results);
  }

  /** Runs something only where `guard` holds. */
  given(guard: Guard, run: () => Value): Value {
    let result: Value = unknown();
    this.branch(guard, () => (result = run()), unknown);
    return result;
  }

  /** Applies an operation to each form that a value can take. */
  each(value: Value, run: (form: Value) => Value): Value {
    if (value.kind !== "choice") return run(value);
    return this.branch(
      value.condition,
      () => this.each(value.yes, run),
      () => this.each(value.no, run),
    );
  }

  /** A value that depends on itself is unknown. */
  lazy(compute: () => Value): Lazy {
    let value: Value | undefined;
    return () => {
      if (value) return value;
      value = unknown();
      // The result is kept, so it must not depend on the branch that happens to ask first.
      const { guard } = this.flow;
      this.flow.guard = true;
      value = this.budget.nested(compute);
      this.flow.guard = guard;
      return value;
    };
  }

  /** Runs a procedure's body. Recursion that an undecided condition controls would never end, so it gives unknown. */
  enter(code: object, body: () => Value): Value {
    const outer = this.running.get(code);
    if (outer !== undefined && outer < this.undecided) return unknown();
    this.reached.add(code);
    this.running.set(code, this.undecided);
    const result = body();
    if (outer === undefined) this.running.delete(code);
    else this.running.set(code, outer);
    return result;
  }

  /** Has `finish` evaluate something that may never be asked for. The latest goes first. */
  eventually(value: () => unknown): void {
    this.unforced.push(value);
  }

  /** Has `finish` call `run`, unless the code of that procedure has been entered by then. */
  unlessCalled(code: object, run: () => void): void {
    if (!this.reached.has(code)) this.uncalled.push({ code, run });
  }

  finish(): void {
    // Values go first, since any of them may call a procedure with its real arguments.
    const forceAll = () => {
      for (let value; (value = this.unforced.pop());) this.upToLimit(value);
    };
    forceAll();
    for (const { code, run } of this.uncalled) {
      if (!this.reached.has(code)) this.upToLimit(run);
      forceAll();
    }
    this.uncalled.length = 0;
  }

  /** A limit that one definition meets leaves the others to be checked, unless many meet one. */
  private upToLimit(run: () => unknown): void {
    if (this.stops === mostStops) return void run();
    const { guard } = this.flow;
    this.stops++;
    upToLimit(this, () => {
      run();
      this.stops--;
    });
    [this.flow.guard, this.undecided] = [guard, 0];
    this.running.clear();
  }

  apply(callee: Value, args: readonly Item[], site: Span): Value {
    this.budget.step(site);
    return this.each(callee, (form) => (form instanceof Procedure ? form.call(args, site) : unknown(site)));
  }

  call(callee: Value, args: Value[], site: Span): Value {
    return this.apply(callee, args.map(always), site);
  }

  map(items: readonly Item[], change: (element: Value) => Value): Value {
    this.budget.step(undefined, items.length);
    return list(items.map((item) => ({ ...item, value: this.given(item.guard, () => change(item.value)) })));
  }

  /** The condition that an unknown value is true: the same one wherever that value is tested. */
  holds(value: Unknown): Guard {
    const known = this.conditions.get(value);
    if (known) return known;
    const { name, origin } = value;
    const guard = !name ? this.flow.undecidable() : origin === "parameter" ? setting(name) : opaque(name);
    this.conditions.set(value, guard);
    return guard;
  }
}
