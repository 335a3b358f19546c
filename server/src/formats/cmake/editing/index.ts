import type { Cursor } from "../../../editing/cursor";
import type { Editing, Token } from "../../../editing/editing";
import { doubleQuoted, Lexicon, tokensIn } from "../../../editing/lexicon";
import type { SourceFile } from "../../../languages/source";
import { depend, link, linkOptions, replaceOption } from "./fixes";
import { moveAbove } from "./moveAbove";
import { protectList } from "./protectList";
import { lexicon } from "./text";

/** The name of the command being typed, in lower case, and what it has so far. */
function callAt({ enclosures }: Cursor): string {
  // A command that was left open earlier in the file does not hold this one.
  const call = enclosures.find(({ bracket, head }) => bracket === "(" && /(^|\n)[ \t]*\w+[ \t]*$/.test(head));
  return call ? `${/(\w+)[ \t]*$/.exec(call.head)?.[1]?.toLowerCase()}(${call.inside}` : "";
}

const variable = /\$(?:ENV|CACHE)?\{[\w.+/-]*\}/;

function tokens(file: SourceFile): Token[] {
  const all = tokensIn(file, lexicon, {
    keyword:
      /(?<![\w-])(?:(?:end)?(?:if|foreach|while|function|macro|block)|else(?:if)?|return|break|continue|(?:END)?(?:IF|FOREACH|WHILE|FUNCTION|MACRO)|ELSE(?:IF)?)(?=[ \t]*\()/,
    function: /\b(?<=(?<![^\n])[ \t]*)\w+(?=[ \t]*\()/,
    variable: new RegExp(`${variable.source}|\\b(?<=\\b(?:set|option|SET|OPTION)[ \\t]*\\(\\s?)\\w+`),
    property: /(?<![^\s(])[A-Z][A-Z\d_]+(?![^\s)])/,
    number: /(?<![^\s(])\d[\d.]*(?![^\s)])/,
  });
  return all.flatMap((token) =>
    token.type === "string" && file.text[token.start] === '"' ? withVariables(file, token) : token,
  );
}

function withVariables({ text }: SourceFile, string: Token): Token[] {
  const parts: Token[] = [];
  let { start } = string;
  for (const { index, 0: found } of text.slice(string.start, string.end).matchAll(new RegExp(variable, "g"))) {
    const at = string.start + index;
    parts.push({ type: "string", start, end: at }, { type: "variable", start: at, end: at + found.length });
    start = at + found.length;
  }
  return [...parts, { ...string, start }];
}

const scriptEditing: Editing = {
  lexicon,
  ecosystem: "cmake",
  bareWords: true,
  expects: {
    package: (cursor) => /^find_(package|dependency)\(\s*$/.test(callAt(cursor)),
    importedTarget: (cursor) =>
      /\b(roc|hip)::$|(\$<TARGET_\w+:|\bTARGET\s+)$/.test(cursor.line) ||
      /^(target_link_libraries\(\s*\S+\s|link_libraries\()([^]*[\s";:])?$/.test(callAt(cursor)),
    cmakeVariable: (cursor) =>
      cursor.line.endsWith("${") ||
      /^((un)?set\(\s*|list\(\s*[A-Z_]+\s+|(else)?if\((.*\s)?)$|\bPROPERT(Y|IES)\s+$/.test(callAt(cursor)),
    environmentVariable: ({ line }) => line.endsWith("ENV{"),
  },
  depend,
  fixes: {
    link,
    "link-options": linkOptions,
    "move-above": moveAbove,
    "protect-list": protectList,
    "replace-option": replaceOption,
  },
  colours: { language: "cmake", tokens },
};

const startsKeyOf = (section: string) => (cursor: Cursor) =>
  !!cursor.enclosures[0]?.head.match(`"${section}"\\s*:\\s*$`) && /[{,]\s*"$/.test(cursor.before);

const presetEditing: Editing = {
  lexicon: new Lexicon({ comments: [], strings: [doubleQuoted] }),
  ecosystem: "cmake",
  bareWords: false,
  expects: { cmakeVariable: startsKeyOf("cacheVariables"), environmentVariable: startsKeyOf("environment") },
};

export function cmakeEditing({ path }: SourceFile): Editing {
  return path.endsWith(".json") ? presetEditing : scriptEditing;
}
