import { dirname, resolve } from "node:path";
import type { Files } from "../../languages/source";
import type { Budget } from "../../values/budget";
import { opaque } from "../../values/conditions";
import type { Flow } from "../../values/flow";
import type { Guard, Guarded } from "../../values/guard";
import { Table } from "../../values/journal";
import type { Span } from "../../values/span";
import { asString } from "../../values/strings";
import { alternatives, isPlain, literal, narrow, unknown, type Piece, type Plain, type Text } from "../../values/text";
import type { Reading } from "../format";
import { Focus } from "./focus";
import { narrowed } from "./lists";
import type { NoteTaker } from "./notes";
import type { Policies } from "./policies";
import type { Statement } from "./syntax/script";
import { Targets } from "./targets";
import { ProjectVariables, remembered, Store } from "./variables";

/** A function or a macro. */
export interface Definition {
  statement: Statement;
  parameters: string[];
  /** The arguments of the macro that defined it, which are part of its text. */
  substitutions?: Map<string, Text>;
  /** Whether its body names ARGV0 or the like. */
  readsByNumber: boolean;
}

/** What the calls of a definition have done so far. */
export interface Usage {
  calls: number;
  statements: number;
  /** Those that it has set for its callers. */
  variables: string[];
  /** Whether it may have found a package. */
  provides: boolean;
}

/**
 * The state of configuring one project. Whatever outlasts the subdirectory that writes it is in a table, so that
 * `Focus` sees it; the other fields say where the evaluation stands.
 */
export class Evaluation {
  readonly focus?: Focus;
  readonly files: Files;
  readonly budget: Budget;
  readonly flow: Flow;
  readonly variables: ProjectVariables;
  readonly properties: Store;
  readonly definitions: Table<string, Guarded<Definition>[]>;
  readonly usage: Table<Definition, Usage>;
  readonly uncalled: Table<Statement, Definition>;
  /** The variables and properties whose values have told the rules something. */
  readonly heldVariables: Table<string, true>;
  /** The written targets that have been recorded as compared, which a loop need not do again. */
  readonly compared: Table<Piece, true>;
  /** The n of each CMAKE_MATCH_<n> that a file so far reads. A match need set no others. */
  readonly readGroups: Table<number, true>;
  /** How often each subdirectory has been added. */
  readonly visits: Table<string, number>;
  targets: Targets;
  /** The source directory of the CMakeLists.txt being run. */
  directory: string;
  /** That directory and those that added it, outermost first, one to a line. */
  directories = "";
  /** The targets that have sources in that directory's list. */
  builtHere = new Set<string>();
  /** What commands such as add_compile_options give to each target that is defined from here on. */
  handedDown: readonly (Guarded<(target: string) => void> & { variable?: string })[] = [];
  /** The files being run, outermost first. */
  openFiles: readonly string[] = [];
  /** The functions and macros being run, each with the condition under which it began. */
  running: readonly Guarded<Definition>[] = [];
  /** The arguments of the macro being run. */
  substitutions?: Map<string, Text> = undefined;
  /** What the innermost `if` tests, and where. */
  condition?: { guard: Guard; span: Span } = undefined;
  policies: Policies = { keepsVariables: true, honoursLinkOnly: true };
  /** How many loops around this statement run an unknown number of times. */
  openEndedLoops = 0;
  /** Without those of the subdirectories that have ended. */
  statementsRun = 0;

  constructor(
    { files, budget, flow, focus }: Reading,
    public recorder: NoteTaker,
    readonly root: string,
    private readonly execute: (statement: Statement, evaluation: Evaluation) => void,
  ) {
    this.focus = focus && new Focus(focus, files);
    this.files = this.focus?.files ?? files;
    this.budget = budget;
    this.flow = flow;
    this.directory = dirname(root);
    this.variables = new ProjectVariables(flow);
    this.properties = new Store(
      flow,
      remembered((name) => ({ value: unknown(), defined: opaque(`property ${name}`) })),
    );
    this.targets = new Targets(flow);
    this.definitions = new Table(flow.journal);
    this.usage = new Table(flow.journal);
    this.uncalled = new Table(flow.journal);
    this.heldVariables = new Table(flow.journal);
    this.compared = new Table(flow.journal);
    this.readGroups = new Table(flow.journal);
    this.visits = new Table(flow.journal);
  }

  /** Returns what brings the evaluation back to where it stands now. Tables stay as they are. */
  bookmark(): () => void {
    const { variables, flow, budget, recorder } = this;
    const { scope, directoryScope } = variables;
    const [fields, guard, depth, order] = [{ ...this }, flow.guard, budget.depth, recorder.order];
    return () => {
      Object.assign(this, fields);
      Object.assign(variables, { scope, directoryScope });
      [flow.guard, budget.depth, recorder.order] = [guard, depth, order];
    };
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

  /** Applies something to each target that this directory and its subdirectories go on to define. */
  handDown(apply: (target: string) => void, variable?: string): void {
    this.handedDown = [...this.handedDown, { guard: this.flow.guard, value: apply, variable }];
  }

  /** Runs `use` for each form of a text, under the form's condition. */
  forEachForm(text: Text, use: (form: Plain) => void): void {
    if (isPlain(text)) return use(text);
    this.forEachOption(alternatives(narrow(text, this.flow.guard)), use);
  }

  /** `forEachForm` for an item of a list, where that item is present. */
  forEachFormOf({ guard, value }: Guarded<Text>, use: (form: Plain) => void): void {
    this.flow.when(guard, () => this.forEachForm(value, use));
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
