import type { Cursor } from "../../editing/cursor";
import { pythonLexicon, startsShellVariable } from "../../editing/dialects";
import type { Editing, Need, Renderings, Site } from "../../editing/editing";
import { itemAfter, neighbours } from "../../editing/fixes/neighbours";

function expectsPackage({ enclosures: [tuple, list] }: Cursor): boolean {
  return (
    /^\s*["']$/.test(tuple?.inside ?? "") && /(dependencies|\b(build_|hidden_)?deps)\s*\+?=\s*$/.test(list?.head ?? "")
  );
}

/** A dependency needs a version, which only another of ROCm's can tell. */
function* depend(site: Site, need: Need): Renderings {
  const { file, lexicon } = site;
  for (const { span, name } of neighbours(site, need, ({ components }) => components.length > 0)) {
    const [tuple] = lexicon.around(file, span.start + 1);
    if (tuple?.close === undefined) continue;
    const item = { start: tuple.open, end: tuple.close + 1 };
    yield [itemAfter(file, item, file.text.slice(item.start, item.end).replace(name, need.name), ",")];
  }
}

export const easybuildEditing: Editing = {
  lexicon: pythonLexicon,
  ecosystem: "easybuild",
  bareWords: false,
  expects: { package: expectsPackage, environmentVariable: startsShellVariable },
  depend,
};
