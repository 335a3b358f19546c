import { isRealTarget, recordGpus, resemblesTarget } from "../../model/gpuLists";
import { constantOf } from "./comparisons";
import type { Evaluation } from "./evaluation";
import { expand } from "./expand";
import { listOf } from "./lists";
import type { Statement } from "./syntax/script";

/** Where the variable's name stands in the commands that spell out a list after it. */
const namePositions = new Map([
  ["set", 0],
  ["foreach", 0],
  ["list", 1],
]);

function recordList(statement: Statement, evaluation: Evaluation): void {
  const position = namePositions.get(statement.name);
  if (position === undefined) return;
  if (!statement.args.every(({ parts }) => parts.every(({ kind }) => kind === "literal"))) return;
  const [name, ...items] = expand(statement, evaluation).slice(position);
  const words = items.map(({ word }) => word ?? "");
  if (!name?.word || words.length < 2 || !words.every(resemblesTarget)) return;
  if (words.filter(isRealTarget).length * 2 < words.length) return;
  recordGpus(evaluation.recorder, listOf(items), { role: "compared", consumer: name.word }, { span: statement.span });
}

/** `if(FALSE)` is how a block is commented out. */
function isSwitchedOff({ name, args }: Statement): boolean {
  const [part] = args[0]?.parts ?? [];
  return name === "if" && args.length === 1 && part?.kind === "literal" && constantOf(part.text) === false;
}

/** The lists of GPUs that statements spell out, on every branch and without running them, so that slips are found. */
export function recordWrittenLists(statements: Statement[], evaluation: Evaluation): void {
  const pending = [...statements];
  for (const statement of pending) {
    evaluation.budget.step(statement.span);
    recordList(statement, evaluation);
    for (const inner of isSwitchedOff(statement) ? [] : (statement.body ?? [])) pending.push(inner);
    if (statement.otherwise) pending.push(statement.otherwise);
  }
}
