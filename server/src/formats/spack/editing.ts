import { followsRocmVersion } from "../../catalog/components";
import { spackTargets } from "../../catalog/gpus";
import type { Cursor } from "../../editing/cursor";
import { pythonLexicon, startsFirstString } from "../../editing/dialects";
import type { Editing, Expectation, Need, Renderer, Renderings, Site } from "../../editing/editing";
import { indentAt, insertion, lineAt, lineBelow, lineEnd, replacement, type Range } from "../../editing/edits";
import { declarations, guardOfNeed, itemAfter, neighbours } from "../../editing/fixes/neighbours";
import type { Dependency } from "../../model/model";
import { setting } from "../../values/conditions";
import { implies } from "../../values/guard";

function expectsTarget({ line, inString }: Cursor): Expectation | boolean {
  return inString && /amdgpu_target=([\w:+-]+,)*$/.test(line) && { only: spackTargets };
}

function expectsPackage(cursor: Cursor): boolean {
  return startsFirstString(cursor, /\b(depends_on|spec)$/) || (cursor.inString && cursor.line.endsWith("^"));
}

/** The parts of a `depends_on` that stands alone on its lines. `when` and `type` are the texts of those arguments. */
function directiveAt({ file, lexicon }: Site, { start, end }: Range) {
  const written = file.text.slice(start, end);
  const [, prefix, quote = '"', pin] = /^depends_on\(\s*(f?)(["'])[\w-]+(@\{\w+\}(?=["']))?/.exec(written) ?? [];
  if (prefix === undefined || !lineAt(file.text, start).trimStart().startsWith("depends_on(")) return undefined;
  const when = /\bwhen\s*=\s*(f?(["']).*?\2)\s*[,)]/.exec(written)?.[1];
  const type = /\btype\s*=\s*(["']\w+["']|\([^()]*\)|\[[^[\]]*\]|\w+)\s*[,)]/.exec(written)?.[1];
  const isUnread = (name: string, value?: string) => !value && new RegExp(`\\b${name}\\s*=`).test(written);
  const hasUnnamedArgument = /^[^,]*,\s*(?!\w+\s*=)[^\s)]|\*\*/.test(lexicon.code(file).slice(start, end));
  if (isUnread("when", when) || isUnread("type", type) || hasUnnamedArgument) return undefined;
  return { quote, pin: prefix ? pin : undefined, when, type };
}

/** Whether a `with default_args(type=...)` around a statement keeps its dependencies from being linked. */
function isInBlockOfOtherType({ file, lexicon }: Site, { start }: Range): boolean {
  const code = lexicon.code(file);
  const blocks = code.slice(0, start).matchAll(/^([ \t]*)with\b[^:]*\bdefault_args\([^:]*\btype\s*=[^:]*:/gm);
  return [...blocks].some(({ index, 0: header, 1: indent = "" }) => {
    const end = index + header.length;
    const hasEnded = new RegExp(`\\n[ \\t]{0,${indent.length}}\\S`).test(code.slice(end, start + 1));
    return !hasEnded && !/["']link["']/.test(file.text.slice(index, end));
  });
}

function* depend(site: Site, need: Need): Renderings {
  const { file, unit, lexicon } = site;
  const directive = (spec: string, when?: string) => `depends_on(${spec}${when ? `, when=${when}` : ""})`;
  const own = declarations(site);
  const usualQuote = own.map(({ span }) => directiveAt(site, span)?.quote).find(Boolean) ?? '"';
  const variant = implies(guardOfNeed(site, need), setting("+rocm")) ? `${usualQuote}+rocm${usualQuote}` : undefined;

  // Where ROCm's packages are pinned in a loop over versions, the new one joins them.
  const runsOf = ({ span }: Dependency) => own.filter((each) => each.span.start === span.start).length;
  const pinned = own
    .filter(
      ({ name, span }) =>
        followsRocmVersion("spack", name) && directiveAt(site, span)?.pin && !isInBlockOfOtherType(site, span),
    )
    .sort((a, b) => runsOf(a) - runsOf(b))
    .at(-1);
  const loop = pinned && directiveAt(site, pinned.span);
  if (loop) {
    yield [lineBelow(file, pinned.span, directive(`f${loop.quote}${need.name}${loop.pin}${loop.quote}`, loop.when))];
  }

  const start = lexicon.code(file).indexOf(":", unit.span.start);
  const body = /\n([ \t]+)\S/.exec(lexicon.code(file).slice(start))?.[1] ?? "";
  const inBlock = (offset: number) => indentAt(file.text, offset) !== body;
  for (const { span, components } of neighbours(
    site,
    need,
    (each) => runsOf(each) === 1 && !!directiveAt(site, each.span) && !isInBlockOfOtherType(site, each.span),
  )) {
    const { quote, when } = directiveAt(site, span) ?? {};
    const condition = components.length > 0 || inBlock(span.start) ? when : variant;
    yield [lineBelow(file, span, directive(`${quote}${need.name}${quote}`, condition))];
  }
  const method = new RegExp(`^${body}(def |@)`, "m").exec(lexicon.code(file).slice(start));
  if (method)
    yield [
      insertion(file, start + method.index, `${body}${directive(usualQuote + need.name + usualQuote, variant)}\n\n`),
    ];
}

const addVersion: Renderer<"add-version"> = function* ({ file, lexicon }, { after, version }) {
  const item = after.file === file.path ? lexicon.stretchAt(file, after.start) : undefined;
  if (!item || item.start + 1 !== after.start) return;
  const quote = file.text.charAt(item.start);
  yield [itemAfter(file, item, quote + version + quote, ",")];
};

const forwardTargets: Renderer<"forward-targets"> = function* (site, { dependency, name }) {
  const { file } = site;
  const directive = directiveAt(site, dependency);
  if (!directive || !file.text.includes("ROCmPackage")) return;
  const string = (text: string) => `f${directive.quote}${text.trim()}${directive.quote}`;
  // It comes first in the condition, since after a "^" it would belong to that package.
  const when = string(`amdgpu_target={gpu} ${directive.when?.replace(/^f?.|.$/g, "") ?? ""}`);
  const type = directive.type ? `, type=${directive.type}` : "";
  const body = `${indentAt(file.text, dependency.start)}    depends_on(${string(`${name} amdgpu_target={gpu}`)}, when=${when}${type})`;
  yield [lineBelow(file, dependency, `for gpu in ROCmPackage.amdgpu_targets:\n${body}`)];
};

/** A name with its attributes and subscripts, where it is put into a string. */
const formatted = /(?<=\{|["']\s*%\s*|\.format\(|\bstr\()[A-Za-z_]\w*(?:\.\w+|\[[^\]\n]*\])*(?=\s*[},)\]]|$)/gm;

const joinTargets: Renderer<"join-targets"> = function* ({ file, lexicon }, { span, separator }) {
  const start = lexicon.logicalLineStart(file, span.start);
  const statement = file.text.slice(start, lineEnd(file.text, span.end));
  const rangeOf = ({ index, 0: text }: RegExpExecArray) => ({ start: start + index, end: start + index + text.length });
  for (const match of statement.matchAll(/(?<=["'])[ ,;]+(?=["']\.join\()/g)) {
    yield [replacement(file, rangeOf(match), separator)];
  }
  for (const match of statement.matchAll(formatted)) {
    const string = lexicon.stretchAt(file, start + match.index);
    const quote = string && file.text[string.start] === '"' ? "'" : '"';
    yield [replacement(file, rangeOf(match), `${quote}${separator}${quote}.join(${match[0]})`)];
  }
};

export const spackEditing: Editing = {
  lexicon: pythonLexicon,
  ecosystem: "spack",
  bareWords: false,
  expects: {
    target: expectsTarget,
    package: expectsPackage,
    cmakeVariable: (cursor) => startsFirstString(cursor, /\b(define(_from_variant)?|cmake_cache_\w+)$/),
    environmentVariable: (cursor) => startsFirstString(cursor, /\benv\.(set|unset|\w+_path|append_flags)$/),
  },
  depend,
  fixes: { "add-version": addVersion, "forward-targets": forwardTargets, "join-targets": joinTargets },
};
