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

export interface Arguments {
  automatic: Map<string, Text>;
  /** False where an unknown piece may hold any number of further arguments and options. */
  isComplete: boolean;
}

/** The automatic macros of a call: %0, %1, %*, %**, %#, and %-f and %-f* for each option, as getopt reads them. */
export function bindArguments(name: string, options: string, words: Plain[]): Arguments {
  const automatic = new Map<string, Text>([
    ["0", literal(name)],
    ["**", spaced(words)],
  ]);
  const firstUnknown = words.findIndex((each) => asString(each) === undefined);
  const isComplete = firstUnknown < 0;
  const pending = isComplete ? [...words] : words.slice(0, firstUnknown);
  const positional: Plain[] = [];
  for (let current; (current = pending.shift());) {
    const written = outline(current);
    if (options === "-" || !/^-./.test(written)) positional.push(current);
    else if (written === "--") positional.push(...pending.splice(0));
    else {
      for (let at = 1; at < written.length; at++) {
        const flag = `-${written.charAt(at)}`;
        automatic.set(flag, literal(flag));
        if (!options.includes(`${written.charAt(at)}:`)) continue;
        const value = at + 1 < written.length ? slice(current, at + 1) : (pending.shift() ?? unknown());
        automatic.set(flag, concat(literal(`${flag} `), value)).set(`${flag}*`, value);
        break;
      }
    }
  }
  positional.forEach((value, index) => automatic.set(String(index + 1), value));
  if (isComplete) automatic.set("*", spaced(positional)).set("#", literal(String(positional.length)));
  else if (options === "" || options === "-") automatic.set("*", spaced([...positional, ...words.slice(firstUnknown)]));
  return { automatic, isComplete };
}
