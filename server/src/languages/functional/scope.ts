import type { Lazy } from "./evaluation";
import type { Value } from "./values";

/** The variables that an expression can see. */
export class Scope {
  private readonly own = new Map<string, Lazy>();

  /** The outermost scope has a function for the names that it lacks. */
  constructor(private readonly outer: Scope | ((name: string) => Lazy | undefined)) {}

  find(name: string): Lazy | undefined {
    return this.own.get(name) ?? (this.outer instanceof Scope ? this.outer.find(name) : this.outer(name));
  }

  define(name: string, value: Value | Lazy): this {
    this.own.set(name, typeof value === "function" ? value : () => value);
    return this;
  }

  assign(name: string, value: Value): void {
    if (this.own.has(name) || !(this.outer instanceof Scope)) this.define(name, value);
    else this.outer.assign(name, value);
  }
}
