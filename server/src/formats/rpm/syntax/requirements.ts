import { matchAt, type Range } from "./macros";

/** A package, a file or a capability such as `cmake(hip)`, with the version that is asked of it. */
export interface Requirement extends Range {
  kind: "requirement";
  name: Range;
  comparison?: string;
  version?: Range;
}

/** A rich dependency. `operator` is the word before an operand, such as "or". */
export interface Group {
  kind: "group";
  operands: { operator?: string; operand: Requirement | Group }[];
}

const operators = /^(and|or|if|else|unless|with|without)$/;
// A name may hold brackets of its own, as libfoo.so.1()(64bit) does.
const token = /[<>=]+|[()]|[^\s,<>=()]+(?:\([^\s()]*\)[^\s,<>=()]*)*/g;

/** The value of a tag such as BuildRequires, once expanded. */
export function parseRequirements(text: string): Group {
  const top: Group = { kind: "group", operands: [] };
  const open = [top];
  let operator: string | undefined;
  for (let match, at = 0; (match = matchAt(token, text, at)); at = token.lastIndex) {
    const { 0: word, index: start } = match;
    const { operands } = open.at(-1) ?? top;
    const last = operands.at(-1)?.operand;
    const range = { start, end: start + word.length };
    if (word === ")") open.pop();
    else if (open.length > 1 && operators.test(word)) operator = word;
    else if (/^[<>=]/.test(word)) Object.assign(last ?? {}, { comparison: word });
    else if (last?.kind === "requirement" && last.comparison && !last.version && word !== "(") {
      Object.assign(last, { version: range, end: range.end });
    } else {
      const operand: Requirement | Group =
        word === "(" ? { kind: "group", operands: [] } : { kind: "requirement", name: range, start, end: range.end };
      operands.push({ operator, operand });
      operator = undefined;
      if (operand.kind === "group") open.push(operand);
    }
  }
  return top;
}
