import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { MachineGpu } from "../../../server/src/protocol";
import { callLogVariables, logFileVariable } from "./callLog";
import { taskProlog } from "./callLogScripts";
import { ctestCommand, type TestedBuild } from "./ctest";
import { deniedNote } from "./deviceAccess";
import type { Test } from "./listing";
import { describeResources, listsGpuTwice } from "./resources";
import { Results, type Result, type ResultListener } from "./results";
import { runSession } from "./session";
import { Transcript } from "./transcript";

export interface RunRequest {
  build: TestedBuild;
  /** All the tests of the build, as listed. */
  tests: Test[];
  selected: Test[];
  /** Empty for a run on this machine. */
  launcher: string[];
  /** The GPUs that the tests will see; absent when that is unknown, as it is under a launcher. */
  gpus?: MachineGpu[];
  parallel: number;
  /** Seconds, for tests with no limit of their own; 0 leaves it to the project. */
  timeout: number;
  signal: AbortSignal;
}

export interface RunListener extends ResultListener {
  jobQueued(job: string): void;
  jobStarted(host: string): void;
}

export interface RunOutcome {
  /** One for each selected test, and for each fixture that CTest added. */
  results: Result[];
  /** Why some tests have no report from CTest, unless the run was cancelled. */
  problem?: string;
}

export async function runTests(request: RunRequest, listener: RunListener): Promise<RunOutcome> {
  const { build, tests, selected, launcher, gpus, signal } = request;
  // An empty list of numbers would select every test.
  if (selected.length === 0) return { results: [] };
  const results = new Results(build, tests, listener, gpus?.length === 0);
  const transcript = new Transcript(results);

  // In the build directory, because a job's node sees that and may not see our temporary directory.
  const scratch = await mkdtemp(join(build.buildDirectory, "rocm-tests-"));
  let ending: string | undefined;
  try {
    const taskPrologFile = join(scratch, "task-prolog.sh");
    await writeFile(taskPrologFile, taskProlog, { mode: 0o700 });
    ending = await runSession({
      command: await prepareCommand(request, scratch, (note) => listener.printed(note)),
      launcher,
      taskPrologFile,
      cwd: build.buildDirectory,
      environment: results.gpuAbsent
        ? { ...build.environment, ...callLogVariables, [logFileVariable]: undefined }
        : build.environment,
      signal,
      onQueued: (job) => listener.jobQueued(job),
      onStarted: (host, access) => {
        results.sessions++;
        results.access = access;
        results.gpuAbsent ||= access === "absent" || access === "denied";
        if (launcher.length > 0) listener.jobStarted(host);
        if (access === "denied") listener.printed(deniedNote);
      },
      onCTestLine: (line) => transcript.read(line),
      onLauncherLine: (line) => listener.printed(line),
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }

  const due = [...selected, ...results.begun];
  if (signal.aborted) results.settle(due, { state: "skipped", reason: "Cancelled." });
  if (due.every((test) => results.isFinal(test))) return { results: [...results.all.values()] };
  const problem = [ending ?? "CTest did not report on every test.", ...transcript.remarks.slice(-10)].join("\n");
  results.settle(due, { state: "errored", reason: problem });
  return { results: [...results.all.values()], problem };
}

async function prepareCommand(request: RunRequest, scratch: string, note: (text: string) => void): Promise<string[]> {
  const { build, tests, selected, gpus, timeout } = request;
  const numbers = join(scratch, "selection.txt");
  // No range, then single numbers. CTest drops the file's last character.
  await writeFile(numbers, `0,0,0,${selected.map(({ number }) => number).join(",")}\n`);
  const command = [...ctestCommand(build), "--verbose", "--no-tests=error", "--tests-information", numbers];
  if (timeout > 0) command.push("--timeout", `${timeout}`);

  let parallel = request.parallel;
  if (tests.some(({ resources }) => resources.length > 0) && !(await hasOwnResourceFile(build, tests))) {
    const resources = gpus && describeResources(tests, gpus);
    if (resources) {
      const file = join(scratch, "resources.json");
      await writeFile(file, JSON.stringify({ version: { major: 1, minor: 0 }, local: [resources] }));
      command.push("--resource-spec-file", file);
    }
    if (parallel > 1 && (!resources || listsGpuTwice(resources))) {
      note("Running one test at a time, since CTest could not keep these tests on separate GPUs.");
      parallel = 1;
    }
  }
  return [...command, "--parallel", `${parallel}`];
}

async function hasOwnResourceFile({ buildDirectory }: TestedBuild, tests: Test[]): Promise<boolean> {
  const script = await readFile(join(buildDirectory, "CTestTestfile.cmake"), "utf8");
  return /^set\(CTEST_RESOURCE_SPEC_FILE "[^"]/m.test(script) || tests.some((test) => test.generatesResources);
}
