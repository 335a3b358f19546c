import { dirname } from "node:path";
import { mentionsTargets, recordPossibleGpus } from "../../model/gpuLists";
import { implies, isExact } from "../../values/guard";
import { outline } from "../../values/strings";
import { empty, forgotten, literal, somePiece, unknown, type Piece, type Text } from "../../values/text";
import { byWrittenArgument, take, type Arg, type Call } from "./call";
import { addLinks } from "./commands/links";
import { pathText, type Definition, type Evaluation, type Usage } from "./evaluation";
import { expand } from "./expand";
import { withdrawLocalTargets } from "./heldValues";
import { listOf } from "./lists";
import { withoutSources } from "./summary";
import { isOpenEnded } from "./symbols";
import type { Statement } from "./syntax/script";
import { absent } from "./variables";
import { recordWrittenLists } from "./writtenLists";

function bodyOf({ span, bodyEnd }: Statement, { files }: Evaluation): string {
  return files.read(span.file)?.text.slice(span.end, bodyEnd) ?? "";
}

export function define(statement: Statement, evaluation: Evaluation): void {
  const { definitions, flow, substitutions } = evaluation;
  const [name, ...parameters] = expand(statement, evaluation).map(({ word }) => word ?? "");
  if (!name) return;
  const key = name.toLowerCase();
  const earlier = definitions.get(key) ?? [];
  if (earlier[0]?.value.statement === statement && !substitutions) return;
  if (earlier.length > 0) definitions.put(`_${key}`, earlier);
  const body = bodyOf(statement, evaluation);
  const definition: Definition = { statement, parameters, substitutions, readsByNumber: /ARGV(\d|\$)/.test(body) };
  // The calls that are followed may leave a branch out.
  if (body.includes("gfx")) recordWrittenLists(statement.body ?? [], evaluation);
  evaluation.uncalled.put(statement, definition);
  // Where its own condition does not hold, an earlier definition still does.
  const others = isExact(flow.guard) ? earlier.filter(({ guard }) => !implies(guard, flow.guard)) : [];
  definitions.put(key, [{ guard: flow.guard, value: definition }, ...others.slice(0, 3)]);
}

const numberedArguments = 10;
const mostExactCalls = 10;
const mostRoutineStatements = 3000;
const unused: Usage = { calls: 0, statements: 0, variables: [], provides: false };

/** The variables through which a body sees its arguments. */
function bindingsOf({ parameters, readsByNumber }: Definition, args: Arg[]): Map<string, Text> {
  // Which argument is the nth is costly to say where many are conditional, so it is left unknown unless the body asks.
  const [numbered] = take(args, Math.max(parameters.length, readsByNumber ? numberedArguments : 0));
  const isOpen = args.some(({ value, written }) => !written.quoted && isOpenEnded(value));
  const isCounted = !isOpen && args.every(({ guard }) => guard === true);
  const bindings = new Map<string, Text>([
    ["ARGC", isCounted ? literal(String(args.length)) : unknown()],
    ["ARGV", listOf(args)],
    ["ARGN", listOf(take(args, parameters.length)[1])],
  ]);
  (isCounted ? args : numbered).forEach((arg, index) => bindings.set(`ARGV${index}`, arg?.value ?? empty));
  const hasMore = isOpen || (!isCounted && !readsByNumber);
  for (let index = numbered.length; hasMore && index < numberedArguments; index++)
    bindings.set(`ARGV${index}`, unknown());
  parameters.forEach((name, index) => bindings.set(name, numbered[index]?.value ?? unknown()));
  return bindings;
}

function isExpandedAgain(piece: Piece): boolean {
  return piece.kind === "literal" && /\\(?!;)|\$\w*\{/.test(piece.text);
}

function runBody(definition: Definition, bindings: Map<string, Text>, evaluation: Evaluation): void {
  const { statement, substitutions } = definition;
  const { variables, flow } = evaluation;
  const outer = evaluation.substitutions;
  if (statement.name === "macro") {
    // A macro's arguments become part of its text, where CMake would expand them once more.
    for (const [name, value] of bindings) if (somePiece(value, isExpandedAgain)) bindings.set(name, unknown());
    evaluation.substitutions = new Map([...bindings, ...(substitutions ?? [])]);
    evaluation.run(statement.body);
  } else {
    evaluation.substitutions = substitutions;
    variables.inNewScope(() => {
      for (let index = 0; index < numberedArguments; index++) {
        if (variables.isUntouched(`ARGV${index}`)) variables.scope.set(`ARGV${index}`, absent);
      }
      for (const [name, value] of bindings) evaluation.provide(name, value);
      evaluation.provide("CMAKE_CURRENT_FUNCTION_LIST_DIR", pathText(dirname(statement.span.file)));
      const { providers } = evaluation.recorder;
      evaluation.run(statement.body);
      withdrawLocalTargets(
        evaluation,
        () => evaluation.recorder.providers > providers || /PROPAGATE|CACHE/.test(bodyOf(statement, evaluation)),
      );
    });
    flow.resume("return");
  }
  evaluation.substitutions = outer;
}

/** An unquoted list of GPUs given for one parameter, of a body that never looks at further arguments. */
function recordSpill({ parameters, statement }: Definition, { name, args }: Call, evaluation: Evaluation): void {
  const groups = byWrittenArgument(args);
  const [first] = groups.find((group) => group.length > 1) ?? [];
  if (!first || groups.length !== parameters.length) return;
  if (/ARG[NVC]/.test(bodyOf(statement, evaluation))) return;
  recordPossibleGpus(evaluation.recorder, `${name}()`, first.whole, first.written, "argument-list");
}

/** Whether a helper has shown, over many calls, what it does, and this call gives it nothing that a rule could fault. */
function isRoutine({ calls, statements }: Usage, args: Arg[]): boolean {
  const isTelling = ({ value }: Arg) => mentionsTargets(value) || /::|hsa|^-f/.test(outline(value));
  return calls > mostExactCalls && statements > mostRoutineStatements && !args.some(isTelling);
}

/** Assumes the worst of a routine call: it may set what it set before, find packages, and link anything to a target that it names. */
function passOver({ statement }: Definition, usage: Usage, call: Call, evaluation: Evaluation): void {
  for (const name of usage.variables) evaluation.provide(name, forgotten());
  if (usage.provides || /find_package/i.test(bodyOf(statement, evaluation))) {
    evaluation.recorder.unread(`the command ${call.name}`, call);
  }
  for (const arg of call.args) {
    if (!arg.word || !evaluation.targets.isOwn(arg.word)) continue;
    addLinks(
      arg.word,
      [{ ...arg, value: unknown(), whole: unknown(), word: undefined }],
      "public",
      call.span,
      evaluation,
    );
  }
}

/** False where the call is not followed, as in a recursion that depends on what we do not know and would never end. */
export function callDefinition(definition: Definition, call: Call, evaluation: Evaluation): boolean {
  const { parameters } = definition;
  const { flow, variables, recorder, statementsRun, running } = evaluation;
  const begunUnder = running.filter(({ value }) => value === definition).map(({ guard }) => guard);
  if (begunUnder.length > 0 && (!isExact(flow.guard) || new Set([...begunUnder, flow.guard]).size > 2)) return false;
  const usage = evaluation.usage.get(definition) ?? unused;
  if (begunUnder.length === 0 && isRoutine(usage, call.args)) {
    passOver(definition, usage, call, evaluation);
    return false;
  }

  recordSpill(definition, call, evaluation);
  parameters.forEach((name, at) => {
    if (/gfx|gpu|arch/i.test(name))
      recordPossibleGpus(recorder, name, call.args[at]?.value ?? empty, {
        span: call.span,
        guard: call.args[at]?.guard,
      });
  });
  const named = call.args.slice(0, parameters.length);
  const rest = call.args.slice(parameters.length);
  const args = usage.calls >= mostExactCalls ? [...named, ...withoutSources(rest)] : call.args;
  const { providers } = recorder;
  evaluation.uncalled.put(definition.statement, undefined);
  evaluation.running = [...running, { guard: flow.guard, value: definition }];
  const changed = variables.scope.changesIn(() => runBody(definition, bindingsOf(definition, args), evaluation));
  evaluation.running = running;
  const statements = evaluation.statementsRun - statementsRun;
  addUsage(
    definition,
    { calls: 1, statements, variables: [...changed], provides: recorder.providers > providers },
    evaluation,
  );
  return true;
}

/** Counting stops where it has no more to decide, so that an edit that adds a call changes nothing for later ones. */
function addUsage(definition: Definition, more: Usage, { usage }: Evaluation): void {
  const { calls, statements, variables, provides } = usage.get(definition) ?? unused;
  usage.put(definition, {
    calls: Math.min(calls + more.calls, mostExactCalls + 1),
    statements: Math.min(statements + more.statements, mostRoutineStatements + 1),
    variables: more.variables.length > 0 ? [...new Set([...variables, ...more.variables])] : variables,
    provides: provides || more.provides,
  });
}

/** Runs a definition that nothing calls, with unknown arguments, so that its own mistakes are still found. */
export function runUncalled(definition: Definition, evaluation: Evaluation): void {
  const { flow, variables } = evaluation;
  const numbered = Array.from({ length: numberedArguments }, (_, index) => `ARGV${index}`);
  const names = [...definition.parameters, ...numbered, "ARGC", "ARGV", "ARGN"];
  flow.when(flow.undecidable(), () => {
    variables.inNewScope(() => runBody(definition, new Map(names.map((name) => [name, unknown()])), evaluation));
    for (const exit of ["return", "break", "continue"] as const) flow.resume(exit);
  });
}
