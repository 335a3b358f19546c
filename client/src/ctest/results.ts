import { hidesRequests, ownLogLevel } from "./callLog";
import type { TestedBuild } from "./ctest";
import type { DeviceAccess } from "./deviceAccess";
import { findFailures, type Failure } from "./failures";
import type { Test } from "./listing";
import { reportWithoutLog } from "./patterns";
import { TestOutput } from "./testOutput";
import type { Report, TranscriptListener } from "./transcript";
import { judge, type Verdict } from "./verdict";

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

/** Turns what CTest reports into results. */
export class Results implements TranscriptListener {
  readonly all = new Map<Test, Result>();
  /** How many CTests have started. A launcher that starts several tasks runs one in each. */
  sessions = 0;
  access: DeviceAccess = "possible";
  /** Those that CTest started, with the fixtures that it added to the selection. */
  readonly begun = new Set<Test>();
  private readonly reports = new Map<Test, number>();
  private readonly running = new Map<number, { test: Test; output: TestOutput }>();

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
    const holdsOurLog = (this.gpuAbsent || this.access === "unknown") && !ownLogLevel(test);
    this.running.set(number, { test, output: new TestOutput(holdsOurLog, this.gpuAbsent) });
    this.begun.add(test);
    if (!this.all.has(test)) this.listener.started(test);
  }

  printed(number: number, line: string): void {
    const running = this.running.get(number);
    if (!running) return;
    const own = running.output.add(line);
    if (own !== undefined) this.listener.printed(own, running.test);
  }

  ended(number: number, report: Report): void {
    const running = this.running.get(number);
    if (!running) return;
    const { test, output } = running;
    const { lines, omittedSign, gpuAbsent } = output;
    this.reports.set(test, (this.reports.get(test) ?? 0) + 1);
    // A pass in one session must not hide a failure in another.
    if ((this.all.get(test)?.verdict.state ?? "passed") !== "passed") return;

    const prerequisites = test.depends.flatMap((name) =>
      [...this.all.values()].filter((result) => result.test.name === name).map(({ verdict }) => verdict),
    );
    const ownReport = output.logged ? reportWithoutLog(test, report, output.text) : report;
    const verdict = judge({
      test,
      report: ownReport ?? report,
      logMayHaveDecided: !ownReport,
      logSilenced: this.gpuAbsent && hidesRequests(ownLogLevel(test), this.access),
      lines,
      omittedSign,
      gpuAbsent,
      prerequisites,
    });
    const { buildDirectory, sourceDirectory } = this.build;
    const directories = [test.workingDirectory ?? buildDirectory, buildDirectory, sourceDirectory];
    const failures = verdict.state === "failed" ? findFailures(lines, directories) : [];
    this.record({
      test,
      verdict,
      milliseconds: report.seconds * 1000,
      failures,
      lastLines: lines.slice(-20),
    });
    output.release();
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
