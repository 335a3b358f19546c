import { shellLexicon, startsShellVariable } from "../../editing/dialects";
import type { Editing, Need, Renderings, Site } from "../../editing/editing";
import { insertion, wordAt } from "../../editing/edits";
import { itemAfter, neighbours } from "../../editing/fixes/neighbours";

function* depend(site: Site, need: Need): Renderings {
  const { file, lexicon } = site;
  // BDEPEND holds the tools of the build machine, not libraries.
  const isForLibraries = (offset: number) => {
    const start = lexicon.stretchAt(file, offset)?.start;
    return start !== undefined && !file.text.endsWith("BDEPEND=", start);
  };
  for (const { span, components } of neighbours(site, need, ({ span }) => isForLibraries(span.start))) {
    const atom = wordAt(file.text, span.start, /[^\s"']/);
    const slot = components.length > 0 ? /:(=|\$\{SLOT\})/.exec(file.text.slice(atom.start, atom.end))?.[0] : "";
    yield [itemAfter(file, atom, need.name + (slot ?? ""))];
  }
  const code = lexicon.code(file);
  const assignment = /^DEPEND=/m.test(code) ? `DEPEND+=" ${need.name}"` : `DEPEND="${need.name}"`;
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
