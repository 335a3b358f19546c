import { isCompilerVariable } from "../catalog/variables";
import { opaque } from "../values/conditions";
import { and, not, someTest, type Guard } from "../values/guard";
import type { Fact, Flag, GpuList, Unit } from "./model";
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
  variable: string;
  /** How many values came before it. */
  index: number;
  scope?: Scope;
  /** A cache entry belongs to the scope that set it, but stays when that ends. */
  outlivesScope: boolean;
  isUsed: boolean;
  hasEnded: boolean;
  replacementsMet: number;
}

const otherLists = ["flags", "paths", "claims", "releases"] as const;

/** A value that has outlasted this many replacements is in doubt, and is no longer followed. */
const mostReplacements = 64;

const replacement = "a value is replaced";

/** Somewhere under `guard`. What is replaced just there still excuses a mistake, but proves none. */
export function perhaps(guard: Guard): Guard {
  return and(guard, opaque(replacement));
}

export function mayBeReplaced(guard: Guard): boolean {
  return someTest(guard, ({ subject }) => subject === replacement);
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
  /** The values in the order in which they came, so that each event looks only at those since the last of its kind. */
  private all: Held<Scope>[] = [];
  private readonly seenBy = new Map<RegExp, number>();
  private readonly scopeStarts: number[] = [];
  /** So many values came before the last thing that may have been a build. */
  private doubted = 0;

  get isEmpty(): boolean {
    return this.byVariable.size === 0;
  }

  add(variable: string, facts: ValueFacts, scope?: Scope, outlivesScope = false): void {
    if (isEmpty(facts)) return;
    const index = this.all.length;
    const held = {
      variable,
      index,
      scope,
      outlivesScope,
      isUsed: false,
      hasEnded: false,
      replacementsMet: 0,
      ...facts,
    };
    const ofVariable = this.byVariable.get(variable) ?? [];
    ofVariable.push(held);
    this.byVariable.set(variable, ofVariable);
    this.all.push(held);
  }

  /** A variable without scopes gets the value that `record` records, in place of the one that it had. */
  assign(recorder: Recorder, variable: string, { guard = true }: Place, record: () => void): void {
    if (this.byVariable.has(variable)) this.replace(variable, and(recorder.flow.guard, guard));
    this.add(variable, factsOfValue(recorder, variable, record));
  }

  /** The variable loses its value where `guard` holds. Scopes around `scope` keep theirs. */
  replace(variable: string, guard: Guard, scope?: Scope): void {
    this.narrow(variable, (held) => {
      if (held.isUsed || (scope && held.scope && !held.scope.isWithin(scope))) return false;
      return held.index < this.doubted ? perhaps(guard) : guard;
    });
  }

  /** A part of the build gets another value where `guard` holds, and that may be the only part that matters. */
  shadow(variable: string, guard: Guard): void {
    const where = perhaps(guard);
    this.narrow(variable, () => where);
  }

  /** The build has seen the values of the variables that match. */
  use(variables: RegExp): void {
    for (const held of this.all.slice(this.seenBy.get(variables))) held.isUsed ||= variables.test(held.variable);
    this.seenBy.set(variables, this.all.length);
  }

  /** Something has run that may be a build, so no later replacement is sure to come in time. */
  doubt(): void {
    this.doubted = this.all.length;
  }

  enter(): void {
    this.scopeStarts.push(this.all.length);
  }

  /** The scope that was entered last ends, and its values stand as they are. */
  leave(scope: Scope): void {
    for (const held of this.all.slice(this.scopeStarts.pop())) {
      held.hasEnded ||= !held.outlivesScope && !!held.scope?.isWithin(scope);
    }
  }

  usedFlags(variable: string): Flag[] {
    const used = this.byVariable.get(variable)?.flatMap((held) => (held.isUsed ? held.others : [])) ?? [];
    return used.filter((fact): fact is Flag => "word" in fact);
  }

  unusedLists(variable: string): GpuList[] {
    return this.byVariable.get(variable)?.flatMap((held) => (held.isUsed || held.hasEnded ? [] : held.gpuLists)) ?? [];
  }

  clear(): void {
    this.byVariable.clear();
    this.seenBy.clear();
    this.all = [];
    this.doubted = 0;
  }

  private narrow(variable: string, whereLost: (held: Held<Scope>) => Guard): void {
    const left = this.byVariable.get(variable)?.filter((held) => {
      if (held.hasEnded) return false;
      const lost = whereLost(held);
      if (lost !== false) withdraw(held, lost);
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
