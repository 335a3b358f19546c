// Whether a script goes on after a command has failed, which tells a probe from a build.
import type { Shell } from "./shell";
import type { Command, Statement } from "./syntax";

const deepestSearch = 3;

export function givesUp(shell: Shell, statement: Statement, depth = 0): boolean {
  const inner = (each: Statement) => givesUp(shell, each, depth + 1);
  if (depth > deepestSearch) return false;
  shell.reading.budget.step();
  if (statement.kind === "group" || statement.kind === "subshell") return statement.body.some(inner);
  if (statement.kind === "chain") return inner(statement.first) || statement.rest.some((each) => inner(each.statement));
  const name = statement.kind === "simple" ? (statement.words[0]?.raw ?? "") : "";
  const body = shell.functions.get(name);
  return body ? inner(body) : /^(exit|die|false|return|error)$/.test(name);
}

/** An `if` on `$?`, after which the script goes on either way. */
export function asksHowItWent(shell: Shell, statement: Statement | undefined): boolean {
  if (statement?.kind !== "if" || [...statement.body, ...statement.otherwise].some((each) => givesUp(shell, each)))
    return false;
  return statement.condition.some((test) => "words" in test && test.words?.some(({ raw }) => raw.includes("$?")));
}

/** Such as `|| continue`, or an assignment that notes how the command before it went. */
export function goesOnAfterFailure(
  shell: Shell,
  { operator, statement }: (Command & { kind: "chain" })["rest"][number],
): boolean {
  return operator === "||" ? !givesUp(shell, statement) : statement.kind === "simple" && statement.words.length === 0;
}
