import { dirname, resolve } from "node:path";
import type { Version } from "../../catalog/version";
import type { Files } from "../../languages/source";
import type { Recorder } from "../../model/recorder";
import type { Budget } from "../../values/budget";
import { opaque } from "../../values/conditions";
import type { Flow } from "../../values/flow";
import type { Guard, Guarded } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString } from "../../values/strings";
import { alternatives, isPlain, literal, narrow, unknown, type Piece, type Plain, type Text } from "../../values/text";
import type { Reading } from "../format";
import { InstallPaths } from "./installPaths";
import { narrowed } from "./lists";
import type { Statement } from "./syntax/script";
import { TargetLists } from "./targetLists";
import { Targets } from "./targets";
import { ProjectVariables, Store } from "./variables";

/** A function or a macro. */
export interface Definition {
  statement: Statement;
  parameters: string[];
  /** The arguments of the macro that defined it, which are part of its text. */
  substitutions?: Map<string, Text>;
  /** Whether its body names ARGV0 or the like. */
  readsByNumber: boolean;
  calls: number;
  /** What its calls have done so far: statements run, variables set for the caller, and whether any may have found a package. */
  effects: { statements: number; variables: Set<string>; provides: boolean };
  /** The conditions under which its running calls began. */
  running: Guard[];
}

/** The state of configuring one project. */
export class Evaluation {
  readonly files: Files;
  readonly budget: Budget;
  readonly flow: Flow;
  readonly variables: ProjectVariables;
  readonly properties: Store;
  readonly targetLists = new TargetLists();
  readonly installPaths = new InstallPaths();
  readonly definitions = new Map<string, Guarded<Definition>[]>();
  /** The files being run, outermost first. */
  readonly openFiles: string[] = [];
  /** The written targets that have been recorded as compared, which a loop need not do again. */
  readonly compared = new Set<Piece>();
  targets = new Targets();
  /** The source directory of the CMakeLists.txt being run. */
  directory: string;
  /** That directory and those that added it, outermost first, one to a line. */
  directories = "";
  /** The arguments of the macro being run. */
  substitutions?: Map<string, Text>;
  /** What the innermost `if` tests, and where. */
  condition?: { guard: Guard; span: Span };
  /** The CMake version whose behaviour the project asks for. */
  policies: Version = "3.21";
  /** How many loops around this statement run an unknown number of times. */
  openEndedLoops = 0;
  /** The n of each CMAKE_MATCH_<n> that a file so far reads. A match need set no others. */
  readonly readGroups = new Set<number>();
  /** How often each subdirectory has been added. */
  readonly visits = new Map<string, number>();
  hasProject = false;
  statementsRun = 0;

  constructor(
    reading: Reading,
    public recorder: Recorder,
    readonly root: string,
    private readonly execute: (statement: Statement, evaluation: Evaluation) => void,
  ) {
    ({ files: this.files, budget: this.budget, flow: this.flow } = reading);
    this.directory = dirname(root);
    this.variables = new ProjectVariables(this.flow);
    this.properties = new Store(this.flow, (name) => ({ value: unknown(), defined: opaque(`property ${name}`) }));
  }

  run(statements: Statement[] = []): void {
    this.statementsRun += statements.length;
    this.budget.nested(() => this.flow.sequence(statements, (statement) => this.execute(statement, this)));
  }

  /** A variable's value where the current statement runs. */
  read(name: string): Text {
    this.recorder.unit.reads.add(name);
    return narrowed(this.variables.lookUp(name).value, this.flow.guard);
  }

  /** Sets a variable that CMake itself provides, about which there is nothing to record. */
  provide(name: string, value: Text): void {
    this.variables.scope.set(name, { value, defined: true });
  }

  /** Runs `use` for each form of a text, under the form's condition. */
  forEachForm(text: Text, use: (form: Plain) => void): void {
    if (isPlain(text)) return use(text);
    this.forEachOption(alternatives(narrow(text, this.flow.guard)), use);
  }

  /** Runs the first option whose guard holds, and the last one wherever none does. */
  forEachOption<T>([option, ...others]: Guarded<T>[], use: (value: T) => void): void {
    if (!option) return;
    const guard = others.length === 0 || option.guard;
    this.flow.branch(
      guard,
      () => use(option.value),
      () => this.forEachOption(others, use),
    );
  }

  /** The file that a known path names. One written from the root of the machine is no part of the project. */
  projectPath(path: Text, base = this.directory): string | undefined {
    const name = asString(path);
    const first = path[0];
    const isForeign = first?.kind === "literal" && first.span && /^([/~]|[A-Za-z]:)/.test(first.text);
    return name && !isForeign ? resolve(base, name) : undefined;
  }
}

/** A path as CMake writes it. */
export function pathText(path: string): Plain {
  return literal(path.replaceAll("\\", "/"));
}
