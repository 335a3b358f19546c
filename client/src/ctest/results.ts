import { stripVTControlCharacters } from "node:util";
import type { TestedBuild } from "./ctest";
import { findFailures, type Failure } from "./failures";
import type { Test } from "./listing";
import { findMissingDevice, separateCallLog } from "./missingDevice";
import type { Report, TranscriptListener } from "./transcript";
import { judge, type Evidence, type Verdict } from "./verdict";

export interface Result {
  test: Test;
  verdict: Verdict;
  /** Absent when CTest never reported on the test. */
  milliseconds?: number;
  failures: Failure[];
  /** The end of the test's output. */
  lastLines: string[];
}

export interface ResultListener {
  started(test: Test): void;
  /** A line of a test's output or, without a test, of the launcher's or a note of ours. */
  printed(line: string, test?: Test): void;
  ended(result: Result): void;
}

/** Output is shown whole, but only this many lines from each end of it are kept to be judged. */
const keptLines = 10_000;

/** Turns what CTest reports into results. */
export class Results implements TranscriptListener {
  readonly all = new Map<Test, Result>();
  /** How many CTests have started. A launcher that starts several tasks runs one in each. */
  sessions = 0;
  /** Those that CTest started, with the fixtures that it added to the selection. */
  readonly begun = new Set<Test>();
  private readonly reports = new Map<Test, number>();
  private readonly running = new Map<number, Pick<Evidence, "test" | "lines" | "omittedSign" | "logged">>();

  constructor(
    private readonly build: TestedBuild,
    private readonly tests: Test[],
    private readonly listener: ResultListener,
    public gpuAbsent: boolean,
  ) {}

  started(number: number, name: string): void {
    // The numbers can differ in a job, where the project's scripts list the tests anew.
    const listed = this.tests[number - 1];
    const test = listed?.name === name ? listed : this.tests.find((each) => each.name === name);
    if (!test) return;
    this.running.set(number, { test, lines: [], logged: false });
    this.begun.add(test);
    if (!this.all.has(test)) this.listener.started(test);
  }

  printed(number: number, line: string): void {
    const running = this.running.get(number);
    if (!running) return;
    const { test, lines } = running;
    const plain = stripVTControlCharacters(line);
    const { own, refusal } = this.gpuAbsent ? separateCallLog(plain) : { own: plain, refusal: undefined };
    if (own !== undefined) {
      this.listener.printed(own === plain ? line : own, test);
      lines.push(own);
    }
    running.logged ||= own !== plain;
    if (refusal && lines.at(-1) !== refusal) lines.push(refusal);
    if (lines.length > 3 * keptLines) {
      const omitted = lines.splice(keptLines, keptLines);
      running.omittedSign ??= findMissingDevice(omitted, this.gpuAbsent);
    }
  }

  ended(number: number, report: Report): void {
    const running = this.running.get(number);
    if (!running) return;
    const { test, lines } = running;
    this.reports.set(test, (this.reports.get(test) ?? 0) + 1);
    // A pass in one session must not hide a failure in another.
    if ((this.all.get(test)?.verdict.state ?? "passed") !== "passed") return;

    const prerequisites = test.depends.flatMap((name) =>
      [...this.all.values()].filter((result) => result.test.name === name).map(({ verdict }) => verdict),
    );
    const verdict = judge({ ...running, report, gpuAbsent: this.gpuAbsent, prerequisites });
    const { buildDirectory, sourceDirectory } = this.build;
    const directories = [test.workingDirectory ?? buildDirectory, buildDirectory, sourceDirectory];
    const failures = verdict.state === "failed" ? findFailures(lines, directories) : [];
    this.record({
      test,
      verdict,
      milliseconds: report.seconds * 1000,
      failures,
      lastLines: lines.splice(0).slice(-20),
    });
  }

  /** A pass is final only when every session has reported it. */
  isFinal(test: Test): boolean {
    const state = this.all.get(test)?.verdict.state;
    return state === "passed" ? (this.reports.get(test) ?? 0) >= this.sessions : state !== undefined;
  }

  /** Gives `verdict` to each of `tests` that has no final result. */
  settle(tests: Test[], verdict: Verdict): void {
    for (const test of tests) if (!this.isFinal(test)) this.record({ test, verdict, failures: [], lastLines: [] });
  }

  private record(result: Result): void {
    this.all.set(result.test, result);
    this.listener.ended(result);
  }
}
