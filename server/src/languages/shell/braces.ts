import type { Budget } from "../../values/budget";
import { asString, spanOf } from "../../values/strings";
import { literal, unknown } from "../../values/text";
import type { Part } from "./syntax";

const longestRange = 256;

/** The words that `a{b,c}` and `{1..3}` stand for. The parser gives each unquoted brace and comma its own part. */
export function expandBraces(parts: Part[], budget: Budget): Part[][] {
  if (parts.length < 3) return [parts];
  const marks = parts.map((part) => (part.kind === "text" && !part.quoted ? asString(part.text) : undefined));
  for (let open = marks.indexOf("{"); open >= 0; open = marks.indexOf("{", open + 1)) {
    const options: Part[][] = [[]];
    let close = open + 1;
    for (let depth = 0; close < parts.length && (depth > 0 || marks[close] !== "}"); close++) {
      depth += Number(marks[close] === "{") - Number(marks[close] === "}");
      if (depth === 0 && marks[close] === ",") options.push([]);
      else options.at(-1)?.push(...parts.slice(close, close + 1));
    }
    budget.step(undefined, parts.length);
    const expanded = options.length > 1 ? options : close === open + 2 ? range(parts[open + 1]) : undefined;
    if (close === parts.length || !expanded) continue;
    return expanded.flatMap((option) =>
      budget.nested(() => expandBraces([...parts.slice(0, open), ...option, ...parts.slice(close + 1)], budget)),
    );
  }
  return [parts];
}

function range(part: Part | undefined): Part[][] | undefined {
  if (part?.kind !== "text" || part.quoted) return undefined;
  const written = asString(part.text) ?? "";
  if (!/^-?\w+\.\.-?\w+(\.\.\d+)?$/.test(written)) return undefined;
  const [from = NaN, to = NaN] = /^(0|[1-9]\d*)\.\.(0|[1-9]\d*)$/.exec(written)?.slice(1).map(Number) ?? [];
  const [length, span] = [Math.abs(to - from) + 1, spanOf(part.text)];
  const values =
    length <= longestRange
      ? Array.from({ length }, (_, index) => literal(String(from + index * Math.sign(to - from)), span))
      : [unknown(span)];
  return values.map((text) => [{ ...part, text }]);
}
