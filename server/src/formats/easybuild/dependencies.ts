import { followsRocmVersion } from "../../catalog/components";
import { elementAt, itemsOf } from "../../languages/python/collections";
import { stringOf, text } from "../../languages/python/values";
import { recordDependency } from "../../model/dependencies";
import type { Place } from "../../model/recorder";
import { isRocmVersion, recordRelease, recordSource } from "../../model/versions";
import { ROCM, versionStartsWith } from "../../values/conditions";
import { asString, cut, outline, slice, spanOf } from "../../values/strings";
import { alternatives, empty, type Text } from "../../values/text";
import type { Parameters } from "./parameters";

/** The modules that are ROCm as a whole, so that their version is its release. */
const wholeRocm = /^rocm$/i;

/** The release in a suffix such as `-ROCm-6.4.1`. */
function releaseIn(suffix: Text): Text | undefined {
  const match = /(?<=-rocm-?)\d+\.\d+(\.\d+)?(?=$|-)/i.exec(outline(suffix));
  return match ? slice(suffix, match.index, match.index + match[0].length) : undefined;
}

/** Which ROCm the easyconfig itself is for. */
export function recordOwnRelease(parameters: Parameters): void {
  const { python, span } = parameters;
  const { recorder } = python;
  const release = wholeRocm.test(recorder.unit.name)
    ? parameters.text("version")
    : releaseIn(parameters.text("versionsuffix"));
  if (release) recordRelease(recorder, release, "source", { span });
  for (const { value, guard } of parameters.items("sources")) {
    recordSource(recorder, parameters.resolved(value), { span, guard });
  }
}

/** Each is `(name, version, suffix, toolchain)`, or `("name/version", EXTERNAL_MODULE)`. */
export function recordDependencies(parameters: Parameters): void {
  const { python } = parameters;
  const { recorder } = python;
  const entries = ["builddependencies", "dependencies", "hiddendependencies"].flatMap((name) => parameters.items(name));
  for (const { value, guard, span = parameters.span } of entries) {
    const fields = itemsOf(python, value);
    const field = (index: number) =>
      parameters.resolved(index < fields.length ? elementAt(fields, index) : text(empty));
    const place = { span, guard };
    const [name = empty, moduleVersion] = alternatives(field(0)).flatMap((form, _, all) =>
      all.length === 1 ? cut(form.value, "/") : [],
    );
    const known = asString(name);
    if (!known || stringOf(value) !== undefined) {
      recorder.unread("a dependency whose name is not known", place);
      continue;
    }
    recordDependency(recorder, { name: known }, place);
    const release =
      releaseIn(field(2)) ?? (followsRocmVersion("easybuild", known) ? (moduleVersion ?? field(1)) : undefined);
    if (release) recordPin(parameters, known, release, place);
  }
}

function recordPin({ python: { recorder } }: Parameters, name: string, release: Text, place: Place): void {
  const exact = asString(release);
  if (exact === undefined || !isRocmVersion(exact)) return;
  recordRelease(recorder, release, "pin", place);
  recorder.unit.claims.push({
    ...recorder.fact(place),
    kind: "dependency",
    subject: followsRocmVersion("easybuild", name) ? `${name} ${exact}` : `This ${name}`,
    accepts: versionStartsWith(ROCM, exact),
    exact,
    origin: spanOf(release),
  });
}
