import { mapForms, unknown } from "../../../values/text";
import { assign } from "../assign";
import { take, type Commands } from "../call";
import { computed } from "../versions";

type Operation = (a: bigint, b: bigint) => bigint | undefined;

const isShift = (by: bigint) => by >= 0n && by < 64n;

/** From the loosest binding to the tightest. */
const levels: Partial<Record<string, Operation>>[] = [
  { "|": (a, b) => a | b },
  { "^": (a, b) => a ^ b },
  { "&": (a, b) => a & b },
  { "<<": (a, b) => (isShift(b) ? a << b : undefined), ">>": (a, b) => (isShift(b) ? a >> b : undefined) },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => (b ? a / b : undefined), "%": (a, b) => (b ? a % b : undefined) },
];

const longestExpression = 200;

function calculate(expression: string): string | undefined {
  const tokens = expression.match(/0x[\da-f]+|\d+|<<|>>|\S/gi)?.reverse() ?? [];
  if (tokens.length > longestExpression) return undefined;

  function operand(): bigint | undefined {
    const token = tokens.pop() ?? "";
    if (/^\d/.test(token)) return BigInt(token);
    const inner = token === "(" ? level(0) : /^[-+~]$/.test(token) ? operand() : undefined;
    if (inner === undefined || (token === "(" && tokens.pop() !== ")")) return undefined;
    return token === "-" ? -inner : token === "~" ? ~inner : inner;
  }

  function level(index: number): bigint | undefined {
    const operations = levels[index];
    if (!operations) return operand();
    let value = level(index + 1);
    for (let operation; value !== undefined && (operation = operations[tokens.at(-1) ?? ""]);) {
      tokens.pop();
      const right = level(index + 1);
      value = right === undefined ? undefined : operation(value, right);
      value &&= BigInt.asIntN(64, value);
    }
    return value;
  }

  const result = level(0);
  return tokens.length === 0 ? result?.toString() : undefined;
}

export const mathCommands: Commands = {
  math({ args, span }, evaluation) {
    const [[, target, expression], format] = take(args, 3);
    // A count kept over an unknown number of passes is unknown.
    const isFollowed = expression && evaluation.openEndedLoops === 0 && format.at(-1)?.word !== "HEXADECIMAL";
    const value = isFollowed ? mapForms(expression.value, (form) => computed(form, calculate) ?? unknown()) : unknown();
    assign(target, value, span, evaluation);
  },
};
