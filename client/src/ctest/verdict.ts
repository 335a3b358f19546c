import { ranNoCase } from "./emptyRuns";
import { googleTestCases, leftGoogleTestEarly, linesOf } from "./googleTest";
import { failedOnHost } from "./hostFailures";
import type { Test } from "./listing";
import { findMissingDevice } from "./missingDevice";
import { findFailedStart, findObstacle } from "./obstacles";
import { isGpuResource } from "./resources";
import type { Report } from "./transcript";

/** An errored test could not be run; a skipped one did not run for a reason that is no fault of the project's. */
export type Verdict =
  | { state: "passed" }
  | { state: "failed" | "errored"; reason: string }
  | { state: "skipped"; reason: string; lacksGpu?: boolean };

export interface Evidence {
  test: Test;
  report: Report;
  /** The test's output without colours, with the HIP calls that were refused among it. */
  lines: string[];
  /** A line about a missing GPU from the middle of an output that was too long to keep. */
  omittedSign?: string;
  /** Whether the report may be due to a pattern that matched the runtime's log, which we turned on. */
  logMayHaveDecided: boolean;
  /** Whether it had no GPU and turned off the log that shows if it asked for one. */
  logSilenced: boolean;
  /** Whether the test is known to have had no GPU. */
  gpuAbsent: boolean;
  /** The verdicts on the tests that it depends on. */
  prerequisites: Verdict[];
}

/** The reason that says nothing beyond the failures in the output. */
export const exitedWithFailure = "Exited with a failure status.";

const crashes: Record<string, string> = {
  SegFault: "segmentation fault (SIGSEGV)",
  Illegal: "illegal instruction (SIGILL)",
  Numerical: "arithmetic error (SIGFPE)",
  Interrupt: "interrupted (SIGINT)",
  "Subprocess aborted": "aborted (SIGABRT)",
  "Subprocess killed": "killed (SIGKILL), as happens when memory runs out",
  "Subprocess terminated": "terminated (SIGTERM)",
};

const lacksGpu = (reason: string): Verdict => ({ state: "skipped", reason, lacksGpu: true });
const decidedByLog = lacksGpu("No GPU: it started the HIP runtime, whose log may be what its pattern matched.");

/** CTest judges by exit status and patterns alone. This also asks whether the test really ran. */
export function judge(evidence: Evidence): Verdict {
  const { test, report, gpuAbsent } = evidence;
  // Under a launcher CTest has no resource file, and starts such a test all the same.
  const need = test.resources.find(({ type }) => isGpuResource(type));
  const ran = report.status !== "disabled" && report.status !== "notRun";
  if (need && gpuAbsent && ran && !failedOnHost(evidence.lines)) {
    return lacksGpu(`No GPU: ${describeNeed(test, need.type)}.`);
  }

  switch (report.status) {
    case "passed":
      return doubtPass(test.willFail ? judgeExpectedFailure(evidence) : judgePass(evidence), evidence);
    case "failed":
    case "crashed":
      return judgeFailure(evidence);
    case "timeout":
      return { state: "failed", reason: `Timed out after ${Math.round(report.seconds)} s.` };
    case "skipped":
      return skippedItself(evidence);
    case "disabled":
      return { state: "skipped", reason: "The test is disabled." };
    case "notRun":
      return judgeNotRun(evidence);
  }
}

function doubtPass(verdict: Verdict, { logMayHaveDecided, logSilenced }: Evidence): Verdict {
  if (verdict.state !== "passed") return verdict;
  if (logSilenced) return lacksGpu("No GPU: its own AMD_LOG_* variables hide whether it asked for one.");
  return logMayHaveDecided ? decidedByLog : verdict;
}

function judgePass(evidence: Evidence): Verdict {
  const { lines, omittedSign, gpuAbsent } = evidence;
  const leftEarly = leftGoogleTestEarly(lines, evidence.test);
  const cases = leftEarly ? [] : googleTestCases(lines);
  if (cases.length > 0 && cases.every(({ outcome }) => outcome === "SKIPPED")) return skippedItself(evidence);
  // A suite's main() may look for a GPU that its host cases never use.
  const inCases = cases.length > 0 ? linesOf(cases) : lines;
  const sign = findMissingDevice(inCases, gpuAbsent) ?? omittedSign;
  if (sign) return lacksGpu(`No GPU: it exited with success, but its GPU code did not run (${sign}).`);
  if (!leftEarly && cases.length === 0 && ranNoCase(lines)) {
    return { state: "skipped", reason: "The program ran no test case." };
  }
  // Not an error, since a test may print such a message on purpose.
  const obstacle = findObstacle(inCases);
  if (obstacle) {
    return { state: "skipped", reason: `It exited with success, but some of its code could not start. ${obstacle}` };
  }
  return leftEarly
    ? { state: "failed", reason: "It exited with success before GoogleTest had finished its cases." }
    : { state: "passed" };
}

function judgeExpectedFailure({ test, lines, omittedSign, gpuAbsent }: Evidence): Verdict {
  const sign = findMissingDevice(lines, gpuAbsent) ?? omittedSign;
  if (sign) return lacksGpu(`No GPU: it is expected to fail, but it failed for lack of a device (${sign}).`);
  const obstacle = findObstacle(lines);
  if (obstacle) return { state: "errored", reason: obstacle };
  const start = findFailedStart(test, lines);
  if (start?.isTestsProgram) {
    return { state: "errored", reason: `It is expected to fail, but it could not start: ${start.complaint}` };
  }
  if (start) {
    return {
      state: "skipped",
      reason: `It failed as expected, but perhaps only because a command did not start: ${start.complaint}`,
    };
  }
  if (gpuAbsent && test.labels.some((label) => /^(gpu|hip|hsa|rocm)/i.test(label))) {
    return lacksGpu("No GPU: it is labelled as a GPU test and expected to fail, so its failure here shows nothing.");
  }
  return { state: "passed" };
}

function judgeFailure({ test, report, lines, logMayHaveDecided, gpuAbsent }: Evidence): Verdict {
  const sign = findMissingDevice(lines, gpuAbsent);
  if (sign && gpuAbsent && !failedOnHost(lines)) return lacksGpu(`No GPU: ${sign}`);
  if (logMayHaveDecided && !sign && !failedOnHost(lines)) return decidedByLog;

  const obstacle = findObstacle(lines);
  if (obstacle) return { state: "errored", reason: obstacle };

  const reasons = [describeFailure(test, report)];
  if (sign && gpuAbsent) reasons.push("There is no GPU, but a case that asked for none failed too.");
  if (sign && !gpuAbsent) {
    reasons.push("The runtime found no GPU. Check access to /dev/kfd (the render group) and the choice of devices.");
  }
  return { state: "failed", reason: reasons.join(" ") };
}

function describeFailure(test: Test, { status, detail }: Report): string {
  if (status === "crashed") return `Crashed: ${crashes[detail] ?? detail}.`;
  if (detail) return detail;
  return test.willFail ? "It is expected to fail (WILL_FAIL), but it succeeded." : exitedWithFailure;
}

function skippedItself({ lines, gpuAbsent }: Evidence): Verdict {
  const sign = findMissingDevice(lines, gpuAbsent);
  return sign ? lacksGpu(`No GPU: ${sign}`) : { state: "skipped", reason: "The test skipped itself." };
}

function describeNeed({ resources }: Test, resource: string): string {
  return `RESOURCE_GROUPS asks for ${resources.filter(({ type }) => type === resource).length} of "${resource}"`;
}

function judgeNotRun({ test, report: { detail }, gpuAbsent, prerequisites }: Evidence): Verdict {
  const program = /^Unable to find executable: (.*)$/m.exec(detail)?.[1];
  if (program) {
    const remedy = "If the default build leaves it out, name its CMake target in rocm.buildArgs: --target all NAME.";
    return { state: "errored", reason: `The test's program does not exist: ${program}\n${remedy}` };
  }

  const resource = /Test requested resources of type '(\w+)'/.exec(detail)?.[1];
  if (resource && isGpuResource(resource)) {
    return lacksGpu(`${gpuAbsent ? "No GPU" : "Too few GPUs"}: ${describeNeed(test, resource)}.`);
  }

  const setups = /^Failed test dependencies: (.*)$/m.exec(detail)?.[1];
  if (setups) {
    const unmet = prerequisites.filter(({ state }) => state !== "passed");
    return unmet.length > 0 && unmet.every((verdict) => verdict.state === "skipped" && verdict.lacksGpu)
      ? lacksGpu(`No GPU: its fixture could not be set up (${setups}).`)
      : { state: "errored", reason: `Not run, because the setup of its fixture failed: ${setups}` };
  }
  return { state: "errored", reason: `CTest could not run it. ${detail}`.trim() };
}
