import { leftOutTargets, type BuildPlan, type Outcome } from "../build";
import type { Test } from "./listing";

/** A program may be a test's command, or an argument of mpirun or a script. */
export const wordsOf = (tests: Test[]): Set<string> =>
  new Set(tests.flatMap(({ command }) => command.flatMap((word) => [word, ...word.split(/[=\s]/)])));

/** The CMake targets to build as well, lest the selected tests or their fixtures run a program from an earlier build. */
export function targetsStillNeeded(plan: BuildPlan, { artifacts = [] }: Outcome, tests: Test[], selected: Test[]) {
  const due = new Set(selected);
  for (const { depends } of due) {
    for (const name of depends) tests.filter((test) => test.name === name).forEach((test) => due.add(test));
  }
  const words = wordsOf([...due]);
  return leftOutTargets(
    plan,
    artifacts.filter(({ path }) => words.has(path)),
  );
}
