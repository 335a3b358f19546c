import type { Fact } from "../../model/model";
import { and, type Guard, not } from "../../values/guard";
import { Scope } from "./variables";

/** What the variables that name a ROCm install have claimed so far. A value that is replaced claims nothing any more. */
export class InstallPaths {
  private readonly held = new Map<string, { facts: Fact[]; scope: Scope }[]>();

  /** The variable gets a value in `scope` where `guard` holds, from which `facts` were recorded. */
  assign(name: string, scope: Scope, guard: Guard, facts: Fact[]): void {
    const earlier = this.held.get(name) ?? [];
    for (const each of earlier.filter(({ scope: owner }) => owner.isWithin(scope))) {
      for (const fact of each.facts) fact.guard = and(fact.guard, not(guard));
    }
    if (facts.length > 0) this.held.set(name, [...earlier.slice(-8), { facts, scope }]);
  }
}
