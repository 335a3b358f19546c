import { hipVersionOf, newestSeries, releases } from "../../catalog/releases";
import { majorOf, seriesOf, type Version } from "../../catalog/version";
import type { Claim } from "../../model/model";
import { isRocmTest } from "../../model/versions";
import { isHipBuildTest, ROCM, versionStartsWith } from "../../values/conditions";
import {
  allOf,
  and,
  assuming,
  compatible,
  exclude,
  forgetting,
  implies,
  isApproximate,
  not,
  type Guard,
} from "../../values/guard";
import { contains, spanKey, type Span } from "../../values/span";
import type { Related } from "../rule";
import { reach, reachedIn, reachOf, type Reach, type Scenario } from "./scenarios";

/** A claim that cannot be met: with the ROCm that applies, or together with another claim. */
export type Contradiction = { claim: Claim; reach: Reach } & (
  { scenario: Scenario & { rocm: Version }; other?: undefined } | { other: Claim; scenario?: undefined }
);

function violation(claim: Claim): Guard {
  return and(claim.guard, not(claim.accepts));
}

/** A pin that follows the recipe's own version moves with it in an upgrade. */
function movesWith(claim: Claim, { replaced }: Scenario): boolean {
  if (!replaced || replaced.evidence === "pin") return false;
  const series = seriesOf(replaced.version);
  return (
    claim.exact === replaced.version || claim.exact === series || (!!claim.origin && claim.subject.includes(series))
  );
}

const known = new WeakMap<Scenario[], Contradiction[]>();

/** Several rules share these out, so they are worked out once for a unit's scenarios. */
export function contradictionsOf(claims: Claim[], scenarios: Scenario[]): Contradiction[] {
  const found = known.get(scenarios) ?? findContradictions(claims, scenarios);
  known.set(scenarios, found);
  return found;
}

function findContradictions(claims: Claim[], scenarios: Scenario[]): Contradiction[] {
  // One pin is no better evidence than another claim, so pins are compared in pairs.
  const judges = scenarios.filter(({ rocm, declaration }) => rocm && declaration?.evidence !== "pin");
  const unjudged = scenarios.filter((scenario) => !judges.includes(scenario));
  const found: Contradiction[] = [];
  const open: Claim[] = [];
  // A lockstep loop pins many packages under one condition, which few of the scenarios meet.
  const meeting = new Map<Guard, Scenario[]>();
  for (const claim of claims) {
    const concerned = meeting.get(claim.guard) ?? judges.filter((each) => reach(claim.guard, each) !== "never");
    meeting.set(claim.guard, concerned);
    // Under a guard that was widened to unknown, a violation seems possible even where the claim is met.
    const rejects = not(forgetting(claim.accepts, isHipBuildTest));
    const rejecting = concerned.filter((each) => reach(rejects, each) !== "never");
    const scenario = reachedIn(violation(claim), rejecting).find((each) => !movesWith(claim, each));
    if (scenario) found.push({ claim, scenario, reach: scenario.reach });
    else if (!claim.optional && unjudged.some((each) => compatible(allOf(each.assumptions.slice(1)), claim.guard))) {
      open.push(claim);
    }
  }
  return [...found, ...contradictingPairs(open)];
}

function contradictingPairs(claims: Claim[]): Contradiction[] {
  const placed = claims.map((claim) => ({ claim, where: forgetting(claim.guard, isRocmTest) }));
  return placed.flatMap((second, index) => {
    for (const first of placed.slice(0, index)) {
      if (!exclude(first.claim.accepts, second.claim.accepts)) continue;
      // Alternatives in different branches do not contradict each other.
      const [narrow, wide] = implies(first.where, second.where) ? [first, second] : [second, first];
      if (!implies(narrow.where, wide.where)) continue;
      if (allOf([narrow.where, not(violation(first.claim)), not(violation(second.claim))]) !== false) continue;
      const isDeliberate = narrow.claim.kind === "abort";
      const choice = assuming(narrow.where, wide.where);
      // A stand-in that both share may be what rules that choice out.
      const isDoubtful = choice !== true && isApproximate(narrow.where);
      return {
        claim: second.claim,
        other: first.claim,
        reach: isDoubtful ? "possible" : reachOf(choice, !isDeliberate),
      };
    }
    return [];
  });
}

/** Whether both sides name single releases of one major, which is a matter of mixing and not of compatibility. */
export function isWithinMajor({ claim, scenario, other }: Contradiction): boolean {
  const counterpart = other ? other.exact : scenario.rocm;
  return !!claim.exact && !!counterpart && majorOf(claim.exact) === majorOf(counterpart);
}

/** Underlines the claim's number, and points to the claim itself and to what it contradicts. */
export function locate({ claim, scenario, other }: Contradiction): { span: Span; related: Related[] } {
  const counterpart = other?.origin ?? scenario?.declaration?.span;
  const shared = claim.origin && counterpart && spanKey(claim.origin) === spanKey(counterpart);
  const span = shared ? claim.span : (claim.origin ?? claim.span);
  const related: Related[] = contains(claim.span, span) ? [] : [{ span: claim.span, message: "It is asked for here" }];
  if (other) related.push({ span: other.span, message: `${other.subject} needs ${describeAccepted(other)}` });
  const { declaration } = scenario ?? {};
  if (declaration) related.push({ span: declaration.span, message: `The recipe is for ROCm ${declaration.version}` });
  return { span, related };
}

/** Such as "ROCm 6.0 to 6.4". */
export function describeAccepted({ accepts, exact }: Claim): string {
  if (exact) return `ROCm ${exact}`;
  const accepted = releases.filter((release) => compatible(accepts, versionStartsWith(ROCM, release)) !== false);
  const [first, last] = [accepted[0], accepted.at(-1)];
  if (!first || !last) return "a version that no known ROCm has";
  const brief = (release: Version) => release.replace(/(?<=\d\.\d+)\.0$/, "");
  if (accepted.length < releases.indexOf(last) - releases.indexOf(first) + 1) return "another ROCm";
  if (seriesOf(last) === newestSeries.version) return `ROCm ${brief(first)} or newer`;
  if (first === releases[0]) return `ROCm ${last} or older`;
  return first === last ? `ROCm ${first}` : `ROCm ${brief(first)} to ${last}`;
}

/** Such as "this builds with ROCm 10.1.0 (HIP 7.16)". */
export function describeCounterpart({ claim, scenario, other }: Contradiction): string {
  if (other) return `${other.kind === "abort" ? "a version check" : other.subject} needs ${describeAccepted(other)}`;
  const hip = claim.kind === "package" ? hipVersionOf(scenario.rocm) : undefined;
  const numbering = hip && hip !== seriesOf(scenario.rocm) ? ` (HIP ${hip})` : "";
  return `${scenario.declaration ? "the recipe is for" : "this builds with"} ROCm ${scenario.rocm}${numbering}`;
}
