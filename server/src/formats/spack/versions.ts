import { textOf } from "../../languages/python/conversions";
import { callValue } from "../../languages/python/functions";
import { attributeOf } from "../../languages/python/members";
import { argument, item, stringOf, unknownValue, type Call, type Value } from "../../languages/python/values";
import type { OwnVersion } from "../../model/model";
import { isRocmVersion, recordPackageVersion, recordRelease, recordSource } from "../../model/versions";
import { PACKAGE, versionIs } from "../../values/conditions";
import { exclude } from "../../values/guard";
import { asString, spanOf } from "../../values/strings";
import { literal } from "../../values/text";
import type { Recipe } from "./recipe";
import { writtenVersion } from "./versionObjects";
import { numeric } from "./versionRanges";

/** A branch such as `develop` is no release, and stays out of the unit's versions. */
export function declareVersion(recipe: Recipe, call: Call): void {
  const { python, recorder } = recipe;
  const written = textOf(python, argument(call, 0, "ver") ?? unknownValue());
  const version = numeric(asString(written) ?? "");
  if (version === undefined) return;
  const place = { span: spanOf(written) ?? call.span, guard: versionIs(PACKAGE, "==", version) };
  const own = { version, ...recorder.fact({ span: place.span }) };
  recorder.unit.versions.push(own);
  recordPackageVersion(recorder, recorder.unit.name, written, place);

  const sources = ["url", "tag", "branch", "commit"].flatMap((name) => call.keywords.get(name) ?? []);
  for (const source of sources) recordSource(recorder, textOf(python, source), place);
  if (sources.length === 0) recipe.fromPackageUrl.push(own);
}

/** The releases that the package's `url_for_version` or `url` names for the versions without a source of their own. */
export function recordUrlReleases(recipe: Recipe, self: Value): void {
  const { python, recorder } = recipe;
  const member = (name: string) => attributeOf(python, self, name, recorder.unit.span);
  const [method, url] = [member("url_for_version"), stringOf(member("url")) ?? ""];
  // A pin is weaker evidence than the source, and may be the mistake.
  const stated = recorder.unit.releases.filter(({ evidence }) => evidence !== "pin");
  const isUndeclared = ({ version }: OwnVersion) =>
    stated.every(({ guard }) => exclude(guard, versionIs(PACKAGE, "==", version)));
  for (const { version, span } of recipe.fromPackageUrl.filter(
    (each) => isRocmVersion(each.version) && isUndeclared(each),
  )) {
    const place = { span, guard: versionIs(PACKAGE, "==", version) };
    const written = literal(version, span);
    if (method.kind === "function") {
      const call = { args: [item(writtenVersion(written))], keywords: new Map(), span };
      recordSource(recorder, textOf(python, callValue(python, method, call)), place);
    }
    // Spack puts each version in the place of the one in the URL.
    else if (/\/(rocm|therock)-\d+(\.\d+)+\.[a-z][^/]*$/.test(url)) recordRelease(recorder, written, "source", place);
  }
}
