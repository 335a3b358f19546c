import { hipVersionOf, newestSeries, releases } from "../../catalog/releases";
import { majorOf, nextAfter, versionParts, type Version } from "../../catalog/version";
import { atLeast, opaque, ROCM } from "../../values/conditions";
import { eitherGuard, type Guard } from "../../values/guard";
import { asString } from "../../values/strings";
import { literal, type Meaning, type Plain, type Symbolic } from "../../values/text";
import { identityOf } from "./symbols";

/*
 * Projects take a version apart and test it in every way that CMake offers. Rather than reason about each way,
 * we work out what a value would be in each ROCm release, and see for which releases a test holds.
 */

/** One install that a project may meet. `build` is what the catalog does not know: HIP's third number. */
interface Sample {
  rocm: Version;
  hip: Version;
  build: number;
}

type Formula = (sample: Sample) => string | undefined;
type VersionMeaning = Extract<Meaning, { is: "version" }>;

const formulas = new WeakMap<Symbolic, Formula>();
const lowBuild = 10000;
const highBuild = 99999;
const parts = ["major", "minor", "patch"] as const;

function numberIn({ rocm, hip, build }: Sample, { of, part }: VersionMeaning): string {
  const [major, minor = 0, patch = 0] = versionParts(of === "rocm" ? rocm : hip);
  const numbers = [major, minor, of === "rocm" ? patch : build];
  return part ? String(numbers[parts.indexOf(part)]) : numbers.join(".");
}

/** What .info/version holds: the version, in most releases with a build number after it. */
export function versionFileContent(): Plain {
  const meaning: VersionMeaning = { is: "version", of: "rocm" };
  return withFormula(meaning, (sample) => numberIn(sample, meaning) + (sample.build === lowBuild ? "" : "-99"));
}

function withFormula(meaning: Meaning, formula: Formula): Plain {
  const piece: Symbolic = { kind: "symbol", meaning };
  formulas.set(piece, formula);
  return [piece];
}

function formulaOf(piece: Plain[number]): Formula | undefined {
  if (piece.kind === "literal") return () => piece.text;
  const { meaning } = piece;
  return formulas.get(piece) ?? (meaning.is === "version" ? (sample) => numberIn(sample, meaning) : undefined);
}

/** Whether the version is all that keeps the text from being known. */
export function dependsOnVersion(form: Plain): boolean {
  return asString(form) === undefined && form.every(formulaOf);
}

function valueIn(sample: Sample, form: Plain): string | undefined {
  const strings = form.map((piece) => formulaOf(piece)?.(sample));
  return strings.includes(undefined) ? undefined : strings.join("");
}

const probes: Sample[] = [
  { rocm: "6.4.3", hip: "5.7", build: lowBuild },
  { rocm: "10.1.2", hip: "7.16", build: highBuild },
];
const meanings = (["rocm", "hip"] as const).flatMap((of) =>
  [undefined, ...parts].map((part): VersionMeaning => ({ is: "version", of, part })),
);

/** A typical value of a text that depends on the version. */
export function exampleOf(form: Plain): string | undefined {
  return probes.map((probe) => valueIn(probe, form)).find(Boolean);
}

/** Applies a function of strings to text that is known, or depends only on the version. Undefined for other text. */
export function computed(form: Plain, compute: (string: string) => string | undefined): Plain | undefined {
  const known = asString(form);
  if (known !== undefined) {
    const result = compute(known);
    return result === undefined ? undefined : literal(result);
  }
  if (!dependsOnVersion(form)) return undefined;
  // A value may be built from itself many times over, so each result is kept.
  const results = new Map<string, string | undefined>();
  const formula: Formula = (sample) => {
    const key = `${sample.rocm} ${sample.hip} ${sample.build}`;
    if (!results.has(key)) {
      const string = valueIn(sample, form);
      results.set(key, string === undefined || string.length > 1000 ? undefined : compute(string));
    }
    return results.get(key);
  };
  const meaning = meanings.find((each) => probes.every((probe) => formula(probe) === numberIn(probe, each)));
  return withFormula(meaning ?? { is: "unknown" }, formula);
}

const beyondCatalog = nextAfter(newestSeries.version);

function successors(version: Version): Version[] {
  const major = majorOf(version);
  return [nextAfter(version), `${major}.99`, `${major + 1}.0`, "99.99"];
}

/** Newest first: from which ROCm on each set of samples stands for what a project may meet. */
const stages = [
  ...releases.map((rocm) => ({ from: rocm, installs: [{ rocm, hip: hipVersionOf(rocm) ?? rocm }] })),
  {
    from: beyondCatalog,
    installs: successors(hipVersionOf(newestSeries.version) ?? beyondCatalog).map((hip, index) => ({
      rocm: successors(newestSeries.version)[index] ?? beyondCatalog,
      hip,
    })),
  },
].reverse();

type Test = (left: string, right: string) => boolean | undefined;

const answered = new Map<string, Guard>();
const mostKept = 1000;

/** The releases in which a test of two values holds. `name` tells the test from others where a release leaves it open. */
export function releasesWhere(name: string, [left, right]: [Plain, Plain], holds: Test): Guard | undefined {
  if (![...left, ...right].every(formulaOf)) return undefined;
  const key = identityOf(name, left, right);
  if (answered.size > mostKept) answered.clear();
  const guard = answered.get(key) ?? tryEachRelease(name, [left, right], holds);
  answered.set(key, guard);
  return guard;
}

function tryEachRelease(name: string, [left, right]: [Plain, Plain], holds: Test): Guard {
  const named = `${asString(left) ?? ""} ${asString(right) ?? ""}`.match(/\d{5}(?!\d)/g) ?? [];
  const builds = [lowBuild, highBuild, ...named.map(Number)];
  const answers = stages.map(({ installs }) => {
    const found = new Set<boolean | undefined>();
    for (const install of installs) {
      for (const build of builds) {
        const a = valueIn({ ...install, build }, left);
        const b = valueIn({ ...install, build }, right);
        found.add(a === undefined || b === undefined ? undefined : holds(a, b));
      }
    }
    return found.size === 1 ? [...found][0] : undefined;
  });
  const open = opaque(`version: ${exampleOf(left)} ${name} ${exampleOf(right)}`);
  return stages.reduceRight<Guard>((older, { from }, index) => {
    const answer = answers[index] ?? open;
    if (index === stages.length - 1) return answer;
    return answers[index] === answers[index + 1] ? older : eitherGuard(atLeast(ROCM, from), answer, older);
  }, false);
}
