import type { Cursor } from "../../editing/cursor";
import type { Editing, Expectation, Need, Renderings, Site } from "../../editing/editing";
import { insertion, lineBelow, wordAt, type Edit } from "../../editing/edits";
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

/** Adds a name to the arguments of the function that the file is, unless it is in scope. */
function takingArgument(file: SourceFile, name: string): Edit[] {
  const code = lexicon.code(file);
  const formals = /^\s*\{([^{}]*(?:\{\s*\}[^{}]*)*)\}\s*(?:@\s*\w+\s*)?:/d.exec(code);
  const plain = [...(formals?.[0] ?? "").matchAll(/(?<=[{,]\s*)[\w-]+(?=\s*[,}])/g)].at(-1);
  if (!plain || new RegExp(`(?<![\\w.-])${name}(?![\\w-])`).test(code)) return [];
  const item = { start: plain.index, end: plain.index + plain[0].length };
  const leadingComma = /\n([ \t]*, )$/.exec(code.slice(0, item.start))?.[1];
  return [leadingComma ? insertion(file, item.end, `\n${leadingComma}${name}`) : itemAfter(file, item, name, ",")];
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
    // A package of the ROCm set itself gets its siblings as arguments.
    else if (components.length > 0) yield [itemAfter(file, item, need.name), ...takingArgument(file, need.name)];
    else yield [itemAfter(file, item, qualified), ...takingArgument(file, "rocmPackages")];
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
