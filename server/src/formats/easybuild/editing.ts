import { componentsOfPackage, followsRocmVersion } from "../../catalog/components";
import type { Version } from "../../catalog/version";
import type { Cursor } from "../../editing/cursor";
import { pythonLexicon, startsShellVariable } from "../../editing/dialects";
import type { Editing, Need, Renderings, Site } from "../../editing/editing";
import { lineStart } from "../../editing/edits";
import { itemAfter, neighbours } from "../../editing/fixes/neighbours";
import type { Dependency } from "../../model/model";
import { spanKey } from "../../values/span";

function expectsPackage({ enclosures: [tuple, list] }: Cursor): boolean {
  return (
    /^\s*["']$/.test(tuple?.inside ?? "") && /(dependencies|\b(build_|hidden_)?deps)\s*\+?=\s*$/.test(list?.head ?? "")
  );
}

/** Most modules have their component's own number. That of a bundle of components is not known. */
function moduleVersion({ name, component }: Need, release: Version): Version | undefined {
  if (followsRocmVersion("easybuild", name)) return release;
  return componentsOfPackage("easybuild", name).length === 1 ? component.versionByRocm?.[release] : undefined;
}

/** A name, a version and perhaps a suffix. A toolchain or an external module holds only for its own entry. */
const plainTuple = /^(?<open>\(\s*)(?<quote>["'])[\w-]+\k<quote>(?<comma>\s*,\s*)[^,]+?(?<rest>(?:,[^,]+?)?,?\s*\))$/;

/** A dependency needs a version, which follows from the release that another of ROCm's is for. */
function* depend(site: Site, need: Need): Renderings {
  const { file, lexicon, unit } = site;
  const releaseOf = ({ span }: Dependency) => unit.claims.find((claim) => spanKey(claim.span) === spanKey(span))?.exact;
  // Build dependencies are not loaded when the program runs.
  const isForLibraries = ({ span }: Dependency) => {
    const list = lexicon.around(file, span.start + 1).at(-1)?.open ?? 0;
    return /^\s*(dependencies|deps)\b/.test(file.text.slice(lineStart(file.text, list), list));
  };
  for (const neighbour of neighbours(site, need, (each) => !!releaseOf(each) && isForLibraries(each))) {
    const [tuple] = lexicon.around(file, neighbour.span.start + 1);
    const version = moduleVersion(need, releaseOf(neighbour) ?? "");
    if (tuple?.close === undefined || !version) continue;
    const item = { start: tuple.open, end: tuple.close + 1 };
    const written = file.text.slice(item.start, item.end);
    if (!plainTuple.test(written) || written.includes("EXTERNAL_MODULE")) continue;
    yield [
      itemAfter(
        file,
        item,
        written.replace(plainTuple, `$<open>$<quote>${need.name}$<quote>$<comma>$<quote>${version}$<quote>$<rest>`),
        ",",
      ),
    ];
  }
}

export const easybuildEditing: Editing = {
  lexicon: pythonLexicon,
  ecosystem: "easybuild",
  bareWords: false,
  expects: { package: expectsPackage, environmentVariable: startsShellVariable },
  depend,
};
