import { shellLexicon, startsShellVariable } from "../../editing/dialects";
import type { Editing, Need, Renderings, Site } from "../../editing/editing";
import { insertion, lineAbove, wordAt } from "../../editing/edits";
import { itemAfter, neighbours } from "../../editing/fixes/neighbours";

function* depend(site: Site, need: Need): Renderings {
  const { file, lexicon } = site;
  const code = lexicon.code(file);
  const isInArray = (offset: number) => {
    const [array] = lexicon.around(file, offset);
    return !!array && /\b(make)?depends\+?=\($/.test(code.slice(Math.max(0, array.open - 20), array.open + 1));
  };
  for (const { span } of neighbours(site, need, ({ span }) => isInArray(span.start))) {
    const item = wordAt(code, span.start, /[^\s()]/);
    const quote = /^["']?/.exec(file.text.slice(item.start, item.end))?.[0] ?? "";
    yield [itemAfter(file, item, quote + need.name + quote)];
  }
  const array = /^(make)?depends=\(/m.exec(code);
  if (array) {
    const start = array.index + array[0].length;
    yield [insertion(file, start, `'${need.name}'${/[\s)]/.test(code.charAt(start)) ? "" : " "}`)];
  }
  const later = /^(source\w*=|\w+\s*\(\))/m.exec(code);
  if (!array && later) yield [lineAbove(file, later.index, `depends=('${need.name}')`)];
}

export const pkgbuildEditing: Editing = {
  lexicon: shellLexicon,
  ecosystem: "arch",
  bareWords: true,
  expects: {
    package: ({ enclosures: [array], before }) =>
      /depends(_\w+)?\+?=$/.test(array?.head ?? "") && /[\s(]["']?$/.test(before),
    environmentVariable: startsShellVariable,
  },
  depend,
};
