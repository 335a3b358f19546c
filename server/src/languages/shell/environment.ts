import { factsOfValue, HeldFacts } from "../../model/heldFacts";
import type { Place, Recorder } from "../../model/recorder";
import { recordSetting, type Assignment } from "../../model/settings";
import type { Flow } from "../../values/flow";
import type { List } from "../../values/lists";
import { outline } from "../../values/strings";

const mayCompile = /make|configure|conf$|meson|ninja|cc$|\+\+|clang|python|pip|compile|\.sh$|\uFFFC/;

const compilers = new Map<string | undefined, string>([
  ["C", "CC"],
  ["CXX", "CXX"],
  ["HIP", "HIPCXX"],
]);

/** The values of exported variables that no build has seen yet. Recipes often change one again before they build. */
export class Environment {
  private readonly held = new HeldFacts();

  constructor(
    private readonly recorder: Recorder,
    private readonly flow: Flow,
  ) {}

  /** A variable gets a value, or more of one. */
  add(assignment: Omit<Assignment, "scope">, place: Place): void {
    const record = () => recordSetting(this.recorder, { scope: "environment", ...assignment }, place);
    this.held.add(assignment.name, factsOfValue(this.recorder, assignment.name, record));
  }

  /** The variable loses its value here. */
  withdraw(variable: string): void {
    this.held.replace(variable, this.flow.guard);
  }

  /** The variable has another value for one function or command. */
  shadow(variable: string): void {
    this.held.shadow(variable, this.flow.guard);
  }

  commandRuns(program: string, words: List): void {
    if (this.held.isEmpty || !mayCompile.test(program)) return;
    // CMake takes flags and compilers from the environment only where no argument gives them.
    for (const { guard, value } of words) {
      const [, language, kind] = /^(?:-D)?CMAKE_(C|CXX|HIP)_(FLAGS|COMPILER)(?::\w+)?=/.exec(outline(value)) ?? [];
      const variable = kind === "FLAGS" ? `${language}FLAGS` : compilers.get(language);
      if (variable) this.flow.when(guard, () => this.withdraw(variable));
    }
    this.held.clear();
  }
}
