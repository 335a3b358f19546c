import { setTimeout as sleep } from "node:timers/promises";

// Long enough to gather a burst of keys or file events, and short enough not to be noticed.
const shortestPause = 120;
const longestPause = 1000;

/** When to evaluate after an edit. A slow project waits for a longer pause, since the next key may waste the work. */
export class Pace {
  private lastCheckMilliseconds = 0;
  private lastEdit = -Infinity;
  private lastTimedEdit = -Infinity;

  get pauseMilliseconds(): number {
    const fitting = Math.min(Math.max(this.lastCheckMilliseconds, shortestPause), longestPause);
    return Number(process.env.ROCM_DEBOUNCE_MS ?? fitting);
  }

  noteEdit(): void {
    this.lastEdit = performance.now();
  }

  /** Only the first check after an edit tells what an edit costs. */
  async timing(check: () => Promise<void>): Promise<void> {
    const start = performance.now();
    const followsEdit = this.lastEdit !== this.lastTimedEdit;
    this.lastTimedEdit = this.lastEdit;
    await check();
    if (followsEdit) this.lastCheckMilliseconds = performance.now() - start;
  }

  /** For what editors ask at every key. They cancel such a request at the next key, which waiting gives them time for. */
  async afterLastEdit(): Promise<void> {
    const left = this.lastEdit + this.pauseMilliseconds - performance.now();
    if (left > 0) await sleep(left);
  }
}
