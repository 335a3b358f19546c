import type { Flag } from "../../model/model";
import type { Recorder } from "../../model/recorder";
import type { Flow } from "../../values/flow";
import { and, not } from "../../values/guard";
import type { List } from "../../values/lists";
import { outline } from "../../values/strings";

const mayCompile = /make|configure|conf$|meson|ninja|cc$|\+\+|clang|python|pip|compile|\.sh$|\uFFFC/;

/** The flags in exported variables that no build has seen yet. Recipes often take one out again before they build. */
export class PendingFlags {
  private readonly byVariable = new Map<string, Flag[]>();

  constructor(
    private readonly recorder: Recorder,
    private readonly flow: Flow,
  ) {}

  /** Notes the flags that `record` finds in a variable. */
  track(variable: string, record: () => void): void {
    const { flags } = this.recorder.unit;
    const known = flags.length;
    record();
    if (flags.length === known) return;
    const pending = this.byVariable.get(variable) ?? [];
    for (const flag of flags.slice(known)) pending.push(flag);
    this.byVariable.set(variable, pending);
  }

  /** The variable loses its value here. */
  withdraw(variable: string): void {
    const elsewhere = not(this.flow.guard);
    const pending = this.byVariable.get(variable) ?? [];
    for (const flag of pending) flag.guard = and(flag.guard, elsewhere);
    const gone = new Set(pending.filter(({ guard }) => guard === false));
    if (gone.size === 0) return;
    const { unit } = this.recorder;
    unit.flags = unit.flags.filter((flag) => !gone.has(flag));
    this.byVariable.set(
      variable,
      pending.filter((flag) => !gone.has(flag)),
    );
  }

  commandRuns(program: string, words: List): void {
    if (this.byVariable.size === 0 || !mayCompile.test(program)) return;
    // CMake takes flags from the environment only where no argument gives them.
    for (const { guard, value } of words) {
      const language = /^(?:-D)?CMAKE_(C|CXX|HIP)_FLAGS(?::\w+)?=/.exec(outline(value))?.[1];
      if (language) this.flow.when(guard, () => this.withdraw(`${language}FLAGS`));
    }
    this.byVariable.clear();
  }
}
