import { recordPossibleGpus } from "../../model/gpuLists";
import { always, and, assuming, not, type Guard, type Guarded } from "../../values/guard";
import type { List } from "../../values/lists";
import { asString } from "../../values/strings";
import { alternatives, either, empty, literal, unknown, type Text } from "../../values/text";
import { keywords, Sections, take, type Arg } from "./call";
import { evaluateCondition } from "./conditions";
import type { Evaluation } from "./evaluation";
import { expand, readAt } from "./expand";
import { define } from "./functions";
import { bounded } from "./guards";
import { elementsOf, listOf } from "./lists";
import { isOpenEnded, oneOf, question } from "./symbols";
import type { Statement } from "./syntax/script";

type Block = (statement: Statement, evaluation: Evaluation) => void;

const runIf: Block = (statement, evaluation) => {
  const { body, otherwise, span } = statement;
  const guard = evaluateCondition(statement, evaluation);
  const outer = evaluation.condition;
  evaluation.flow.branch(
    guard,
    () => {
      evaluation.condition = { guard, span };
      evaluation.run(body);
    },
    () => {
      evaluation.condition = { guard: not(guard), span };
      if (otherwise?.name === "elseif") evaluation.budget.nested(() => runIf(otherwise, evaluation));
      else if (otherwise) evaluation.run(otherwise.body);
    },
  );
  evaluation.condition = outer;
};

/** One pass through a loop's body. An open-ended pass stands for any number of them. */
interface Pass {
  values: Text[];
  isOpenEnded: boolean;
}

const stepsPerPass = 10;

function runLoop(statement: Statement, names: string[], passes: Iterable<Guarded<Pass>>, evaluation: Evaluation) {
  const { flow, budget, variables } = evaluation;
  const restorers = names.map((name) => variables.scope.keep(name));
  flow.sequence(passes, ({ guard, value: pass }) => {
    budget.step(statement.span, stepsPerPass);
    flow.when(bounded(assuming(guard, flow.guard), flow.guard), () => {
      names.forEach((name, index) => evaluation.provide(name, pass.values[index] ?? empty));
      evaluation.openEndedLoops += Number(pass.isOpenEnded);
      evaluation.run(statement.body);
      evaluation.openEndedLoops -= Number(pass.isOpenEnded);
      for (const restore of restorers) restore();
    });
    flow.resume("continue");
  });
  flow.resume("break");
}

function passesOver(items: List): Guarded<Pass>[] {
  return items.flatMap((item) => {
    if (!alternatives(item.value).some(({ value }) => isOpenEnded(value))) {
      return { guard: item.guard, value: { values: [item.value], isOpenEnded: false } };
    }
    return alternatives(item.value).map(({ guard, value }) => ({
      guard: and(and(item.guard, guard), isOpenEnded(value) ? question("has items", value) : true),
      value: { values: [oneOf(value)], isOpenEnded: isOpenEnded(value) },
    }));
  });
}

function unknownPass(names: string[], { flow }: Evaluation): Guarded<Pass>[] {
  return [{ guard: flow.undecidable(), value: { values: names.map(() => unknown()), isOpenEnded: true } }];
}

function* range([first = 0, second, step = 1]: number[]): Iterable<Guarded<Pass>> {
  const [start, stop] = second === undefined ? [0, first] : [first, second];
  const stride = Math.max(Math.abs(step), 1) * (start > stop ? -1 : 1);
  for (let count = start; (stop - count) * stride >= 0; count += stride) {
    yield always({ values: [literal(String(count))], isOpenEnded: false });
  }
}

function listNamed({ guard, value, written }: Arg, evaluation: Evaluation): List {
  return alternatives(value).flatMap((form) => {
    const name = asString(form.value);
    const items = name === undefined ? [always(unknown())] : elementsOf(readAt(name, written.span, evaluation));
    return items.map((item) => ({ ...item, guard: and(and(guard, form.guard), item.guard) }));
  });
}

const loopSources = keywords("LISTS ITEMS");

const runForeach: Block = (statement, evaluation) => {
  const args = expand(statement, evaluation);
  const [[variable], rest] = take(args, 1);
  const names = [variable?.word ?? ""];
  const zip = args.findIndex(({ word }, index) => word === "ZIP_LISTS" && args[index - 1]?.word === "IN");
  if (zip > 0) return runZipped(statement, args.slice(0, zip - 1), args.slice(zip + 1), evaluation);
  if (rest[0]?.word === "RANGE") {
    const numbers = rest.slice(1).map(({ word, guard }) => (guard === true && word ? Number(word) : NaN));
    const passes = numbers.every(Number.isInteger) ? range(numbers) : unknownPass(names, evaluation);
    return runLoop(statement, names, passes, evaluation);
  }
  const sections =
    rest[0]?.word === "IN" ? new Sections(rest.slice(1), loopSources).all : [{ keyword: "", value: rest }];
  const items = sections.flatMap(({ keyword, value }): List => {
    if (keyword === "LISTS") return value.flatMap((arg) => listNamed(arg, evaluation));
    recordPossibleGpus(evaluation.recorder, names.join(), listOf(value), statement);
    return value;
  });
  runLoop(statement, names, passesOver(items), evaluation);
};

function runZipped(statement: Statement, variables: Arg[], listNames: Arg[], evaluation: Evaluation): void {
  const lists = listNames.map((arg) => listNamed(arg, evaluation));
  const names = lists.map((_, index) =>
    variables.length > 1 ? `${variables[index]?.word}` : `${variables[0]?.word}_${index}`,
  );
  const isKnown = lists.flat().every(({ guard, value }) => guard === true && asString(value) !== undefined);
  const passes = Array.from({ length: Math.max(0, ...lists.map(({ length }) => length)) }, (_, index) =>
    always({ values: lists.map((list) => list[index]?.value ?? empty), isOpenEnded: false }),
  );
  runLoop(statement, names, isKnown ? passes : unknownPass(names, evaluation), evaluation);
}

const runWhile: Block = (statement, evaluation) => {
  const { flow, variables } = evaluation;
  const start = flow.guard;
  function* passes(): Iterable<Guarded<Pass>> {
    for (let guard: Guard = true; guard === true;) {
      guard = evaluateCondition(statement, evaluation);
      // After a break that may or may not be taken, nothing says that the loop ever ends.
      if (guard === true && flow.guard !== start) guard = flow.undecidable();
      if (guard !== false) yield { guard, value: { values: [], isOpenEnded: guard !== true } };
      isOpen = guard !== false;
    }
  }
  let isOpen = false;
  const changed = variables.scope.changesIn(() => runLoop(statement, [], passes(), evaluation));
  if (!isOpen) return;
  const wentOn = flow.undecidable();
  for (const name of changed) evaluation.provide(name, either(wentOn, unknown(), variables.lookUp(name).value));
};

const blockKeywords = keywords("SCOPE_FOR PROPAGATE");

const runBlock: Block = (statement, evaluation) => {
  const sections = new Sections(expand(statement, evaluation), blockKeywords);
  const scopes = sections.values("SCOPE_FOR").map(({ word }) => word);
  if (scopes.length > 0 && !scopes.includes("VARIABLES")) return evaluation.run(statement.body);
  const { variables } = evaluation;
  variables.inNewScope(() => {
    evaluation.run(statement.body);
    for (const { word } of sections.values("PROPAGATE"))
      if (word) variables.scope.setInParent(word, variables.scope.get(word));
  });
};

/** The commands that have a body. They expand their own arguments. */
export const blocks = new Map<string, Block>([
  ["if", runIf],
  ["foreach", runForeach],
  ["while", runWhile],
  ["block", runBlock],
  ["function", define],
  ["macro", define],
]);
