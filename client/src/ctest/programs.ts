import { resolve } from "node:path";
import { leftOutTargets, type BuildPlan, type Outcome } from "../build";
import type { Test } from "./listing";

const separators = /[\s=;,'"]/;

/** Tells whether the tests name a program: as their command, or in an argument of mpirun or a script. */
export function namedBy(tests: Test[]): (path: string) => boolean {
  const paths = new Set(
    tests.flatMap(({ command, workingDirectory = "/" }) =>
      command.flatMap((arg) => arg.split(separators)).map((word) => resolve(workingDirectory, word)),
    ),
  );
  // Splitting cuts a path that has a separator in it, so that one is sought in the whole text.
  const blanked = (text: string) => ` ${text.split(separators).join(" ")} `;
  const text = blanked(tests.flatMap(({ command }) => command).join(" "));
  return (path) => paths.has(path) || (separators.test(path) && text.includes(blanked(path)));
}

/** The CMake targets to build as well, lest the selected tests or their fixtures run a program from an earlier build. */
export function targetsStillNeeded(plan: BuildPlan, { artifacts = [] }: Outcome, tests: Test[], selected: Test[]) {
  const due = new Set(selected);
  for (const { depends } of due) {
    for (const name of depends) tests.filter((test) => test.name === name).forEach((test) => due.add(test));
  }
  const isNamed = namedBy([...due]);
  return leftOutTargets(
    plan,
    artifacts.filter(({ path }) => isNamed(path)),
  );
}
