import type { Reading } from "../../formats/format";
import { isCompilerName, PROBE, recordCommand, type Word } from "../../model/commandLine";
import { recordWrittenFile } from "../../model/editedText";
import { within, type Place, type Recorder } from "../../model/recorder";
import type { VersionTest } from "../../model/versionTests";
import { opaque, setting } from "../../values/conditions";
import type { Variables } from "../../values/flow";
import { always, and, anyOf, eitherGuard, not, type Guard } from "../../values/guard";
import type { List } from "../../values/lists";
import { spanKey, type Span } from "../../values/span";
import { meaningOf, outline } from "../../values/strings";
import { alternatives, concat, either, empty, isPlain, literal, mapPieces } from "../../values/text";
import { symbol, unknown, type Text } from "../../values/text";
import { assign, declare } from "./assignments";
import { builtins, printInto } from "./builtins";
import { extendedTest } from "./conditions";
import { runCase, runChain, runChoice, runFor, runIf, runPipeline, runWhile } from "./control";
import { Environment } from "./environment";
import { Expander } from "./expansion";
import { asksHowItWent } from "./failures";
import { outputOf, withoutFinalNewlines } from "./output";
import { parseScript } from "./parser";
import { declaringCommands, type SimpleCommand, type Statement } from "./syntax";
import { itemsOf, scalar, Scopes, textOf } from "./variables";

/** A command being run. `words` are its arguments. */
export interface Call {
  name: string;
  words: Word[];
  place: Place;
  shell: Shell;
}

/** One that returns a guard succeeds just there; any other always does. */
export type Handler = ((call: Call) => Guard | undefined) | ((call: Call) => void);

export interface ShellOptions {
  /** The commands that a format brings. A function of the script goes before them. */
  commands?: Record<string, Handler>;
  /** The value of a variable that the script has not set, where the format knows it. */
  inherited?(name: string): Text | undefined;
}

/** Programs that are run for their effect, and are expected to succeed. */
const action = /^(cmake\d?|[eg]?make|ninja|meson|configure|mkdir|pushd|popd|rm|cp|mv|ln|sed|install|source|\.)$/;
const mostOptionalPrograms = 4;

/** Evaluates shell scripts without running anything, and records what their commands mean for ROCm. */
export class Shell {
  readonly scopes: Scopes;
  readonly expander = new Expander(this);
  readonly environment: Environment;
  readonly exported = new Set<string>();
  /** What the current command reads, where that is known. */
  input?: Text;
  /** What the innermost branch tests. */
  condition?: { guard: Guard; span: Span };
  /** Present while the condition of an `if` runs. */
  versionTests?: VersionTest[];
  loops = 0;
  readonly functions = new Map<string, Statement>();
  private readonly running: string[] = [];
  private readonly statuses: Variables<Guard>;
  /** Present while something takes the output. */
  private output?: Variables<Text>;
  private span: Span;
  private isTrying = false;

  constructor(
    readonly recorder: Recorder,
    readonly reading: Reading,
    private readonly options: ShellOptions = {},
  ) {
    this.scopes = new Scopes(reading.flow, options.inherited);
    this.environment = new Environment(recorder, reading.flow, this.scopes);
    this.statuses = reading.flow.variables((condition, yes, no) => eitherGuard(condition, yes ?? true, no ?? true));
    this.span = recorder.unit.span;
  }

  /** `place` stands in for whatever has no place of its own in the script. */
  run(script: Text, place: Span): void {
    this.evaluate(script, place);
    this.reading.flow.resume("return");
  }

  set(name: string, value: Text): void {
    this.scopes.set(name, scalar(value));
  }

  get(name: string): Text {
    return textOf(this.scopes.get(name));
  }

  setArray(name: string, items: List): void {
    this.scopes.set(name, { kind: "array", items });
  }

  /** None for a variable that the script has not set. */
  getArray(name: string): List {
    const variable = this.scopes.own(name);
    return variable ? itemsOf(variable) : [];
  }

  /** Runs a function of the script, if there is one of this name. */
  call(name: string, span: Span): void {
    if (this.functions.has(name)) this.execute([always(literal(name))], { span });
  }

  print(text: Text): void {
    this.output?.set("", concat(this.output.get("") ?? empty, text));
  }

  /** Where the last command succeeded. */
  get status(): Guard {
    return this.statuses.get("") ?? true;
  }

  set status(guard: Guard) {
    this.statuses.set("", guard);
  }

  get inFunction(): boolean {
    return this.running.length > 0;
  }

  evaluate(script: Text, place: Span): Guard {
    this.reading.budget.step(place);
    const { statements, broken } = parseScript(script, this.reading);
    if (broken) this.recorder.unread("the unfinished part of the script", { span: place });
    this.span = place;
    this.runAll(statements);
    return this.status;
  }

  runAll(statements: Statement[]): void {
    if (statements.length === 0) this.status = true;
    this.reading.flow.sequence(statements.entries(), ([at, statement]) => {
      if (asksHowItWent(this, statements[at + 1])) this.trying(() => this.runOne(statement));
      else this.runOne(statement);
    });
  }

  runOne(statement: Statement): void {
    const { budget } = this.reading;
    const { input, output, span } = this;
    this.span = statement.span ?? span;
    budget.step(this.span);
    if (statement.input === "unknown") this.input = undefined;
    else if (statement.input) this.input = concat(this.expander.whole(statement.input.parts).value, literal("\n"));
    if (statement.document && statement.divertsOutput) {
      recordWrittenFile(this.recorder, statement.document.text, { span: this.span });
    }
    if (statement.divertsOutput) this.output = undefined;
    budget.nested(() => this.dispatch(statement, { span: this.span }));
    this.input = input;
    this.output = output;
    this.span = span;
  }

  /** Follows both sides of a condition that was written at `span`. */
  choose(guard: Guard, span: Span, yes: () => void, no: () => void): void {
    const outer = this.condition;
    const side = (holds: Guard, run: () => void) => () => {
      // The last arm of a `case` tests nothing itself.
      if (holds !== true) this.condition = { guard: holds, span };
      run();
    };
    this.reading.flow.branch(guard, side(guard, yes), side(not(guard), no));
    this.condition = outer;
  }

  /** Runs what the script allows to fail. */
  trying(run: () => void): void {
    const outer = this.isTrying;
    this.isTrying = true;
    run();
    this.isTrying = outer;
  }

  subshell(run: () => void): void {
    const { loops } = this;
    this.loops = 0;
    this.scopes.inside("subshell", run);
    this.reading.flow.resume("return");
    this.loops = loops;
  }

  /** What `run` prints. */
  capture(run: () => void): Text {
    const outer = this.output;
    const output = this.reading.flow.variables<Text>((condition, yes, no) =>
      either(condition, yes ?? empty, no ?? empty),
    );
    this.output = output;
    run();
    this.output = outer;
    return output.get("") ?? empty;
  }

  substitute(body: Statement[], span?: Span): Text {
    const printed = withoutFinalNewlines(this.capture(() => this.subshell(() => this.runAll(body))));
    return mapPieces(printed, (piece) => (piece.kind === "symbol" && !piece.span ? [{ ...piece, span }] : [piece]));
  }

  /** Runs a command whose words are expanded, and says where it succeeds. */
  execute([first, ...words]: Word[], place: Place, withFunctions = true): Guard {
    if (!first) return true;
    if (first.guard === true && isPlain(first.value)) return this.invoke(first.value, words, place, withFunctions);
    // Where many words may be absent, there is no telling which one is the program.
    if (
      [first, ...words].slice(0, mostOptionalPrograms + 1).filter(({ guard }) => guard !== true).length >
      mostOptionalPrograms
    ) {
      return this.invoke(unknown(), [first, ...words], place, false);
    }
    const { flow, budget } = this.reading;
    const where = (guard: Guard, yes: () => Guard, no: () => Guard) =>
      anyOf(flow.branch(guard, yes, no).map((side) => and(side.guard, side.value)));
    const forms = alternatives(first.value);
    const named = () =>
      anyOf(
        forms.map(({ guard, value }) =>
          where(
            guard,
            () => this.invoke(value, words, place, withFunctions),
            () => false,
          ),
        ),
      );
    return where(first.guard, named, () => budget.nested(() => this.execute(words, place, withFunctions)));
  }

  private invoke(program: Text, words: Word[], place: Place, withFunctions: boolean): Guard {
    const name = outline(program);
    const body = withFunctions ? this.functions.get(name) : undefined;
    if (body) return this.runFunction(name, body, words);
    this.environment.commandRuns(name, words);
    const table = [this.options.commands ?? {}, builtins].find((each) => Object.hasOwn(each, name));
    const handler = name === "printf" && outline(words[0]?.value ?? empty) === "-v" ? printInto : table?.[name];
    if (handler) return handler({ name, words, place, shell: this }) ?? true;

    const meaning = meaningOf(program);
    const isCompiler = meaning?.is === "input" && /^(CC|CXX|FC|HIPCXX)$/.test(meaning.name);
    const base = name.slice(name.lastIndexOf("/") + 1);
    // A compiler that may fail is being asked what it can build.
    const isProbe = this.isTrying && (isCompiler || isCompilerName(base));
    const here = isProbe ? within(place, opaque(PROBE)) : place;
    recordCommand(this.recorder, [always(isCompiler ? literal("cc") : program), ...words], here);
    if (this.output) this.print(outputOf(base, words, this.input) ?? this.unknownOutput(base, words));
    if (base === "echo" || base === "printf") return true;
    return action.test(base) ? setting(`${spanKey(place.span)} succeeds`, true) : "unknown";
  }

  /** The output of a program, which carries on that of the programs that fed it. */
  private unknownOutput(program: string, words: List): Text {
    const programs = new Set<string>();
    mapPieces(concat(this.input ?? empty, ...words.map(({ value }) => value)), (piece) => {
      if (piece.kind === "symbol" && piece.meaning.is === "output")
        for (const each of piece.meaning.programs) programs.add(each);
      return empty;
    });
    return symbol({ is: "output", programs: [...programs.add(program)] });
  }

  private runFunction(name: string, body: Statement, words: List): Guard {
    if (this.running.filter((each) => each === name).length > 2) {
      this.print(unknown());
      return "unknown";
    }
    const { loops } = this;
    this.running.push(name);
    this.loops = 0;
    this.scopes.inside("function", () => {
      this.scopes.setLocal("@", { kind: "array", items: words });
      this.runOne(body);
    });
    this.reading.flow.resume("return");
    this.loops = loops;
    this.running.pop();
    return this.status;
  }

  private dispatch(statement: Statement, place: Place): void {
    switch (statement.kind) {
      case "simple":
        return this.runSimple(statement, place);
      case "pipeline":
        return runPipeline(this, statement);
      case "chain":
        return runChain(this, statement, place);
      case "group":
        return this.runAll(statement.body);
      case "subshell":
        return this.subshell(() => this.runAll(statement.body));
      case "if":
        return runIf(this, statement, place);
      case "while":
      case "until":
        return runWhile(this, statement);
      case "for":
        return runFor(this, statement, place);
      case "case":
        return runCase(this, statement, place);
      case "choice":
        return runChoice(this, statement);
      case "function":
        this.functions.set(statement.name, statement.body);
        this.status = true;
        return;
      case "test":
        this.status = extendedTest(this, statement.words);
        return;
      case "arithmetic": {
        const number = this.expander.number(statement.parts);
        this.status = number === undefined ? "unknown" : number !== 0;
      }
    }
  }

  private runSimple(command: SimpleCommand, place: Place): void {
    if (declaringCommands.has(command.words[0]?.raw ?? "")) {
      declare(this, command, place);
      this.status = true;
      return;
    }
    const words = this.expander.words(command.words);
    if (words.length === 0) {
      this.status = true;
      for (const assignment of command.assignments) assign(this, assignment, {}, place);
    } else if (command.assignments.length === 0) this.status = this.execute(words, place);
    else {
      this.scopes.inside("function", () => {
        for (const assignment of command.assignments) assign(this, assignment, { local: true, exported: true }, place);
        this.status = this.execute(words, place);
      });
    }
  }
}
