import { factsOfValue, HeldFacts, type Holder } from "../../model/heldFacts";
import type { Place, Recorder } from "../../model/recorder";
import { recordSetting, type Assignment } from "../../model/settings";
import type { Flow } from "../../values/flow";
import { and } from "../../values/guard";
import type { List } from "../../values/lists";
import { outline } from "../../values/strings";
import type { Scopes } from "./variables";

const builds =
  /make|configure|conf$|meson|ninja|cc$|\+\+|clang|python|pip|compile|\.sh$|\uFFFC|^(cargo|go|bazel\w*|scons|uv)$/;
const buildsNothing =
  /^([:[]|test|true|false|echo|printf|unset|set|shift|read|cd|pushd|popd|pwd|mkdir|rm|cp|mv|ln|touch|chmod|cat|sed|tr|awk|cut|grep|sort|head|tail|patch|uname|nproc|use\w*|tc-\w+|[\w-]+flags)$/;

const compilers = new Map<string | undefined, string>([
  ["C", "CC"],
  ["CXX", "CXX"],
  ["HIP", "HIPCXX"],
]);

/** How many functions and subshells lie around a variable. */
class Depth implements Holder {
  constructor(private readonly depth: number) {}

  isWithin(outer: Depth): boolean {
    return this.depth >= outer.depth;
  }
}

/** The values of exported variables that no build has seen yet. Recipes often change one again before they build. */
export class Environment {
  private readonly held = new HeldFacts<Depth>();

  constructor(
    private readonly recorder: Recorder,
    private readonly flow: Flow,
    private readonly scopes: Scopes,
  ) {}

  /** A variable gets a value, or more of one. */
  add(assignment: Omit<Assignment, "scope">, place: Place): void {
    const record = () => recordSetting(this.recorder, { scope: "environment", ...assignment }, place);
    const { name } = assignment;
    this.held.add(name, factsOfValue(this.recorder, name, record), new Depth(this.scopes.depthOf(name)));
  }

  /** The variable has lost its value, if only for this function, subshell or command. */
  withdraw(variable: string): void {
    const depth = this.scopes.depthOf(variable);
    this.held.replace(variable, this.flow.guard, new Depth(depth));
    if (depth > 0) this.held.shadow(variable, this.flow.guard);
  }

  /** Something runs that may be a build, such as the standard phases between those of a recipe. */
  mayBuild(): void {
    this.held.doubt();
  }

  commandRuns(program: string, words: List): void {
    if (this.held.isEmpty || buildsNothing.test(program)) return;
    if (!builds.test(program)) return this.mayBuild();
    // CMake takes flags and compilers from the environment only where no argument gives them.
    for (const word of words) {
      const [, language, kind] = /^(?:-D)?CMAKE_(C|CXX|HIP)_(FLAGS|COMPILER)(?::\w+)?=/.exec(outline(word.value)) ?? [];
      const compiler = compilers.get(language);
      if (!compiler) continue;
      const guard = and(this.flow.guard, word.guard);
      if (kind === "FLAGS") this.held.replace(`${language}FLAGS`, guard);
      // A later run may still take the compiler.
      else this.held.shadow(compiler, guard);
    }
    this.held.clear();
  }
}
