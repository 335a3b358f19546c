import { execa } from "execa";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { listTests } from "../../client/src/ctest/ctest";
import { runTests } from "../../client/src/ctest/run";
import { temporaryFolder } from "../support/folders";
import { findProgram } from "../support/programs";

export const systemCMake = findProgram("cmake");
export const cmake4 = process.env.ROCM_TEST_CMAKE4 && join(process.env.ROCM_TEST_CMAKE4, "bin/cmake");

export const hasDriver = existsSync("/dev/kfd") || existsSync("/dev/dxg");

export const gpusOf = (...targets) =>
  targets.map((target, index) => ({ index, target, features: {}, integrated: false, uuid: `GPU-a${index}00` }));

/** Configures a project that needs no compiler. In `body`, `shell(NAME SCRIPT PROPERTY...)` adds a test. */
export async function scriptProject(body, { cmake = systemCMake, environment = {}, files = {} } = {}) {
  const sourceDirectory = temporaryFolder({
    ...files,
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
project(scripts NONE)
enable_testing()
function(shell name script)
  add_test(NAME "\${name}" COMMAND sh -c "\${script}")
  set_tests_properties("\${name}" PROPERTIES PROCESSORS 1 \${ARGN})
endfunction()
${body}`,
  });
  const buildDirectory = join(sourceDirectory, "it's $a build");
  await execa(cmake, ["-S", sourceDirectory, "-B", buildDirectory]);
  return {
    sourceDirectory,
    buildDirectory,
    buildType: "Release",
    cmake: { ctest: join(dirname(cmake), "ctest") },
    environment: { ...process.env, ...environment },
  };
}

/** Starts a run of the tests named in `only`, or of all. `seen` fills as it goes. */
export function start(build, { only, ...options } = {}) {
  const controller = new AbortController();
  const { signal } = controller;
  const seen = { events: [], output: {}, results: {}, verdicts: {} };
  const listener = {
    jobQueued: (job) => seen.events.push(`queued ${job}`),
    jobStarted: () => seen.events.push("job started"),
    started: ({ name }) => seen.events.push(`started ${name}`),
    printed: (line, test) => (seen.output[test?.name ?? ""] ??= []).push(line),
    ended: (result) => {
      seen.results[result.test.name] = result;
      seen.verdicts[result.test.name] = result.verdict;
    },
  };
  const finished = listTests(build, signal).then(async (tests) => {
    const selected = tests.filter(({ name }) => !only || only.includes(name));
    const request = { build, tests, selected, launcher: [], parallel: 1, timeout: 0, signal, ...options };
    const { problem } = await runTests(request, listener);
    return { ...seen, problem };
  });
  return { seen, finished, cancel: () => controller.abort() };
}

export const run = (build, options) => start(build, options).finished;

export function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
