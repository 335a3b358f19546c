import { lineEnd } from "./scanner";

const closers: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

function indentationAt(text: string, line: number): number {
  let at = line;
  while (text[at] === " " || text[at] === "\t") at++;
  return at - line;
}

/** Undefined where a quote or a bracket is not closed. */
export function logicalLineEnd(text: string, start: number): number | undefined {
  const expected: string[] = [];
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\n" && expected.length === 0) return at;
    if (character === "\\") at++;
    else if (character === "#") at = lineEnd(text, at) - 1;
    else if (character === '"' || character === "'") {
      const quote = text.startsWith(character.repeat(3), at) ? character.repeat(3) : character;
      for (at += quote.length; !text.startsWith(quote, at); at += text[at] === "\\" ? 2 : 1) {
        if (at >= text.length || (text[at] === "\n" && quote === character)) return undefined;
      }
      at += quote.length - 1;
    } else if (closers[character]) expected.push(closers[character]);
    else if (")]}".includes(character) && expected.pop() !== character) return undefined;
  }
  return expected.length === 0 ? text.length : undefined;
}

/** Goes by indentation: a statement takes in deeper lines, and a closing bracket at its own depth. */
export function brokenStatementEnd(text: string, start: number, hasBody: boolean): number {
  const depth = indentationAt(text, text.lastIndexOf("\n", start) + 1);
  let end = lineEnd(text, start);
  for (; end < text.length; end = lineEnd(text, end + 1)) {
    const indentation = indentationAt(text, end + 1);
    const first = text.charAt(end + 1 + indentation);
    if (indentation > depth || first === "\n" || first === "#") continue;
    if (/[)\]}]/.test(first)) return lineEnd(text, end + 1);
    break;
  }
  return hasBody ? lineEnd(text, start) : end;
}
