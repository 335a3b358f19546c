import type { Cursor } from "../../editing/cursor";
import type { Editing, Need, Renderings, Site, Token } from "../../editing/editing";
import { insertion, lineAbove, type Edit, type Range } from "../../editing/edits";
import { itemAfter, neighbours } from "../../editing/fixes/neighbours";
import { doubleQuoted, Lexicon, tokensIn } from "../../editing/lexicon";
import type { SourceFile } from "../../languages/source";
import type { Dependency } from "../../model/model";

const lexicon = new Lexicon({
  escapes: [/#\\[^]/, /#;/],
  comments: [/;.*/, /#\|[^]*?(?:\|#|$(?![^]))/],
  strings: [doubleQuoted],
});

const inputField = /^(native-|propagated-)?inputs\s/;

function expectsPackage({ enclosures, inString, line }: Cursor): boolean {
  const inside = enclosures[0]?.inside ?? "";
  if (inString) return /^(this-package-(native-)?input|assoc-ref\s+\S*inputs)\s+"$/.test(inside);
  const isItem = /^(list|append|prepend)\s/.test(inside) || line.endsWith(",");
  return isItem && enclosures.some((each) => inputField.test(each.inside));
}

/** The forms around an offset, innermost first, each from its first word on. */
function formsAround(file: SourceFile, offset: number): (Range & { head: string })[] {
  return lexicon.around(file, offset).map(({ open, close = open }) => ({
    start: open,
    end: close + 1,
    head: file.text.slice(open + 1, open + 40),
  }));
}

function moduleOf(name: string): string {
  if (/^(rocm-(comgr|device-libs)|.*-rocm)$/.test(name)) return "llvm";
  if (name === "hipify") return "rocm-tools";
  return /^((roc|hip)(blas|fft|rand|sparse|solver|prim|thrust|cub)|miopen)/.test(name) ? "rocm-libs" : "rocm";
}

/** Imports the module of Guix that has a package, unless the file defines it or takes ROCm from AMD's channel. */
function importing(file: SourceFile, name: string): Edit[] {
  const code = lexicon.code(file);
  const module = `(gnu packages ${moduleOf(name)})`;
  const isThere = [module, "(amd packages ", `(define-public ${name}\n`].some((text) => code.includes(text));
  const last = [...code.matchAll(/(#:use-module\s+|\(use-modules\s+)(\([^()]*\))/g)].at(-1);
  if (isThere || !last) return [];
  const [whole, lead = ""] = last;
  const [start, end] = [last.index, last.index + whole.length];
  return [
    lead.startsWith("#")
      ? itemAfter(file, { start, end }, `#:use-module ${module}`)
      : itemAfter(file, { start: start + lead.length, end }, module),
  ];
}

function* depend(site: Site, need: Need): Renderings {
  const { file, unit } = site;
  const imports = importing(file, need.name);
  const isInput = ({ span }: Dependency) =>
    formsAround(file, span.start).some(({ head }) => /^(propagated-)?inputs\s/.test(head));
  for (const { span, components } of neighbours(site, need, isInput)) {
    // A channel that has several releases ends its variables in the version.
    const version = components.length > 0 ? (/-\d[\d.]*$/.exec(file.text.slice(span.start, span.end))?.[0] ?? "") : "";
    const [list] = formsAround(file, span.start);
    const variable = need.name + version;
    if (list?.head.startsWith('"')) yield [itemAfter(file, list, `("${need.name}" ,${variable})`), ...imports];
    else if (/^(list|append|prepend)\s/.test(list?.head ?? "")) yield [itemAfter(file, span, variable), ...imports];
  }

  const [record] = formsAround(file, unit.span.start + 1).filter(({ head }) => /^package\s/.test(head));
  const fields = lexicon
    .brackets(file)
    .filter(({ open }) => record && record.start < open && open < record.end)
    .filter(({ open }, _, all) => !all.some((outer) => outer.open < open && open < (outer.close ?? 0)));
  const field = (name: RegExp) => fields.find(({ open }) => name.test(file.text.slice(open + 1, open + 40)));
  const [inputs, later] = [field(/^inputs\s/), field(/^(home-page|synopsis|description|license)\s/) ?? fields.at(-1)];
  const emptyList = inputs && /^\(inputs\s+\(list(?=\s*\))/.exec(file.text.slice(inputs.open));
  if (emptyList) yield [insertion(file, inputs.open + emptyList[0].length, ` ${need.name}`), ...imports];
  // A field of its own would hide the inputs that a package inherits.
  if (!inputs && later && !field(/^inherit\s/))
    yield [lineAbove(file, later.open, `(inputs (list ${need.name}))`), ...imports];
}

const specialForms =
  /define[\w*-]*|lambda\*?|let\*?|letrec\*?|if|cond|case|when|unless|and|or|begin|match(?:-lambda)?|quote|set!|use-modules/;

function tokens(file: SourceFile): Token[] {
  return tokensIn(file, lexicon, {
    keyword: new RegExp(`(?<=\\()(?:${specialForms.source})(?=[\\s)])|#[~$+]@?`),
    property: /#:[\w?!*-]+/,
    number: /(?<![^\s(])(?:#[tf]|#true|#false|-?\d+(?:\.\d+)?)(?![^\s)])/,
    function: /(?<=(?<!['`])\()[A-Za-z%][\w%?!*<>=/+:.-]*/,
  });
}

export const guixEditing: Editing = {
  lexicon,
  ecosystem: "guix",
  bareWords: false,
  expects: {
    package: expectsPackage,
    environmentVariable: ({ line }) => /\([sg]etenv\s+"$/.test(line),
  },
  depend,
  colours: { language: "scheme", tokens },
};
