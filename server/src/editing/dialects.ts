import type { Cursor } from "./cursor";
import { doubleQuoted, Lexicon } from "./lexicon";

export const shellLexicon = new Lexicon({
  escapes: [/\\[^]/],
  comments: [/(?<![^\s;(])#.*/],
  strings: [/(?<!<)<<-?[ \t]*\\?['"]?(?<tag>[A-Za-z_]\w*)[^]*?(?:^\t*\k<tag>$|$(?![^]))/, /'[^']*'?/, doubleQuoted],
});

export function startsShellVariable({ line }: Cursor): boolean {
  return /\$\{?$/.test(line);
}

export const pythonLexicon = new Lexicon({
  comments: [/#.*/],
  strings: [/"""[^]*?(?:"""|$(?![^]))/, /'''[^]*?(?:'''|$(?![^]))/, /"(?:[^"\\\n]|\\[^])*"?/, /'(?:[^'\\\n]|\\[^])*'?/],
});

/** Whether the cursor starts a string that is the first argument of a call whose name matches `callee`. */
export function startsFirstString({ enclosures: [call] }: Cursor, callee: RegExp): boolean {
  return !!call && callee.test(call.head) && /^\s*f?["']$/.test(call.inside);
}
