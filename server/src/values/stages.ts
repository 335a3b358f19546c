import type { Budget } from "./budget";
import type { Flow } from "./flow";
import { LimitExceeded } from "./limits";

/**
 * Runs a stage of a reading, such as parsing or expanding, that gathers what the next stage checks.
 * A limit ends only this stage, so that the findings in what came before it are not lost.
 */
export function upToLimit({ budget, flow }: { budget: Budget; flow: Flow }, stage: () => void): void {
  try {
    flow.unwinding(stage);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    budget.noteStop(error);
  }
}
