import { shellLexicon, startsShellVariable } from "../../editing/dialects";
import type { Editing, Need, Renderings, Site } from "../../editing/editing";
import { insertion, lineStart, wordAt, type Range } from "../../editing/edits";
import { itemAfter, neighbours } from "../../editing/fixes/neighbours";

/** The strings that end up in DEPEND. BDEPEND holds the tools of the build machine, not libraries. */
function listsOfLibraries({ file, lexicon }: Site): Range[] {
  const assignments = lexicon.stretches(file).map((string) => ({
    ...string,
    variable: /(\w+)\+?=$/.exec(file.text.slice(lineStart(file.text, string.start), string.start))?.[1],
  }));
  const variables = new Set(["DEPEND"]);
  const lists: Range[] = [];
  for (const wanted of variables) {
    for (const list of assignments.filter(({ variable }) => variable === wanted)) {
      lists.push(list);
      for (const [name] of file.text.slice(list.start, list.end).matchAll(/(?<=\$\{?)\w+/g)) variables.add(name);
    }
  }
  return lists;
}

function* depend(site: Site, need: Need): Renderings {
  const { file, lexicon } = site;
  const lists = listsOfLibraries(site);
  const isForLibraries = (offset: number) => lists.some(({ start, end }) => start <= offset && offset < end);
  for (const { span, components } of neighbours(site, need, ({ span }) => isForLibraries(span.start))) {
    const atom = wordAt(file.text, span.start, /[^\s"']/);
    const slot = components.length > 0 ? /:(=|\$\{SLOT\})/.exec(file.text.slice(atom.start, atom.end))?.[0] : "";
    yield [itemAfter(file, atom, need.name + (slot ?? ""))];
  }
  const code = lexicon.code(file);
  const assignment = /\bDEPEND\+?=/.test(code) ? `DEPEND+=" ${need.name}"` : `DEPEND="${need.name}"`;
  const firstFunction = /^\w+\s*\(\)/m.exec(code);
  if (firstFunction) yield [insertion(file, firstFunction.index, `${assignment}\n\n`)];
}

export const ebuildEditing: Editing = {
  lexicon: shellLexicon,
  ecosystem: "gentoo",
  bareWords: true,
  expects: {
    target: ({ line }) => line.endsWith("amdgpu_targets_"),
    package: ({ before }) => /DEPEND\+?="([^"]*\s)?[!<>=~]*$/.test(before),
    environmentVariable: startsShellVariable,
  },
  depend,
};
