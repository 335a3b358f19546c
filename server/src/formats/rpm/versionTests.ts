import type { Recorder } from "../../model/recorder";
import { recordVersionTests, type VersionTest } from "../../model/versionTests";
import type { Budget } from "../../values/budget";
import { outline, slice, spanOf } from "../../values/strings";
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
