import { effort } from "./effort";
import { LimitExceeded, limits, type ReadingStopped } from "./limits";
import type { Span } from "./span";

const operationsPerStep = 48;
// Some 50 ms of work, and more than most recipes take in all.
const stepsPerPulse = 5000;

/** What is left for the evaluation of one project. Every loop and every recursion of a reader draws on it. */
export class Budget {
  /** The statement being evaluated, to which a limit is reported. */
  place?: Span;
  /** The first limit after which a reader went on with what it had. */
  stop?: { error: ReadingStopped; place?: Span };
  steps = 0;
  depth = 0;
  private effortCharged = effort.spent;
  private nextPulse = stepsPerPulse;

  /** `pulse` is called now and then during a long evaluation, which it can end by throwing. */
  constructor(private readonly pulse?: () => void) {}

  step(place?: Span, cost = 1): void {
    if (place) this.place = place;
    this.steps += cost + (effort.spent - this.effortCharged) / operationsPerStep;
    this.effortCharged = effort.spent;
    if (this.steps > limits.steps) throw new LimitExceeded("steps");
    if (this.steps < this.nextPulse) return;
    this.nextPulse = this.steps + stepsPerPulse;
    this.pulse?.();
  }

  /** Takes up an evaluation that had ended, with this many steps spent. */
  restart(steps: number): void {
    this.steps = steps;
    this.nextPulse = steps + stepsPerPulse;
    this.effortCharged = effort.spent;
  }

  /** Notes a limit that ended one stage of a reading. Once, it leaves some steps for the stages that follow. */
  noteStop(error: ReadingStopped): void {
    if (this.stop) return;
    this.stop = { error, place: this.place };
    this.steps = Math.min(this.steps, limits.steps * 0.9);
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
