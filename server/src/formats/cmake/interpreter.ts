import { recordPossibleGpus } from "../../model/gpuLists";
import { meaningOf } from "../../values/strings";
import { either, unknown } from "../../values/text";
import { blocks } from "./blocks";
import type { Call } from "./call";
import { commands } from "./commands";
import { isHarmless } from "./commands/harmless";
import type { Evaluation } from "./evaluation";
import { expand } from "./expand";
import { callDefinition } from "./functions";
import { listOf } from "./lists";
import type { Statement } from "./syntax/script";
import { recordNamedGpus } from "./words";

/** Any word among the arguments of a command that we do not know may name a variable that it sets. */
function forgetResults({ args, span }: Call, evaluation: Evaluation): void {
  const { variables, flow, recorder } = evaluation;
  for (const { word } of args) {
    if (!word || !/^(?!gfx)[A-Za-z_]\w*$/.test(word)) continue;
    recorder.unit.reads.add(word);
    const isSet = flow.undecidable();
    const old = variables.lookUp(word);
    if (variables.isUntouched(word)) variables.scope.set(word, { value: unknown(span), defined: isSet });
    else if (meaningOf(old.value)?.is === "unknown") variables.scope.set(word, { ...old, value: unknown(span) });
    else evaluation.provide(word, either(isSet, unknown(span), old.value));
  }
}

function noteUnread({ name, args, span }: Call, { recorder, targets, flow }: Evaluation): void {
  recorder.unread(`the command ${name}`, { span });
  for (const target of args.flatMap(({ word = "" }) => targets.named(word, flow.guard))) {
    recorder.revise((draft) => {
      const artifact = draft.artifactOf(target);
      if (artifact) artifact.isAltered = true;
    });
  }
}

function callByName({ args: [, callee], statement }: Call, evaluation: Evaluation): void {
  const name = callee?.word?.toLowerCase() ?? "whose name is unknown";
  evaluation.budget.nested(() => execute({ ...statement, name, args: statement.args.slice(2) }, evaluation));
}

export function execute(statement: Statement, evaluation: Evaluation): void {
  const { name, span } = statement;
  const { budget, recorder, definitions } = evaluation;
  budget.step(span);
  const block = blocks.get(name);
  if (block) return block(statement, evaluation);

  const defined = definitions.get(name);
  // A project that replaces a command reaches the original with an underscore.
  const builtIn = commands.get(name) ?? (name.startsWith("_") ? commands.get(name.slice(1)) : undefined);
  const isIdle = !defined && !builtIn && isHarmless(name, "variables");
  const known = recorder.unit.carriers.length;
  const call = { name, args: expand(statement, evaluation, isIdle || name === "message"), span, statement };
  if (name === "message") for (const carrier of recorder.unit.carriers.slice(known)) carrier.isShown = true;
  if (defined) {
    let isFollowed = true;
    evaluation.forEachOption(defined, (each) => (isFollowed = callDefinition(each, call, evaluation) && isFollowed));
    if (!isFollowed) forgetResults(call, evaluation);
  } else if (builtIn) builtIn(call, evaluation);
  else if (name === "cmake_language" && call.args[0]?.word === "CALL") callByName(call, evaluation);
  else if (!isIdle) {
    recordPossibleGpus(recorder, name, listOf(call.args), { span });
    recordNamedGpus(recorder, call.args, span);
    forgetResults(call, evaluation);
    if (!isHarmless(name, "targets")) noteUnread(call, evaluation);
  }
}
