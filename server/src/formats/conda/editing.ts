import { followsRocmVersion } from "../../catalog/components";
import { shellLexicon, startsShellVariable } from "../../editing/dialects";
import type { Editing, Need, Renderings, Site } from "../../editing/editing";
import { indentAt, lineAt, lineBelow, lineStart } from "../../editing/edits";
import { neighbours } from "../../editing/fixes/neighbours";
import { Lexicon } from "../../editing/lexicon";
import type { SourceFile } from "../../languages/source";

const yamlLexicon = new Lexicon({
  comments: [/(?<![^\s])#.*/],
  strings: [/(?<!\w)'[^'\n]*'?/, /"(?:[^"\\\n]|\\.)*"?/],
});

/** The key of the list of requirements that the end of `text` lies in. */
function listAtEnd(text: string): string | undefined {
  const keys = [...text.matchAll(/^[ \t]*(?:- )?(\w+):/gm)].map((match) => match[1] ?? "");
  const key = keys.findLast((each) => !["if", "then", "else"].includes(each));
  const isList = /^(build|host|run|run_constrained|requires)$/.test(key ?? "");
  return isList && keys.includes(key === "requires" ? "test" : "requirements") ? key : undefined;
}

function* depend(site: Site, need: Need): Renderings {
  const { file } = site;
  const itemAt = (offset: number) => /^\s*- +[\w.-]+([^#]*?)(\s*#\s*\[.*\])?(\s*#.*)?$/.exec(lineAt(file.text, offset));
  const isInHost = (offset: number) => listAtEnd(file.text.slice(0, lineStart(file.text, offset))) === "host";
  for (const { span, name } of neighbours(site, need, ({ span }) => isInHost(span.start) && !!itemAt(span.start))) {
    const [, pin = "", selector = ""] = itemAt(span.start) ?? [];
    const isInStep = followsRocmVersion("conda", name) && followsRocmVersion("conda", need.name);
    yield [lineBelow(file, span, `- ${need.name}${isInStep ? pin : ""}${selector}`)];
  }
  const section = /^[ \t]*requirements:[ \t]*(?=\n([ \t]+))/m.exec(file.text);
  if (!section) return;
  const step = section[1]?.slice(indentAt(file.text, section.index).length) ?? "";
  const host = /^[ \t]+host:[ \t]*$(?=\n([ \t]*)-)?/m.exec(file.text);
  const at = ({ index }: RegExpExecArray) => ({ start: index, end: index });
  const itemIndent = host?.[1]?.slice(indentAt(file.text, host.index).length) ?? step;
  if (host) yield [lineBelow(file, at(host), `${itemIndent}- ${need.name}`)];
  else yield [lineBelow(file, at(section), `${step}host:\n${section[1]}${step}- ${need.name}`)];
}

const recipeEditing: Editing = {
  lexicon: yamlLexicon,
  ecosystem: "conda",
  bareWords: true,
  expects: {
    package: ({ line, before }) => /^\s*(-|(then|else):) +["']?$/.test(line) && listAtEnd(before) !== undefined,
    environmentVariable: startsShellVariable,
  },
  depend,
};

const scriptEditing: Editing = {
  lexicon: shellLexicon,
  ecosystem: "conda",
  bareWords: true,
  expects: { environmentVariable: startsShellVariable },
};

export function condaEditing({ path }: SourceFile): Editing {
  return path.endsWith(".sh") ? scriptEditing : recipeEditing;
}
