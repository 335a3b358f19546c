import { isCompilerVariable } from "../catalog/variables";
import { opaque } from "../values/conditions";
import { and, not, type Guard } from "../values/guard";
import type { Fact, GpuList, Unit } from "./model";
import type { Place, Recorder } from "./recorder";

/** The facts that hold only while a variable has a certain value. */
export interface ValueFacts {
  gpuLists: GpuList[];
  others: Fact[];
}

/** Where a variable lives, in a language that has nested scopes. */
export interface Holder {
  isWithin(outer: this): boolean;
}

interface Held<Scope> extends ValueFacts {
  scope?: Scope;
  isUsed: boolean;
  replacementsMet: number;
}

const otherLists = ["flags", "paths", "claims", "releases"] as const;

/** A value that has outlasted this many replacements is in doubt, and is no longer followed. */
const mostReplacements = 64;

/** Somewhere under `guard`. What is replaced just there still excuses a mistake, but proves none. */
export function perhaps(guard: Guard): Guard {
  return and(guard, opaque("a value is replaced"));
}

/** What `record` says of the value that it gives to a variable. That the variable is set at all remains true. */
export function factsOfValue({ unit }: Recorder, variable: string, record: () => void): ValueFacts {
  const [gpuLists, settings, uses] = [unit.gpuLists.length, unit.settings.length, unit.uses.length];
  const known = otherLists.map((list) => unit[list].length);
  record();
  const others: Fact[] = unit.uses.slice(uses).filter(({ name }) => name !== variable);
  if (isCompilerVariable(variable) || variable === "HIP_PLATFORM") others.push(...unit.settings.slice(settings));
  otherLists.forEach((list, index) => {
    for (const fact of unit[list].slice(known[index])) others.push(fact);
  });
  return { gpuLists: unit.gpuLists.slice(gpuLists), others };
}

export function isEmpty({ gpuLists, others }: ValueFacts): boolean {
  return gpuLists.length + others.length === 0;
}

/**
 * What the values of variables have said so far. Files often start from a default and then filter or replace it, and
 * a value says nothing about the build where it is replaced before its use. The facts are changed in place.
 */
export class HeldFacts<Scope extends Holder = Holder> {
  private readonly byVariable = new Map<string, Held<Scope>[]>();

  get isEmpty(): boolean {
    return this.byVariable.size === 0;
  }

  add(variable: string, facts: ValueFacts, scope?: Scope): void {
    if (isEmpty(facts)) return;
    const held = this.byVariable.get(variable) ?? [];
    held.push({ isUsed: false, replacementsMet: 0, scope, ...facts });
    this.byVariable.set(variable, held);
  }

  /** A variable without scopes gets the value that `record` records, in place of the one that it had. */
  assign(recorder: Recorder, variable: string, { guard = true }: Place, record: () => void): void {
    if (this.byVariable.has(variable)) this.replace(variable, and(recorder.flow.guard, guard));
    this.add(variable, factsOfValue(recorder, variable, record));
  }

  /** The variable loses its value where `guard` holds. Scopes around `scope` keep theirs. */
  replace(variable: string, guard: Guard, scope?: Scope): void {
    this.narrow(variable, guard, (held) => !held.isUsed && (!scope || !held.scope || held.scope.isWithin(scope)));
  }

  /** A part of the build gets another value where `guard` holds, and that may be the only part that matters. */
  shadow(variable: string, guard: Guard): void {
    this.narrow(variable, perhaps(guard), () => true);
  }

  /** The build has seen the values of these variables. */
  use(variables: Iterable<string>): void {
    for (const variable of variables) {
      const held = this.byVariable.get(variable) ?? [];
      for (const each of held.slice(held.findLastIndex(({ isUsed }) => isUsed) + 1)) each.isUsed = true;
    }
  }

  variables(): string[] {
    return [...this.byVariable.keys()];
  }

  unusedLists(variable: string): GpuList[] {
    return this.byVariable.get(variable)?.flatMap((held) => (held.isUsed ? [] : held.gpuLists)) ?? [];
  }

  clear(): void {
    this.byVariable.clear();
  }

  private narrow(variable: string, guard: Guard, isConcerned: (held: Held<Scope>) => boolean): void {
    const left = this.byVariable.get(variable)?.filter((held) => {
      if (isConcerned(held)) withdraw(held, guard);
      if (++held.replacementsMet < mostReplacements) return !isEmpty(held);
      if (!held.isUsed) withdraw(held, perhaps(true));
      return false;
    });
    if (left) this.byVariable.set(variable, left);
  }
}

function withdraw(facts: ValueFacts, where: Guard): void {
  const elsewhere = not(where);
  facts.others = facts.others.filter((fact) => (fact.guard = and(fact.guard, elsewhere)) !== false);
  facts.gpuLists = facts.gpuLists.filter((list) => {
    const guard = and(list.guard, elsewhere);
    // A slip in a name is one even in a list that is never built.
    if (guard === false) Object.assign(list, { role: "listed", separators: undefined, direct: undefined });
    else {
      list.guard = guard;
      list.entries = list.entries
        .map((entry) => ({ ...entry, guard: and(entry.guard, elsewhere) }))
        .filter((entry) => entry.guard !== false);
    }
    return guard !== false;
  });
}

/** Call when a unit is complete. */
export function dropWithdrawn(unit: Unit): void {
  for (const list of [...otherLists, "settings", "uses"] as const) {
    Object.assign(unit, { [list]: (unit[list] as Fact[]).filter(({ guard }) => guard !== false) });
  }
}
