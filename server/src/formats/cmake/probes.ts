import type { RocmPath } from "../../model/model";
import { setting } from "../../values/conditions";
import { someTest, testsOf, type Guard } from "../../values/guard";
import type { Test } from "../../values/tests";
import type { NoteTaker } from "./notes";

const suffix = " is found";
const isOutcome = ({ subject }: Test) => subject.endsWith(suffix);

/** Where the search for a variable's value succeeds. */
export function whereFound(variable: string): Guard {
  return setting(variable + suffix, true);
}

/** Tells the searches that a project can do without: it tests their outcome, and aborts on none. */
export class Probes {
  readonly searches: { variable: string; paths: RocmPath[] }[] = [];
  readonly outcomes = { tested: new Set<string>(), fatal: new Set<string>() };

  optionalPaths(): RocmPath[] {
    const { tested, fatal } = this.outcomes;
    const isOptional = (subject: string) => tested.has(subject) && !fatal.has(subject);
    return this.searches.flatMap(({ variable, paths }) => (isOptional(variable + suffix) ? paths : []));
  }
}

export function noteOutcomes(recorder: NoteTaker, use: keyof Probes["outcomes"], guard: Guard): void {
  if (!someTest(guard, isOutcome)) return;
  recorder.revise(({ probes }) => {
    for (const { subject } of testsOf(guard)) probes.outcomes[use].add(subject);
  });
}
