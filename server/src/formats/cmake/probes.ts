import type { Program, RocmPath, Unit } from "../../model/model";
import { setting } from "../../values/conditions";
import { implies, someTest, type Guard } from "../../values/guard";
import type { NoteTaker } from "./notes";

type Sought = RocmPath | Program;

const suffix = " is found";

/** Where the search for a variable's value succeeds. */
export function whereFound(variable: string): Guard {
  return setting(variable + suffix, true);
}

/** Tells the searches that a project can do without: it tests their outcome, and a failure stops nothing. */
export class Probes {
  readonly searches: { variable: string; sought: Sought[] }[] = [];
  /** The conditions of `if` that depend on a search. */
  readonly tests: Guard[] = [];
  /** Those of them that lead straight to an abort. */
  readonly aborts: Guard[] = [];

  optional({ flags, artifacts }: Unit): Sought[] {
    return this.searches.flatMap(({ variable, sought }, at) => {
      const dependsOnIt = (guard: Guard) => someTest(guard, ({ subject }) => subject === variable + suffix);
      if (sought.length === 0 || !this.tests.some(dependsOnIt)) return [];
      const hasFallback = this.searches.slice(at + 1).some((later) => later.variable === variable);
      const isFailure = (word = "") => word.includes(`${variable}-NOTFOUND`);
      const stopsBuild =
        this.aborts.some((guard) => dependsOnIt(guard) && !implies(guard, whereFound(variable))) ||
        flags.some(({ word }) => isFailure(word)) ||
        artifacts.some(({ links }) => links.some(({ name }) => isFailure(name)));
      return hasFallback || !stopsBuild ? sought : [];
    });
  }
}

export function noteCondition(recorder: NoteTaker, among: "tests" | "aborts", guard: Guard): void {
  if (someTest(guard, ({ subject }) => subject.endsWith(suffix)))
    recorder.revise(({ probes }) => probes[among].push(guard));
}
