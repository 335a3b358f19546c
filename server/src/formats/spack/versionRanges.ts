import { nextAfter, type Version } from "../../catalog/version";
import type { VersionRequest } from "../../model/model";
import { atLeast, justAbove, opaque } from "../../values/conditions";
import { and, anyOf, eitherGuard, not, type Guard } from "../../values/guard";
import { outline, spanOf } from "../../values/strings";
import type { Plain } from "../../values/text";

/** Ascending. Each is newer than every numbered version. */
const branches = ["stable", "nightly", "trunk", "head", "master", "main", "develop"];
const firstBranch = 1e15;

/** The version as dotted numbers, if it is nothing else. */
export function numeric(version: string): Version | undefined {
  if (/^(0|[1-9]\d{0,13})(\.(0|[1-9]\d{0,13}))*$/.test(version)) return version;
  return /^\d{1,14}([._-]\d{1,14})*$/.test(version) ? version.split(/[._-]/).map(Number).join(".") : undefined;
}

/** Where the subject is at least `version` or, with `past`, above it: above all that start with it, for "prefix". */
export function reaches(subject: string, version: string, past?: "prefix" | "exact"): Guard {
  const rank = branches.indexOf(version);
  const number = rank >= 0 ? String(firstBranch + rank) : numeric(version);
  if (number) return atLeast(subject, past === "prefix" ? nextAfter(number) : past ? justAbove(number) : number);
  // 1.2rc1 is somewhere near 1.2, and a mere name is older than every number.
  const nearby = numeric(/^[\d._-]*\d/.exec(version)?.[0] ?? "");
  if (!nearby && !branches.some((branch) => version.startsWith(branch))) {
    return anyOf([atLeast(subject, "0.0.0.1"), opaque(`${subject} ${past ? ">" : ">="} ${version}`)]);
  }
  const [from, below] = nearby ? [nearby, nextAfter(nearby)] : [String(firstBranch), String(firstBranch * 2)];
  return eitherGuard(
    opaque(`${subject} ${past ? ">" : ">="} ${version}`),
    atLeast(subject, from),
    atLeast(subject, below),
  );
}

/** `6.1` is `6.1:6.1`, and an upper end takes in all that start with it, unless it follows `=`. */
function rangesOf(list: string): { from: string; to: string; past: "prefix" | "exact" }[] {
  return list.split(",").map((range) => {
    const [from = "", to = from] = range.trim().replaceAll("=", "").split(":");
    return { from, to, past: /^\s*=[^:]*$/.test(range) ? "exact" : "prefix" };
  });
}

/** Where the subject's version is in a list such as `5.7:6.1,6.4`. */
export function inRanges(subject: string, list: string): Guard {
  return anyOf(
    rangesOf(list).map(({ from, to, past }) =>
      and(from === "" || reaches(subject, from), to === "" || not(reaches(subject, to, past))),
    ),
  );
}

/** Undefined where the list names anything but numbers. */
export function requestOf(list: Plain): VersionRequest | undefined {
  const written = outline(list);
  const all = rangesOf(written);
  if (all.some(({ from, to }) => [from, to].some((end) => end !== "" && !numeric(end)))) return undefined;
  const ranges = all.map(({ from, to, past }) => {
    const last = numeric(to);
    return { from: numeric(from), below: last && (past === "exact" ? justAbove(last) : nextAfter(last)) };
  });
  const exact = /^=?\d+\.[\d.]+$/.test(written) ? ranges[0]?.from : undefined;
  return { text: `@${written}`, span: spanOf(list), ranges, exact };
}
