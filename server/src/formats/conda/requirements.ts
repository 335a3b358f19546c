import { recordDependency } from "../../model/dependencies";
import type { VersionRequest } from "../../model/model";
import { recordPackage, requestOfBound } from "../../model/packageLists";
import { within, type Place, type Recorder } from "../../model/recorder";
import { compareVersions } from "../../catalog/version";
import { and, type Guarded } from "../../values/guard";
import { cut, outline, slice, spanOf, trim } from "../../values/strings";
import { alternatives, type Plain, type Text } from "../../values/text";
import { itemsOf, nodesAt, type Node } from "./tree";

const phases = { build: "build", host: "build", run: "run" } as const;

/** The requirements of a recipe or of one of its outputs. `pinsOf` gives the versions that variants have for a package. */
export function recordRequirements(recorder: Recorder, owner: Node, pinsOf: (name: string) => Guarded<Text>[]): void {
  for (const [section, phase] of Object.entries(phases)) {
    for (const item of nodesAt(owner, "requirements", section).flatMap(itemsOf)) {
      if (item.kind !== "scalar") continue;
      for (const { guard, value } of alternatives(item.text)) {
        const [whole = "", channel = "", name = ""] = /^(\S+::)?([^\s<>=!~[]*)/.exec(outline(trim(value))) ?? [];
        if (name === "") continue;
        const written = slice(trim(value), channel.length, whole.length);
        const place = { span: spanOf(written) ?? recorder.unit.span, guard: and(item.guard, guard) };
        const rest = trim(slice(trim(value), whole.length));
        recordPackage(recorder, written, { phase, version: requestOf(rest) }, place);
        if (phase === "build" && channel === "" && rest.length === 0) recordPins(recorder, name, pinsOf(name), place);
        // compiler("hip") installs HIP's headers and libraries too.
        if (name === "hip-compiler") recordDependency(recorder, { name: "hip-devel", phase, implicit: true }, place);
      }
    }
  }
}

/** A bare name in `build` or `host` takes its version from the variant of that name. */
function recordPins(recorder: Recorder, name: string, pins: Guarded<Text>[], place: Place): void {
  for (const pin of pins) {
    for (const { guard, value } of alternatives(pin.value)) {
      const version = requestOf(value);
      if (version) recordDependency(recorder, { name, version, implicit: true }, within(place, and(pin.guard, guard)));
    }
  }
}

/** What follows a package's name, such as ">=6.3,<7" or "6.3.*|6.4.*", and perhaps a build string. */
export function requestOf(rest: Plain): VersionRequest | undefined {
  const words = cut(rest, " ").filter((word) => word.length > 0);
  const isApart = (index: number) =>
    /[<>=,|]$/.test(outline(words[index - 1] ?? [])) || /^[,|]/.test(outline(words[index] ?? []));
  const end = words.findIndex((_, index) => index > 0 && !isApart(index));
  const constraint = words.slice(0, end < 0 ? undefined : end).flat();
  const options = cut(constraint, "|").map((option) => cut(option, ",").map(requestOfBound));
  const bounds = options.flat();
  if (bounds.length === 1 || bounds.includes(undefined)) return bounds.length === 1 ? bounds[0] : undefined;
  const ranges = options.map((option) => {
    // An excluded version leaves two ranges, and is passed over.
    const all = option.flatMap((bound) => (bound?.ranges.length === 1 ? bound.ranges : []));
    const sorted = (edge: "from" | "below") => all.flatMap((range) => range[edge] ?? []).sort(compareVersions);
    return { from: sorted("from").at(-1), below: sorted("below")[0] };
  });
  return { text: outline(constraint), span: bounds[0]?.span, ranges };
}
