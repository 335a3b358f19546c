import { isVersion, nextAfter } from "../../catalog/version";
import type { Recorder } from "../../model/recorder";
import { recordAbort } from "../../model/versions";
import { recordVersionTests, type VersionTest } from "../../model/versionTests";
import type { Budget } from "../../values/budget";
import { atLeast, compared, ROCM, versionIs, type Comparison } from "../../values/conditions";
import { and, isExact, not, or, type Guard } from "../../values/guard";
import { outline, slice, spanOf, trim } from "../../values/strings";
import type { Text } from "../../values/text";
import { parseExpression, type Expression } from "./syntax/expression";

const versionMacro =
  /^0?%\{?\??_*(?:rocm|hip)_?(?:ver(?:sion)?|release|(?:ver(?:sion)?_)?(major|minor)(?:_ver(?:sion)?)?)\}?$/i;

/**
 * The comparisons of a condition, as it is written. They are wrong for the next release, whatever the macros hold now.
 * `isFirst` where no earlier clause may have dealt with the other major versions.
 */
export function recordCondition(recorder: Recorder, condition: Text, isFirst: boolean, budget: Budget): void {
  const source = outline(condition);
  const expression = /rocm|hip/i.test(source) ? parseExpression(source, true, budget) : undefined;
  const tests: VersionTest[] = [];
  let standsAlone = isFirst;
  for (const pending = expression ? [expression] : []; pending.length > 0;) {
    const node = pending.pop();
    if (node?.kind === "unary") pending.push(node.operand);
    if (node?.kind !== "binary") continue;
    if (node.operator === "||") standsAlone = false;
    if (/[<>]/.test(node.operator)) tests.push(...testOf(node.left, node.right), ...testOf(node.right, node.left));
    else pending.push(node.left, node.right);
  }
  recordVersionTests(recorder, tests, standsAlone);

  function testOf(subject: Expression, bound: Expression): VersionTest[] {
    if (!("start" in subject && "start" in bound)) return [];
    const macro = versionMacro.exec(source.slice(subject.start, subject.end));
    const number = source.slice(bound.start, bound.end);
    const span = spanOf(slice(condition, subject.start, subject.end));
    if (!macro || !span || !/^\d+(\.\d+)*$/.test(number)) return [];
    const part = macro[1]?.toLowerCase() as VersionTest["part"];
    return [{ part, number, asStrings: subject.kind === "string", span }];
  }
}

/** An `%error` under a condition that tests nothing but the ROCm version. */
export function recordRejection(
  recorder: Recorder,
  { text, holds }: { text: Text; holds: boolean },
  budget: Budget,
): void {
  const [source, span] = [outline(text), spanOf(trim(text))];
  const expression = /rocm/i.test(source) ? parseExpression(source, true, budget) : undefined;
  const guard = expression ? releasesWhere(expression, source, budget) : "unknown";
  if (span && isExact(guard)) recordAbort(recorder, holds ? guard : not(guard), { span });
}

function releasesWhere(node: Expression, source: string, budget: Budget): Guard {
  const inner = (operand: Expression) => budget.nested(() => releasesWhere(operand, source, budget));
  if (node.kind === "unary" && node.operator === "!") return not(inner(node.operand));
  if (node.kind !== "binary") return "unknown";
  const { operator, left, right } = node;
  if (operator === "&&" || operator === "||") return (operator === "&&" ? and : or)(inner(left), inner(right));
  if (!("start" in left && "start" in right) || !/[<>=]/.test(operator)) return "unknown";
  const [macro, number] = [versionMacro.exec(source.slice(left.start, left.end)), source.slice(right.start, right.end)];
  if (!macro || !/rocm/i.test(macro[0]) || !isVersion(number)) return "unknown";
  if (!macro[1]) return left.kind === "version" ? versionIs(ROCM, operator as Comparison, number) : "unknown";
  if (macro[1].toLowerCase() !== "major") return "unknown";
  return compared(operator as Comparison, atLeast(ROCM, number), atLeast(ROCM, nextAfter(number)));
}
