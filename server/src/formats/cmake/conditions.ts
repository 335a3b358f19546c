import { extname } from "node:path";
import { componentOfTarget } from "../../catalog/components";
import { opaque, setting } from "../../values/conditions";
import { and, assuming, not, or, type Guard } from "../../values/guard";
import { nonEmpty } from "../../values/lists";
import type { Span } from "../../values/span";
import { asString, guardWhere, outline } from "../../values/strings";
import { either, mapForms, type Plain, type Text } from "../../values/text";
import { argsOf, readAt, valueOf } from "./expand";
import { compare, constantOf, isAmong, isTrue, keepCaptures, matches, operators } from "./comparisons";
import type { Evaluation } from "./evaluation";
import { bounded } from "./guards";
import { elementsOf, holdsSemicolon } from "./lists";
import { versionMeaning } from "./outside";
import { patternOf } from "./patterns";
import { hasPolicy } from "./policies";
import { noteCondition } from "./probes";
import { question } from "./symbols";
import type { Command } from "./syntax/command";
import { recordCompared, recordFlaws, type Compared } from "./testedValues";

interface Operand {
  value: Text;
  /** Set for what may be a keyword: unquoted, and wholly known. */
  word?: string;
  quoted: boolean;
  /** Whether it was written out, with no variable in it. */
  verbatim: boolean;
  span: Span;
}

function exists(path: Plain, evaluation: Evaluation, asDirectory: boolean): Guard {
  if (path.length === 0) return false;
  const file = evaluation.projectPath(path);
  // What the source tree lacks may yet be generated or checked out.
  if (file && evaluation.files.exists(file)) {
    if (!asDirectory || evaluation.files.list(file).length > 0) return true;
    if (extname(file)) return false;
  }
  const isVersionFile = /\.info\/version[\w-]*$/.test(outline(path));
  return isVersionFile ? setting("ROCm has a version file", true) : question("exists", path);
}

function isDefined(name: string, { variables, recorder }: Evaluation): Guard {
  const [, store, inner = name] = /^(ENV|CACHE)\{(.*)\}$/.exec(name) ?? [];
  recorder.unit.reads.add(inner);
  if (!store) return variables.lookUp(name).defined;
  return (store === "ENV" ? variables.environment : variables.cache).get(inner).defined;
}

function isTarget(name: string, { targets, recorder, budget }: Evaluation): Guard {
  if (componentOfTarget(name) && budget.place) {
    const test = recorder.fact({ span: budget.place });
    recorder.revise((draft) => (draft.testOfRocmTarget ??= test));
  }
  return targets.exists(name);
}

type Unary = (form: Plain, evaluation: Evaluation) => Guard | undefined;

const byName =
  (test: (name: string, evaluation: Evaluation) => Guard): Unary =>
  (form, evaluation) => {
    const name = asString(form);
    return name === undefined ? undefined : test(name, evaluation);
  };
const unanswered: Unary = () => undefined;

const unaryTests = new Map<string, Unary>([
  ["DEFINED", byName(isDefined)],
  ["TARGET", byName(isTarget)],
  ["COMMAND", byName((name, { definitions }) => !!definitions.get(name.toLowerCase()) || opaque(`COMMAND ${name}`))],
  ["POLICY", byName(hasPolicy)],
  ["EXISTS", (form, evaluation) => exists(form, evaluation, false)],
  ["IS_DIRECTORY", (form, evaluation) => exists(form, evaluation, true)],
  ["IS_ABSOLUTE", (form) => (form[0]?.kind === "symbol" ? undefined : /^([/~]|[A-Za-z]:)/.test(outline(form)))],
  ...["TEST", "IS_SYMLINK", "IS_READABLE", "IS_WRITABLE", "IS_EXECUTABLE"].map((name) => [name, unanswered] as const),
]);

const otherBinaryTests = ["MATCHES", "IN_LIST", "IS_NEWER_THAN", "PATH_EQUAL"];

/** Evaluates the arguments of one `if` or `while`. Each method gives undefined where they are malformed. */
class Condition {
  readonly compared: Compared[] = [];
  private position = 0;

  constructor(
    private readonly operands: Operand[],
    private readonly evaluation: Evaluation,
  ) {}

  whole(): Guard | undefined {
    const guard = this.operands.length > 0 && this.chain();
    return this.position < this.operands.length ? undefined : guard;
  }

  private accept(word: string): boolean {
    const found = this.operands[this.position]?.word === word;
    if (found) this.position++;
    return found;
  }

  /** AND and OR have the same precedence in CMake. */
  private chain(): Guard | undefined {
    let guard = this.negation();
    while (guard !== undefined) {
      const combine = this.accept("AND") ? and : this.accept("OR") ? or : undefined;
      if (!combine) break;
      const next = this.negation();
      guard = next === undefined ? undefined : combine(guard, next);
    }
    return guard;
  }

  private negation(): Guard | undefined {
    if (!this.accept("NOT")) return this.test();
    const guard = this.test();
    return guard === undefined ? undefined : not(guard);
  }

  private test(): Guard | undefined {
    if (this.accept("(")) {
      const guard = this.evaluation.budget.nested(() => this.chain());
      return this.accept(")") ? guard : undefined;
    }
    const first = this.operands[this.position];
    const second = this.operands[this.position + 1];
    const third = this.operands[this.position + 2];
    if (!first) return undefined;
    const unary = unaryTests.get(first.word ?? "");
    if (unary && second) {
      this.position += 2;
      return guardWhere(second.value, (form) => unary(form, this.evaluation) ?? question(`${first.word}`, form));
    }
    if (second?.word && third && (operators.has(second.word) || otherBinaryTests.includes(second.word))) {
      this.position += 3;
      return this.binary(first, second.word, third);
    }
    this.position++;
    return this.truth(first);
  }

  private truth({ value, quoted, verbatim, span }: Operand): Guard {
    const { evaluation } = this;
    return guardWhere(value, (form) => {
      const word = asString(form);
      if (word === undefined) return form.length === 1 ? isTrue(form) : question("holds", form);
      if (!quoted && holdsSemicolon(form)) return question("holds", form);
      const constant = constantOf(word);
      if (constant !== undefined || quoted) return constant ?? false;
      return (verbatim || this.isVariable(word, /_/.test(word))) && isTrue(readAt(word, span, evaluation));
    });
  }

  /** CMake takes a word for a variable if one is defined. For one that the project has not set, we go by its looks. */
  private isVariable(word: string, isLikely: boolean): boolean {
    if (!this.evaluation.variables.isUntouched(word)) return true;
    return isLikely && /^(?!gfx)[A-Za-z_][\w-]*$/.test(word);
  }

  private valueOf({ value, quoted, verbatim, span }: Operand, isExpected: boolean): Text {
    if (quoted) return value;
    const { evaluation } = this;
    return mapForms(value, (form) => {
      const word = asString(form);
      if (!word) return form;
      const isLikely = verbatim && (isExpected || /^[A-Z].*_[A-Z]/.test(word) || !!versionMeaning(word));
      if (!this.isVariable(word, isLikely)) return form;
      const { cleared } = evaluation.variables.scope.get(word);
      return either(and(cleared, not(evaluation.variables.lookUp(word).defined)), form, readAt(word, span, evaluation));
    });
  }

  private binary(first: Operand, name: string, second: Operand): Guard {
    const { evaluation } = this;
    const span = { ...first.span, end: second.span.end };
    const operator = operators.get(name);
    const left = this.valueOf(first, name !== "IN_LIST" && !this.isVariable(second.word ?? "", false));
    if (operator) {
      const right = this.valueOf(second, operator.order !== "STR");
      this.compared.push({ operator, left, right, span });
      if (name === "STREQUAL") for (const side of [left, right]) recordCompared(side, name, span, evaluation);
      return compare(operator, left, right);
    }
    if (name === "MATCHES") {
      keepCaptures(left, patternOf(asString(second.value)), evaluation);
      return matches(left, second.value);
    }
    const list = asString(second.value);
    if (name !== "IN_LIST" || list === undefined) return evaluation.flow.undecidable();
    recordCompared(left, name, span, evaluation);
    const items = readAt(list, second.span, evaluation);
    // An empty list holds the empty string if it is defined, and if this version of CMake sees it so.
    const areEmpty = and(not(nonEmpty(left)), not(nonEmpty(items)));
    return or(isAmong(left, elementsOf(items)), areEmpty !== false && and(areEmpty, evaluation.flow.undecidable()));
  }
}

export function evaluateCondition(command: Command, evaluation: Evaluation): Guard {
  if (command.unfinished) return evaluation.flow.undecidable();
  const operands: Operand[] = [];
  for (const written of command.args) {
    const { quoted, parts, span } = written;
    const whole = valueOf(parts, evaluation);
    const add = (value: Text, word?: string) => operands.push({ value, word, quoted, verbatim: whole === parts, span });
    if (quoted || asString(whole) === undefined) add(whole);
    else for (const { value, word } of argsOf(written, whole, evaluation)) add(value, word);
  }
  const condition = new Condition(operands, evaluation);
  const guard = condition.whole() ?? evaluation.flow.undecidable();
  recordFlaws(condition.compared, guard, evaluation);
  noteCondition(evaluation.recorder, "tests", guard);
  return bounded(assuming(guard, evaluation.flow.guard), evaluation.flow.guard);
}
