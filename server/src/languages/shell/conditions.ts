import { isVersion, nextAfter } from "../../catalog/version";
import { recordGpus } from "../../model/gpuLists";
import type { Budget } from "../../values/budget";
import { atLeast, compared, equals, hipAtLeast, opaque, ROCM, type Comparison } from "../../values/conditions";
import { and, anyOf, assuming, eitherGuard, not, or, type Guard } from "../../values/guard";
import type { List } from "../../values/lists";
import { spanKey } from "../../values/span";
import { asString, exactSpanOf, guardWhere, meaningOf, outline, slice, spanOf } from "../../values/strings";
import type { Plain, Text } from "../../values/text";
import { integerOf } from "./arithmetic";
import { exactly, matches, type Pattern } from "./patterns";
import type { Shell } from "./shell";
import type { WordSyntax } from "./syntax";
import { isGiven } from "./variables";

export const comparisons = new Map<string, Comparison>(
  Object.entries({ "-lt": "<", "-le": "<=", "-eq": "==", "-ne": "!=", "-ge": ">=", "-gt": ">" } as const),
);
const binaryOperator = /^(==?|!=|=~|[<>]|-(l[te]|g[te]|eq|ne|[no]t|ef))$/;
const mostUncertainWords = 8;

/** A name for a value, the same wherever it is tested; undefined where it has none. */
function nameOf(form: Plain): string | undefined {
  const names = form.map((piece) => {
    if (piece.kind === "literal") return piece.text;
    const { meaning, span } = piece;
    if (meaning.is === "input") return `$${meaning.name}`;
    return meaning.is === "rocm-root"
      ? "$ROCM_PATH"
      : meaning.is === "output" && span
        ? `$(${spanKey(span)})`
        : undefined;
  });
  return names.includes(undefined) ? undefined : names.join("");
}

function unknownTest(form: Plain, test: string): Guard {
  const name = nameOf(form);
  return name === undefined ? "unknown" : opaque(`${name} ${test}`);
}

/** Where a value is not empty. */
export function isFilled(text: Text): Guard {
  return anyOf(
    text.map((piece) => {
      if (piece.kind === "literal") return true;
      if (piece.kind === "choice") return anyOf(piece.options.map(({ guard, value }) => and(guard, isFilled(value))));
      const { meaning } = piece;
      if (meaning.is === "input") return isGiven(meaning.name);
      return meaning.is === "unknown" || meaning.is === "output" ? unknownTest([piece], "is filled") : true;
    }),
  );
}

export function matching(text: Text, pattern: Pattern | undefined, budget: Budget): Guard {
  if (!pattern) return "unknown";
  if (pattern.tokens.length === 1 && pattern.tokens[0] === "*") return true;
  return guardWhere(text, (form) => {
    const known = asString(form);
    if (known !== undefined) return matches(pattern, known, budget);
    const [name, { exact }] = [nameOf(form), pattern];
    const release = releaseMatching(form, pattern);
    if (release !== undefined) return release;
    if (exact === "") return not(isFilled(form));
    // The old idiom [ "x$name" = xvalue ].
    if (exact?.startsWith("x") && outline(form).startsWith("x")) {
      return matching(slice(form, 1), exactly(exact.slice(1)), budget);
    }
    if (exact === undefined || name === undefined) return "unknown";
    return meaningOf(form)?.is === "input" ? equals(name, exact) : opaque(`${name} = ${exact}`);
  });
}

/** A version against a pattern such as `6.*` or `6.4.*`, or its major number against digits. */
function releaseMatching(form: Plain, { source }: Pattern): Guard | undefined {
  const meaning = meaningOf(form);
  if (meaning?.is !== "version" || (meaning.part && meaning.part !== "major")) return undefined;
  const prefix = (meaning.part ? /^(\d+)$/ : /^(\d+(?:\.\d+)?)\.\*$/).exec(source)?.[1];
  return prefix && isVersion(prefix) ? comparingRelease(meaning.of, "==", prefix) : undefined;
}

function comparingRelease(of: "rocm" | "hip", comparison: Comparison, prefix: string): Guard {
  const from = (version: string) => (of === "hip" ? hipAtLeast(version) : atLeast(ROCM, version));
  return compared(comparison, from(prefix), from(nextAfter(prefix)));
}

function comparing(left: Text, comparison: Comparison, right: Text): Guard {
  return guardWhere(left, (form) =>
    guardWhere(right, (other) => {
      const [a, b, meaning] = [integerOf(asString(form)), integerOf(asString(other)), meaningOf(form)];
      if (Number.isNaN(b)) return "unknown";
      if (!Number.isNaN(a)) return compared(comparison, a >= b, a > b);
      if (meaning?.is !== "version" || meaning.part !== "major" || !isVersion(String(b))) {
        return unknownTest(form, `${comparison} ${b}`);
      }
      return comparingRelease(meaning.of, comparison, String(b));
    }),
  );
}

interface Operand {
  /** What it is as an operator. */
  written?: string;
  text: Text;
  pattern(): Pattern | undefined;
}

function evaluate(shell: Shell, operands: Operand[]): Guard {
  const take = (...words: string[]) => words.includes(operands[0]?.written ?? "") && operands.shift();
  function primary(): Guard {
    const [first, second, third] = operands;
    if (!first) return "unknown";
    if (third && binaryOperator.test(second?.written ?? "")) {
      operands.splice(0, 3);
      return binary(shell, first, second?.written ?? "", third);
    }
    if (second && take("!")) return not(shell.reading.budget.nested(primary));
    if (second && take("(")) {
      const inner = shell.reading.budget.nested(disjunction);
      return take(")") ? inner : "unknown";
    }
    operands.shift();
    if (!second || !/^-[a-zA-Z]$/.test(first.written ?? "")) return isFilled(first.text);
    operands.shift();
    return unary(shell, first.written ?? "", second.text);
  }
  function conjunction(): Guard {
    let result = primary();
    while (take("&&", "-a")) result = and(result, primary());
    return result;
  }
  function disjunction(): Guard {
    let result = conjunction();
    while (take("||", "-o")) result = or(result, conjunction());
    return result;
  }
  const result = disjunction();
  return operands.length === 0 ? result : "unknown";
}

function unary(shell: Shell, operator: string, text: Text): Guard {
  if (operator === "-n") return isFilled(text);
  if (operator === "-z") return not(isFilled(text));
  const variable = operator === "-v" ? shell.scopes.get(outline(text)) : undefined;
  if (variable) return variable.kind === "scalar" && /^\w+$/.test(outline(text)) ? variable.isSet : "unknown";
  return guardWhere(text, (form) => {
    // Rules ask which library was looked for, wherever that was.
    const name = nameOf(form) ?? /\/lib[\w-]+\.so[.\d]*$/.exec(outline(form))?.[0];
    return name === undefined ? "unknown" : opaque(`${operator} ${name}`);
  });
}

function noteVersionTest(shell: Shell, subject: Text, bound: Text, asStrings: boolean): void {
  const [meaning, number, span] = [meaningOf(subject), asString(bound), spanOf(bound)];
  if (meaning?.is === "version" && number && isVersion(number) && span) {
    shell.versionTests?.push({ part: meaning.part, number, asStrings, span });
  }
}

/** A GPU's name that something is tested against. */
export function recordCompared({ recorder }: Shell, text: Text): void {
  const span = exactSpanOf(text);
  if (span && /^gfx\d\w+$/.test(outline(text)))
    recordGpus(recorder, text, { role: "compared", consumer: "a test" }, { span });
}

function binary(shell: Shell, left: Operand, operator: string, right: Operand): Guard {
  const comparison = comparisons.get(operator);
  if (/^([<>]|-[lg][te])$/.test(operator)) noteVersionTest(shell, left.text, right.text, !comparison);
  if (comparison) return comparing(left.text, comparison, right.text);
  if (!/^(==?|!=)$/.test(operator)) return "unknown";
  recordCompared(shell, right.text);
  const same = matching(left.text, right.pattern(), shell.reading.budget);
  return operator === "!=" ? not(same) : same;
}

/** `[[ ... ]]`. */
export function extendedTest(shell: Shell, words: WordSyntax[]): Guard {
  const { expander } = shell;
  const operands = words.map(({ raw, parts }) => ({
    written: raw,
    text: expander.whole(parts).value,
    pattern: () => expander.pattern(parts),
  }));
  return evaluate(shell, operands);
}

/** `test` and `[`, without the closing bracket. */
export function plainTest(shell: Shell, words: List): Guard {
  const uncertain = words.filter(({ guard }) => guard !== true);
  const condition = uncertain[0]?.guard;
  if (condition !== undefined) {
    if (uncertain.length > mostUncertainWords || condition === "unknown") return "unknown";
    const where = (assumption: Guard) =>
      words.flatMap(({ guard, value }) => {
        const left = guard === condition ? assumption === condition : assuming(guard, assumption);
        return left === false ? [] : { guard: left, value };
      });
    return eitherGuard(condition, plainTest(shell, where(condition)), plainTest(shell, where(not(condition))));
  }
  const operands = words.map(({ value }) => {
    const written = asString(value);
    return {
      written,
      text: value,
      pattern: () => (written === undefined ? undefined : exactly(written)),
    };
  });
  return words.length > 0 && evaluate(shell, operands);
}
