import type { Cursor } from "../../editing/cursor";
import type { Editing, Expectation, Need, Renderings, Site } from "../../editing/editing";
import { insertion, lineBelow, wordAt, type Edit, type Range } from "../../editing/edits";
import { itemAfter, neighbours } from "../../editing/fixes/neighbours";
import { doubleQuoted, Lexicon } from "../../editing/lexicon";
import type { SourceFile } from "../../languages/source";

const lexicon = new Lexicon({
  comments: [/#.*/, /\/\*[^]*?(?:\*\/|$(?![^]))/],
  strings: [/(?<![\w'])''(?:[^']|'[^']|''['$\\])*(?:''|'?$(?![^]))/, doubleQuoted],
});

const withRocm = /with\s+[\w.]*rocmPackages\w*\s*;\s*$/;

function expectsPackage({ line, inString, enclosures: [list] }: Cursor): Expectation | boolean {
  if (/rocmPackages\w*\.$/.test(line)) return true;
  if (inString || list?.bracket !== "[" || line.endsWith(".")) return false;
  return withRocm.test(list.head) || (/[bB]uildInputs\s*=[^=]*$/.test(list.head) && { prefix: "rocmPackages." });
}

/** The head of the function that the file is. */
function formalsOf(file: SourceFile): string {
  return /^\s*\{[^{}]*(?:\{\s*\}[^{}]*)*\}\s*(?:@\s*\w+\s*)?:/.exec(lexicon.code(file))?.[0] ?? "";
}

/** Adds a name to the arguments of the function that the file is, unless it is in scope. */
function takingArgument(file: SourceFile, name: string): Edit[] {
  const code = lexicon.code(file);
  const plain = [...formalsOf(file).matchAll(/(?<=[{,]\s*)[\w-]+(?=\s*[,}])/g)].at(-1);
  if (!plain || new RegExp(`(?<![\\w.-])${name}(?![\\w-])`).test(code)) return [];
  const item = { start: plain.index, end: plain.index + plain[0].length };
  const leadingComma = /\n([ \t]*, )$/.exec(code.slice(0, item.start))?.[1];
  return [leadingComma ? insertion(file, item.end, `\n${leadingComma}${name}`) : itemAfter(file, item, name, ",")];
}

/** Adds a package after one of ROCm's, and gets it from where that one comes from. */
function likeSibling(file: SourceFile, item: Range, name: string): Edit[] | undefined {
  const code = lexicon.code(file);
  const [head = "", attribute] = code.slice(item.start, item.end).split(".");
  const word = `(?<![\\w.'-])${head}(?![\\w'-])`;
  const bound = new RegExp(`${word}\\s*=(?!=)([^;]*);`).exec(code)?.[1];
  if (bound)
    return attribute && /rocmPackages\w*\s*$/.test(bound) ? [itemAfter(file, item, `${head}.${name}`)] : undefined;
  const bare = itemAfter(file, item, name);
  const inherited = new RegExp(`\\binherit\\s*\\([^()]*\\)[^;]*?${word}`).exec(code.slice(0, item.start));
  if (inherited) {
    const end = inherited.index + inherited[0].length;
    return [bare, itemAfter(file, { start: end - head.length, end }, name)];
  }
  // A package of the ROCm set itself gets its siblings as arguments.
  if (new RegExp(word).test(formalsOf(file))) return attribute ? undefined : [bare, ...takingArgument(file, name)];
  return /\bwith\s+[\w.]*rocmPackages\w*\s*;/.test(code.slice(0, item.start)) ? [bare] : undefined;
}

function* depend(site: Site, need: Need): Renderings {
  const { file } = site;
  const code = lexicon.code(file);
  const headAt = (offset: number) => {
    const [list] = lexicon.around(file, offset);
    return list && code[list.open] === "[" ? code.slice(Math.max(0, list.open - 200), list.open) : undefined;
  };
  const isForLibraries = (offset: number) =>
    !/nativeBuildInputs\s*=[^=]*$/.test(headAt(offset) ?? "nativeBuildInputs =");
  const qualified = `rocmPackages.${need.name}`;
  for (const { span, components } of neighbours(site, need, ({ span }) => isForLibraries(span.start))) {
    const item = wordAt(code, span.start, /[\w.'-]/);
    const set = /^(.*rocmPackages\w*\.)/.exec(code.slice(item.start, item.end))?.[1];
    if (set) yield [itemAfter(file, item, set + need.name)];
    else if (withRocm.test(headAt(span.start) ?? "")) yield [itemAfter(file, item, need.name)];
    else {
      const sibling = components.length > 0 ? likeSibling(file, item, need.name) : undefined;
      yield sibling ?? [itemAfter(file, item, qualified), ...takingArgument(file, "rocmPackages")];
    }
  }
  const list = /\bbuildInputs\s*=\s*\[/.exec(code);
  const name = /^[ \t]*p?name\s*=.*;/m.exec(code);
  const argument = takingArgument(file, "rocmPackages");
  if (list) yield [insertion(file, list.index + list[0].length, ` ${qualified}`), ...argument];
  else if (name && !/\bbuildInputs\b/.test(code)) {
    yield [lineBelow(file, { start: name.index, end: name.index }, `buildInputs = [ ${qualified} ];`), ...argument];
  }
}

export const nixEditing: Editing = {
  lexicon,
  ecosystem: "nix",
  bareWords: false,
  expects: {
    package: expectsPackage,
    cmakeVariable: ({ line }) => /cmake(Feature|Bool)\s+"$/.test(line),
    environmentVariable: ({ line }) => /(\benv\.|\$)$/.test(line),
  },
  depend,
};
