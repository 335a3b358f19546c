import { LimitExceeded, limits } from "./limits";
import type { Span } from "./span";

/** What is left for the evaluation of one project. Every loop and every recursion of a reader draws on it. */
export class Budget {
  /** The statement being evaluated, to which a limit is reported. */
  place?: Span;
  private steps = 0;
  private depth = 0;

  step(place?: Span, cost = 1): void {
    if (place) this.place = place;
    this.steps += cost;
    if (this.steps > limits.steps) throw new LimitExceeded("steps");
  }

  nested<T>(run: () => T): T {
    if (this.depth >= limits.nesting) throw new LimitExceeded("nesting");
    this.depth++;
    try {
      return run();
    } finally {
      this.depth--;
    }
  }
}
