export interface Range {
  start: number;
  end: number;
}

// Each repair may scan to the end of the file. What follows the last is left out.
const mostRepairs = 20;
const closers: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const blockStart = /^(if|elif|for|while|with|def|class)\b/;
const standIns: Record<string, string> = { elif: "elif _:", def: "def _():", class: "class _(_):" };

/**
 * Blanks each statement with an open quote or bracket, which the grammar would let swallow those after it. Offsets stay
 * the same, and a block keeps its body under a header that means "unknown".
 */
export function repair(source: string): { text: string; blanked: Range[] } {
  const blanked: Range[] = [];
  let text = source;
  for (let line = 0; line < text.length;) {
    const start = line + indentationAt(text, line);
    const keyword = blockStart.exec(text.slice(start, start + 6))?.[1];
    let end = logicalLineEnd(text, start);
    if (end === undefined || (keyword && !text.slice(start, end).includes(":"))) {
      if (blanked.length === mostRepairs) {
        return { text: text.slice(0, line), blanked: [...blanked, { start, end: text.length }] };
      }
      end = brokenStatementEnd(text, line, keyword !== undefined);
      const standIn = keyword ? (standIns[keyword] ?? "if _:") : "_";
      text = text.slice(0, start) + (standIn.length > end - start ? "" : standIn).padEnd(end - start) + text.slice(end);
      blanked.push({ start, end });
    }
    line = end + 1;
  }
  return { text, blanked };
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

function indentationAt(text: string, line: number): number {
  let at = line;
  while (text[at] === " " || text[at] === "\t") at++;
  return at - line;
}

/** Undefined where a quote or a bracket is not closed. */
function logicalLineEnd(text: string, start: number): number | undefined {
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
function brokenStatementEnd(text: string, line: number, hasBody: boolean): number {
  const depth = indentationAt(text, line);
  let end = lineEnd(text, line);
  for (; end < text.length; end = lineEnd(text, end + 1)) {
    const indentation = indentationAt(text, end + 1);
    const first = text.charAt(end + 1 + indentation);
    if (indentation > depth || first === "\n" || first === "#") continue;
    if (/[)\]}]/.test(first)) return lineEnd(text, end + 1);
    break;
  }
  return hasBody ? lineEnd(text, line) : end;
}
