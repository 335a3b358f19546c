import type { Artifact, Flag, Unit } from "../../model/model";

/** Finds facts by a name without a search, which thousands of targets would make quadratic. */
function lookUpBy<T>(nameOf: (fact: T) => string | undefined) {
  const indexes = new WeakMap<T[], Map<string | undefined, T[]>>();
  return (facts: T[], name: string | undefined): T[] => {
    let index = indexes.get(facts);
    if (!index) {
      indexes.set(facts, (index = new Map()));
      for (const fact of facts) {
        if (!index.has(nameOf(fact))) index.set(nameOf(fact), []);
        index.get(nameOf(fact))?.push(fact);
      }
    }
    return index.get(name) ?? [];
  };
}

const byName = lookUpBy<Artifact>(({ name }) => name);
const byOwner = lookUpBy<Flag>(({ artifact }) => artifact);

export function artifactsNamed({ artifacts }: Unit, name: string): Artifact[] {
  return byName(artifacts, name);
}

/** Those of `flags` that belong to one of the artifacts, or to none in particular, in order. */
export function flagsOf(artifacts: Artifact[], flags: Flag[]): Flag[] {
  const owners = new Set([undefined, ...artifacts.map(({ name }) => name)]);
  return [...owners].flatMap((owner) => byOwner(flags, owner)).sort((a, b) => a.order - b.order);
}
