import { changes, type Change } from "../../catalog/changes";
import { hasReached } from "../../catalog/releases";
import type { Version } from "../../catalog/version";
import type { Guard } from "../../values/guard";
import type { Related, Severity } from "../rule";
import { atReach, declarationOf, reachedIn, type Scenario } from "./scenarios";

export function changeNamed(id: string): Change {
  const change = changes.find((each) => each.id === id);
  if (!change) throw new Error(`The catalog has no change ${id}`);
  return change;
}

export interface Verdict {
  broken: boolean;
  severity: Severity;
  /** Such as "was removed in ROCm 6.0, and this builds with 6.4.3". */
  state: string;
  related: Related[];
}

/** How a change bears on what holds under `guard`; undefined where it does not yet. Never an error, as some dates are unverified. */
export function verdictOn(
  { breaksIn, deprecatedIn }: Pick<Change, "breaksIn" | "deprecatedIn">,
  guard: Guard,
  scenarios: Scenario[],
): Verdict | undefined {
  const from = (milestone?: Version) =>
    reachedIn(
      guard,
      scenarios.filter(({ rocm }) => rocm && milestone && hasReached(rocm, milestone)),
    )[0];
  const broken = from(breaksIn);
  if (broken) {
    return {
      broken: true,
      severity: atReach(broken.reach, "warning"),
      state: `was removed in ROCm ${breaksIn}, and this builds with ${broken.rocm}`,
      related: declarationOf(broken),
    };
  }
  const state = `is deprecated since ROCm ${deprecatedIn}`;
  return from(deprecatedIn) && { broken: false, severity: "hint", state, related: [] };
}

export function replacementFor({ old, replacement }: Change, name: string): string | undefined {
  return replacement[old.length === replacement.length ? old.indexOf(name) : 0];
}
