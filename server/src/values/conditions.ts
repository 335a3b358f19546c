import { firstRocmWithHip, newestSeries } from "../catalog/releases";
import { nextAfter, seriesOf, versionParts, type Version } from "../catalog/version";
import { and, eitherGuard, guardOf, not, type Guard } from "./guard";
import type { Test } from "./tests";

/** The subject whose version is that of ROCm. */
export const ROCM = "rocm";
/** The subject whose version is that of the package that a recipe builds. */
export const PACKAGE = "package";

export type Comparison = "<" | "<=" | "==" | "!=" | ">=" | ">";

/** Something that whoever builds may choose: an option, a variant, a variable being set, a file being there. */
export function setting(subject: string, byDefault?: boolean | "unknown"): Guard {
  return guardOf({ kind: "setting", subject, byDefault });
}

/** A subject with one value, such as a platform: two values of it exclude each other. */
export function equals(subject: string, value: string): Guard {
  return guardOf({ kind: "equals", subject, value });
}

/** A condition that we cannot evaluate, equal only to one of the same name. */
export function opaque(subject: string): Guard {
  return guardOf({ kind: "opaque", subject });
}

/** An opaque condition in the place of one that is too intricate to keep. */
export function standIn(subject: string): Guard {
  return guardOf({ kind: "opaque", subject, standsIn: true });
}

export function atLeast(subject: string, version: Version): Guard {
  return /[1-9]/.test(version) ? guardOf({ kind: "atLeast", subject, version }) : true;
}

/** The ROCm releases whose HIP has at least this version. HIP's third number counts builds, which we cannot place. */
export function hipAtLeast(version: Version): Guard {
  const from = (series: Version) => {
    const rocm = firstRocmWithHip(series);
    if (rocm !== undefined) return atLeast(ROCM, rocm);
    return and(atLeast(ROCM, nextAfter(newestSeries.version)), opaque(`HIP >= ${series}`));
  };
  const series = seriesOf(version);
  if (!versionParts(version)[2]) return from(series);
  return eitherGuard(opaque(`HIP >= ${version}`), from(series), from(nextAfter(series)));
}

export function isHipBuildTest({ kind, subject }: Test): boolean {
  return kind === "opaque" && /^HIP >= \d+\.\d+\./.test(subject);
}

/** Any comparison, from the guards for "at least the value" and for "above it". */
export function compared(comparison: Comparison, reached: Guard, passed: Guard): Guard {
  switch (comparison) {
    case "<":
      return not(reached);
    case "<=":
      return not(passed);
    case "==":
      return and(reached, not(passed));
    case "!=":
      return not(and(reached, not(passed)));
    case ">=":
      return reached;
    case ">":
      return passed;
  }
}

/** The release after a version whose missing parts are zero: "6.4.1" for "6.4". */
export function justAbove(version: Version): Version {
  const missingParts = /\..*\./.test(version) ? "" : version.includes(".") ? ".0" : ".0.0";
  return nextAfter(version + missingParts);
}

/** A comparison in which missing parts are zero, so that 6.4.1 is above "6.4". */
export function versionIs(subject: string, comparison: Comparison, version: Version): Guard {
  return compared(comparison, atLeast(subject, version), atLeast(subject, justAbove(version)));
}

/** The versions that start with `prefix`: every 6.4.x for "6.4". */
export function versionStartsWith(subject: string, prefix: Version): Guard {
  return and(atLeast(subject, prefix), not(atLeast(subject, nextAfter(prefix))));
}
