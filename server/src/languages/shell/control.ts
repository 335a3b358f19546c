import { recordPossibleGpus } from "../../model/gpuLists";
import type { Place } from "../../model/recorder";
import { isRocmTest } from "../../model/versions";
import { recordVersionTests } from "../../model/versionTests";
import { anyOf, not, someTest } from "../../values/guard";
import { join } from "../../values/lists";
import { meaningOf } from "../../values/strings";
import { literal, unknown } from "../../values/text";
import { matching, recordCompared } from "./conditions";
import { givesUp, goesOnAfterFailure } from "./failures";
import type { Shell } from "./shell";
import type { Command, Statement, WordSyntax } from "./syntax";
import { itemsOf, scalar } from "./variables";

type Of<Kind> = Command & { kind: Kind };

const mostRounds = 100;

export function runIf(shell: Shell, { condition, body, otherwise }: Of<"if">, place: Place): void {
  const [outer, tests] = [shell.versionTests, []];
  shell.versionTests = tests;
  if ([...body, ...otherwise].some((each) => givesUp(shell, each))) shell.runAll(condition);
  else shell.trying(() => shell.runAll(condition));
  shell.versionTests = outer;
  const isInVersionTest = someTest(shell.reading.flow.guard, isRocmTest);
  recordVersionTests(shell.recorder, tests, !isInVersionTest && !condition.some(hasAlternatives));
  shell.choose(
    shell.status,
    condition[0]?.span ?? place.span,
    () => shell.runAll(body),
    () => shell.runAll(otherwise),
  );
}

function hasAlternatives(statement: Statement): boolean {
  const isOr = ({ raw }: WordSyntax) => raw === "||" || raw === "-o";
  if (statement.kind === "simple" || statement.kind === "test") return statement.words.some(isOr);
  if (statement.kind !== "chain") return true;
  const { first, rest } = statement;
  return hasAlternatives(first) || rest.some((each) => each.operator === "||" || hasAlternatives(each.statement));
}

export function runChain(shell: Shell, { first, rest }: Of<"chain">, place: Place): void {
  if (rest.some((each) => goesOnAfterFailure(shell, each))) shell.trying(() => shell.runOne(first));
  else shell.runOne(first);
  shell.reading.flow.sequence(rest, ({ operator, statement }) => {
    const goesOn = operator === "&&" ? shell.status : not(shell.status);
    shell.choose(
      goesOn,
      first.span ?? place.span,
      () => shell.runOne(statement),
      () => (shell.status = operator === "||"),
    );
  });
}

export function runCase(shell: Shell, { subject, arms }: Of<"case">, place: Place): void {
  const { expander, reading } = shell;
  const text = expander.whole(subject.parts).value;
  for (const { raw, parts } of arms.flatMap(({ patterns }) => patterns)) {
    if (raw.includes("gfx")) recordCompared(shell, expander.whole(parts).value);
  }
  const from = (index: number): void => {
    const arm = arms[index];
    if (!arm) return shell.runAll([]);
    const taken = anyOf(arm.patterns.map(({ parts }) => matching(text, expander.pattern(parts), reading.budget)));
    const run = () => {
      shell.runAll(arm.body);
      if (arm.fallsThrough)
        for (const later of arms.slice(index + 1)) reading.flow.when("unknown", () => shell.runAll(later.body));
    };
    shell.choose(taken, subject.span ?? place.span, run, () => reading.budget.nested(() => from(index + 1)));
  };
  from(0);
}

function loop<T>(shell: Shell, rounds: Iterable<T>, run: (round: T) => void): void {
  const { flow, budget } = shell.reading;
  shell.loops++;
  shell.status = true;
  flow.sequence(rounds, (round) => {
    budget.step();
    run(round);
    flow.resume("continue");
  });
  flow.resume("break");
  shell.loops--;
}

/** Runs one round that stands for any number of them, so what it changes is unknown afterwards. */
function repeatedly(shell: Shell, round: () => void): void {
  const changed = shell.scopes.inside("subshell", round);
  for (const name of changed) shell.scopes.set(name, scalar(unknown()));
}

export function runFor(shell: Shell, { variable, words, body }: Of<"for">, place: Place): void {
  const items = words ? shell.expander.words(words, true) : itemsOf(shell.scopes.own("@") ?? scalar(unknown()));
  recordPossibleGpus(shell.recorder, variable.raw, join(items, literal(";")), { span: variable.span ?? place.span });
  loop(shell, items, ({ guard, value }) =>
    shell.reading.flow.when(guard, () => {
      const round = () => {
        shell.set(variable.raw, value);
        shell.runAll(body);
      };
      const meaning = meaningOf(value)?.is;
      if (meaning === "unknown" || meaning === "input") repeatedly(shell, round);
      else round();
    }),
  );
}

export function runWhile(shell: Shell, { kind, condition, body }: Of<"while" | "until">): void {
  const { flow } = shell.reading;
  loop(shell, Array(mostRounds + 1).keys(), (round) => {
    shell.runAll(condition);
    const goesOn = kind === "while" ? shell.status : not(shell.status);
    if (goesOn === true && round < mostRounds) return shell.runAll(body);
    if (goesOn !== false) flow.when("unknown", () => repeatedly(shell, () => shell.runAll(body)));
    shell.status = round === 0 && goesOn === false ? true : "unknown";
    flow.exit("break");
  });
}

export function runPipeline(shell: Shell, { stages, negated }: Of<"pipeline">): void {
  const outer = shell.input;
  stages.forEach((stage, index) => {
    const run = () => (stages.length > 1 ? shell.subshell(() => shell.runOne(stage)) : shell.runOne(stage));
    if (index < stages.length - 1) shell.input = shell.capture(run);
    else run();
  });
  shell.input = outer;
  if (negated) shell.status = not(shell.status);
}

export function runChoice(shell: Shell, { options }: Of<"choice">): void {
  const from = ([first, ...rest]: typeof options): void => {
    if (!first) return;
    const run = () => shell.reading.flow.sequence(first.value, (statement) => shell.runOne(statement));
    if (rest.length === 0) run();
    else shell.reading.flow.branch(first.guard, run, () => from(rest));
  };
  from(options);
}
