import { followsRocmVersion } from "../../catalog/components";
import { compareVersions, nextAfter, versionParts } from "../../catalog/version";
import { truthOf } from "../../languages/python/conversions";
import { argument, boolean, callable, integer, item, numberOf, stringOf, text } from "../../languages/python/values";
import { unknownItems, unknownValue, type HostObject, type Value } from "../../languages/python/values";
import { atLeast, compared, PACKAGE, ROCM, type Comparison } from "../../values/conditions";
import { exclude, implies, not, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString, outline, replace, slice } from "../../values/strings";
import { literal, symbol, unknown, type Text } from "../../values/text";
import type { Recipe } from "./recipe";
import { inRanges, numeric, reaches } from "./versionRanges";

const separators: Record<string, string> = { dotted: ".", dashed: "-", underscored: "_", joined: "" };

function numberIn(value: Value | undefined): string | undefined {
  return value?.kind === "host" && value.text ? asString(value.text) : undefined;
}

/** `Version("6.1")`. */
export function writtenVersion(written: Text): HostObject {
  const number = numeric(asString(written) ?? "");
  return {
    kind: "host",
    text: written,
    items: number ? versionParts(number).map((part) => item(integer(part))) : undefined,
    compare(comparison, other) {
      const otherNumber = numeric(numberIn(other) ?? "");
      if (!number || !otherNumber) return undefined;
      const order = compareVersions(number, otherNumber) || number.length - otherNumber.length;
      return compared(comparison, order >= 0, order > 0);
    },
    attribute(name) {
      if (!number) return undefined;
      if (name === "string") return text(written);
      if (Object.hasOwn(separators, name))
        return writtenVersion(replace(written, ".", literal(separators[name] ?? "")));
      if (name !== "up_to") return undefined;
      return callable((call) => {
        const count = numberOf(argument(call, 0));
        const kept =
          count &&
          outline(written)
            .split(/(?=[._-])/)
            .slice(0, count)
            .join("");
        return kept ? writtenVersion(slice(written, 0, kept.length)) : undefined;
      });
    },
  };
}

/** The version of the package or of a dependency, which guards test as `subject`; with `parts`, only its first parts. */
export function chosenVersion(recipe: Recipe, subject: string, span: Span, parts?: number): HostObject {
  const { unit } = recipe.recorder;
  const isRocm = subject === ROCM || (subject === PACKAGE && followsRocmVersion("spack", unit.name));
  const part = parts === 1 ? "major" : undefined;
  const shown = isRocm ? symbol({ is: "version", of: "rocm", part }, span) : unknown(span);
  return {
    kind: "host",
    text: shown,
    compare(comparison, other) {
      const version = numberIn(other);
      const length = version?.split(/[._-]/).length ?? 0;
      if (version === undefined || length > (parts ?? Infinity)) return undefined;
      // To Spack, 6.1.0 is above 6.1.
      const isLonger = parts === undefined ? isRocm && length < 3 && numeric(version) : length < parts;
      const reached = reaches(subject, version);
      return compared(comparison, reached, isLonger ? reached : reaches(subject, version, parts ? "prefix" : "exact"));
    },
    items: [...([0, 1] as const).map((index) => item(versionPart(recipe, subject, index, span))), unknownItems()],
    item(key) {
      const index = numberOf(key);
      return index === 0 || index === 1 ? versionPart(recipe, subject, index, span) : unknownValue();
    },
    attribute(name) {
      if (name === "string") return text(shown);
      if (name === "up_to")
        return callable((call) => chosenVersion(recipe, subject, span, numberOf(argument(call, 0)) ?? 0));
      if (name !== "satisfies" || parts !== undefined) return undefined;
      return callable((call) => {
        const list = stringOf(argument(call, 0)) ?? numberIn(argument(call, 0));
        return boolean(list ? inRanges(subject, list.replace("@", "")) : truthOf(recipe.python, unknownValue()));
      });
    },
  };
}

/** `version[0]` or `version[1]`. */
export function versionPart(recipe: Recipe, subject: string, index: 0 | 1, span: Span): HostObject {
  return {
    kind: "host",
    text: subject === ROCM ? symbol({ is: "version", of: "rocm", part: index ? "minor" : "major" }, span) : undefined,
    compare(comparison, other, where) {
      const number = numberOf(other);
      if (number === undefined || number < 0) return undefined;
      if (index === 1) return void (subject === ROCM && noteMinorTest(recipe, comparison, number, where));
      const guard = compared(comparison, atLeast(subject, `${number}`), atLeast(subject, nextAfter(`${number}`)));
      const least = comparison === ">" ? number + 1 : comparison === ">=" ? number : undefined;
      if (subject === ROCM) recipe.majorTest = least === undefined ? undefined : { major: least, guard };
      return guard;
    },
  };
}

/** "Major at least 6 and minor at least 2" fails for 7.0. */
function noteMinorTest(
  { majorTest, python, recorder }: Recipe,
  comparison: Comparison,
  minor: number,
  span: Span,
): void {
  const least = comparison === ">" ? minor + 1 : comparison === ">=" ? minor : 0;
  if (!majorTest || least === 0 || !implies(python.flow.guard, majorTest.guard)) return;
  const laterMajors: Guard = atLeast(ROCM, nextAfter(`${majorTest.major}`));
  if ([laterMajors, not(laterMajors)].some((guard) => exclude(python.flow.guard, guard))) return;
  const version = `${majorTest.major}.${least}`;
  recorder.unit.comparisons.push({ flaw: "parts-separately", ...recorder.fact({ span }), version });
}
