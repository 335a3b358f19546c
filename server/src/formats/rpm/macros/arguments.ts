import { join } from "../../../values/lists";
import { always } from "../../../values/guard";
import { asString, cut, outline, slice } from "../../../values/strings";
import { concat, literal, unknown, type Plain, type Text } from "../../../values/text";

/** What `%{quote:...}` puts around an argument. */
export const QUOTE = "\x1f";

const word = new RegExp(`(?:${QUOTE}[^${QUOTE}]*${QUOTE}|[^ \\t${QUOTE}])+`, "g");

export function isAutomatic(name: string): boolean {
  return /^(\d+$|\*\*?$|#$|-)/.test(name);
}

export function splitArguments(text: Plain): Plain[] {
  return [...outline(text).matchAll(word)].map((match) =>
    cut(slice(text, match.index, match.index + match[0].length), QUOTE).flat(),
  );
}

export function spaced(words: readonly Text[]): Text {
  return join(words.map(always), literal(" "));
}

/** The automatic macros of a call: %0, %1, %*, %**, %#, and %-f and %-f* for each option, as getopt reads them. */
export function bindArguments(name: string, options: string, words: Plain[]): Map<string, Text> {
  const bound = new Map<string, Text>([
    ["0", literal(name)],
    ["**", spaced(words)],
  ]);
  const positional: Plain[] = [];
  const pending = [...words];
  for (let current; (current = pending.shift());) {
    const written = outline(current);
    if (options === "-" || !/^-./.test(written)) positional.push(current);
    else if (written === "--") positional.push(...pending.splice(0));
    else {
      for (let at = 1; at < written.length; at++) {
        const flag = `-${written.charAt(at)}`;
        bound.set(flag, literal(flag));
        if (!options.includes(`${written.charAt(at)}:`)) continue;
        const value = at + 1 < written.length ? slice(current, at + 1) : (pending.shift() ?? unknown());
        bound.set(flag, concat(literal(`${flag} `), value)).set(`${flag}*`, value);
        break;
      }
    }
  }
  positional.forEach((value, index) => bound.set(String(index + 1), value));
  const isCounted = positional.every((value) => asString(value) !== undefined);
  return bound.set("*", spaced(positional)).set("#", isCounted ? literal(String(positional.length)) : unknown());
}
