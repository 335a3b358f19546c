import { componentOfLibrary, componentOfTarget } from "../../catalog/components";
import type { Artifact, Flag, Link, Reset, Unit } from "../../model/model";
import { and, exclude, not, or, type Guard } from "../../values/guard";
import { HOLE } from "../../values/strings";
import { artifactsNamed, flagsOf } from "./lookups";
import { reachOf } from "./scenarios";

export interface Linked {
  /** The artifact and those of the unit that it links, directly or not. */
  artifacts: Artifact[];
  /** Where each of them is linked. */
  guards: Map<Artifact, Guard>;
  /** What they link from outside the unit. Each guard covers the whole way there. */
  outside: (Link & { name: string })[];
  /** False where something unknown is linked, which may bring anything. */
  complete: boolean;
}

const bringsNothing =
  /^(Threads::Threads|OpenMP::.*|GTest::.*|(-l)?(m|dl|rt|pthread|numa|stdc\+\+(fs)?|gtest.*)|-[^l].*)$/;

const [allLinks, usageLinks] = [new WeakMap<Artifact, Linked>(), new WeakMap<Artifact, Linked>()];

/** With `usageOnly`, follows just the links that hand their compile options on. */
export function linkedBy(unit: Unit, start: Artifact, usageOnly = false): Linked {
  const known = usageOnly ? usageLinks : allLinks;
  const linked = known.get(start) ?? follow(unit, start, usageOnly);
  known.set(start, linked);
  return linked;
}

function follow(unit: Unit, start: Artifact, usageOnly: boolean): Linked {
  const linked: Linked = { artifacts: [], guards: new Map(), outside: [], complete: true };
  const queue: { artifact: Artifact; guard: Guard }[] = [{ artifact: start, guard: start.guard }];
  for (const { artifact, guard: outer } of queue) {
    const earlier = linked.guards.get(artifact);
    linked.guards.set(artifact, or(earlier ?? false, outer));
    if (earlier !== undefined) continue;
    linked.artifacts.push(artifact);
    if (artifact.kind === "imported") linked.complete = false;
    for (const link of artifact.links) {
      const { name } = link;
      const guard = and(outer, link.guard);
      const bringsNoOptions = link.isLinkOnly || link.scope === (artifact === start ? "interface" : "private");
      if (guard === false || (usageOnly && bringsNoOptions)) continue;
      const inside = name ? artifactsNamed(unit, name) : [];
      queue.push(...inside.map((each) => ({ artifact: each, guard })));
      if (inside.length > 0) continue;
      if (name) linked.outside.push({ ...link, name, guard });
      if (
        !name ||
        !(link.unrelated || bringsNothing.test(name) || componentOfTarget(name) || componentOfLibrary(name))
      ) {
        linked.complete = false;
      }
    }
  }
  return linked;
}

/** Whether a compile flag reaches an artifact's sources, as its own or from something that it links. */
export function isCompiledWith(unit: Unit, artifact: Artifact, flag: Flag): boolean {
  const { artifact: owner, scope, order, replacedAt } = flag;
  if (owner === undefined || owner === artifact.name) {
    const isInTime = replacedAt === undefined || (order < artifact.order && artifact.order < replacedAt);
    return scope !== "interface" && isInTime && !isReset(flag, artifact, "private");
  }
  const handsItOn = (linked: Artifact) => linked.name === owner && !isReset(flag, linked, "interface");
  return !!scope && scope !== "private" && linkedBy(unit, artifact, true).artifacts.some(handsItOn);
}

function isReset({ isListed, order, guard }: Flag, { resets }: Artifact, scope: Reset["scope"]): boolean {
  const takesItAway = (reset: Reset) =>
    !exclude(guard, reset.guard) && reachOf(and(guard, not(reset.guard)), false) !== "certain";
  return !!isListed && resets.some((reset) => reset.scope === scope && reset.order > order && takesItAway(reset));
}

/** Whether an artifact may have a source in a language. */
export function mayCompile({ sources }: Artifact, ...languages: Flag["language"][]): boolean {
  return sources.some(({ language }) => !language || languages.includes(language));
}

/** Whether a flag or a property was given to a target whose name is unknown, or to an imported one. Either may reach any. */
export function hasUnknownOwner({ artifacts }: Unit, { artifact: owner }: { artifact?: string }): boolean {
  return /…|::/.test(owner ?? "") && !artifacts.some(({ name }) => name === owner);
}

/** With these the linker takes symbols from the libraries of libraries, or leaves them open. */
const needsNoLink = /--copy-dt-needed-entries|--unresolved-symbols=ignore-(all|in-object-files)/;

/** Whether an artifact may get a library that has `word` in its name. */
export function mayLink(unit: Unit, artifact: Artifact, word: string): boolean {
  const { artifacts, outside, complete } = linkedBy(unit, artifact);
  const mayBeIt = (name: string) => name.toLowerCase().includes(word) || name.includes(HOLE);
  return (
    !complete ||
    outside.some(({ name }) => mayBeIt(name)) ||
    flagsOf(artifacts, unit.flags).some(
      (flag) => flag.phase !== "compile" && (mayBeIt(flag.word) || needsNoLink.test(flag.word)),
    )
  );
}
