import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { separateCallLog } from "../../client/src/ctest/callLog";
import { binariesOf } from "../../client/src/ctest/compatibility";
import { findFailures } from "../../client/src/ctest/failures";
import { reportWithoutLog } from "../../client/src/ctest/patterns";
import { summarize } from "../../client/src/ctest/summary";
import { judge } from "../../client/src/ctest/verdict";
import { temporaryFolder } from "../support/folders";

const verdictOn = (status, output, { gpuAbsent, ...test }) =>
  judge({
    test: { command: [], environment: [], labels: [], resources: [], willFail: false, ...test },
    report: { status, detail: "", seconds: 1 },
    lines: output.split("\n"),
    gpuAbsent,
    prerequisites: [],
  });

describe("with no GPU", () => {
  const gpuAbsent = true;

  it.each([
    "error: no ROCm-capable device is detected",
    "hipSetDevice: invalid device ordinal",
    "HIP error: 100 line: 45",
    "HSA_STATUS_ERROR_OUT_OF_RESOURCES: The runtime failed to allocate the necessary resources.",
    "RuntimeError: No HIP GPUs are available",
    "No AMD GPU found",
  ])("a test that fails with %j is skipped", (output) => {
    expect(verdictOn("failed", output, { gpuAbsent })).toEqual({
      state: "skipped",
      reason: `No GPU: ${output}`,
      lacksGpu: true,
    });
  });

  it.each(["", "expected 100, got 101", "HIP error: 1001", "write: No space left on device", "open: No such device"])(
    "a test that fails with %j has failed",
    (output) => expect(verdictOn("failed", output, { gpuAbsent }).state).toBe("failed"),
  );

  it("a host case passes though its suite looked for a GPU first", () => {
    const output =
      "hipGetDeviceCount returned hipErrorNoDevice\n[ RUN      ] A.b\n[       OK ] A.b (0 ms)\n[  PASSED  ] 1 test.";
    expect(verdictOn("passed", output, { gpuAbsent }).state).toBe("passed");
  });

  it("a suite's set-up counts for its own cases alone", () => {
    const output = `[----------] 1 test from Gpu\nhipInit returned hipErrorNoDevice\n[ RUN      ] Gpu.a\n[       OK ] Gpu.a
      [----------] 1 test from Host\n[ RUN      ] Host.a\n[  FAILED  ] Host.a`;
    expect(verdictOn("failed", output, { gpuAbsent }).state).toBe("failed");
  });

  it("a case that exits on its first HIP error is skipped", () => {
    const output = "[ RUN      ] A.a\n[       OK ] A.a (0 ms)\n[ RUN      ] A.b\nHIP error: 101 line: 3";
    expect(verdictOn("failed", output, { gpuAbsent }).lacksGpu).toBe(true);
  });

  it("a silent WILL_FAIL test does not pass if it is labelled as a GPU test", () => {
    expect(verdictOn("passed", "", { gpuAbsent, willFail: true, labels: ["GPU"] }).lacksGpu).toBe(true);
    expect(verdictOn("passed", "", { gpuAbsent, willFail: true, labels: ["unit"] }).state).toBe("passed");
  });
});

describe("where there may be a GPU", () => {
  const gpuAbsent = false;

  it("a wrong device number is the test's own failure", () => {
    expect(verdictOn("failed", "hipErrorInvalidDevice", { gpuAbsent }).state).toBe("failed");
    expect(verdictOn("passed", "hipErrorInvalidDevice", { gpuAbsent, willFail: true }).state).toBe("passed");
  });

  it.each([
    ["no ROCm-capable device is detected, so there is nothing to do", "No GPU"],
    ["launch: no kernel image is available for execution on the device", "could not start"],
    ["./solver: error while loading shared libraries: librocblas.so.4", "could not start"],
  ])("a test that prints %j and exits with success has not passed", (output, reason) => {
    expect(verdictOn("passed", output, { gpuAbsent })).toMatchObject({
      state: "skipped",
      reason: expect.stringContaining(reason),
    });
  });

  it("a runtime that finds none gets a remedy", () => {
    expect(verdictOn("failed", "hipErrorNoDevice", { gpuAbsent }).reason).toContain("render group");
  });

  it.each([
    ["hipErrorNoDevice", "skipped"],
    ["hipErrorNoBinaryForGpu: Unable to find code object for all current devices!", "errored"],
    ["no kernel image is available for execution on the device", "errored"],
    ["t: error while loading shared libraries: libfoo.so.1: cannot open shared object file", "errored"],
  ])("a WILL_FAIL test does not pass on %j", (output, state) => {
    expect(verdictOn("passed", output, { gpuAbsent, willFail: true }).state).toBe(state);
  });
});

it.each([
  ["[  PASSED  ] 0 tests.\n[  SKIPPED ] 1 test.", "skipped"],
  ["a.cpp:6: Skipped\n[  PASSED  ] 10 tests.\n[  SKIPPED ] 1 test.", "passed"],
  ["[==========] Running 2 tests from 1 test suite.\n[----------] 2 tests from A", "failed"],
  ["[ RUN      ] A.a\n[ RUN      ] A.a\n[       OK ] A.a\n[       OK ] A.a\n[  PASSED  ] 1 test.", "passed"],
  ["test cases: 2 | 2 skipped", "skipped"],
  ["test cases: 3 | 1 passed | 2 skipped", "passed"],
  ["[doctest] test cases: 0 | 0 passed | 0 failed | 4 skipped", "skipped"],
  ["[doctest] test cases: 10 | 10 passed | 0 failed | 4 skipped", "passed"],
  ["====== 3 skipped, 1 warning in 0.02s ======", "skipped"],
  ["3 skipped in 0.02s", "skipped"],
  ["====== 1 passed, 3 skipped in 0.02s ======", "passed"],
  ["Ran 2 tests in 0.000s\n\nOK (skipped=2)", "skipped"],
  ["Ran 0 tests in 0.000s\n\nOK (skipped=1)", "skipped"],
  ["Ran 3 tests in 0.000s\n\nOK (skipped=2)", "passed"],
  ["Ran 1 test in 0.000s\n\nOK", "passed"],
])("a program that ends with %j and success is %s", (output, state) => {
  expect(verdictOn("passed", output, { gpuAbsent: false }).state).toBe(state);
});

it.each([
  [":3:      :0   : 1706772779 us: 9896 : [tid:0x7fdc7968c880] hipFree: Returned hipErrorInvalidDevice : ", undefined],
  [":3:      :0   : 2804053559d us:  hipFree: Returned hipErrorInvalidDevice :", undefined],
  ["wait:3:hip_memory.cpp :620 : 17 us: [pid:9902  tid:0x7f16] hipFree: Returned hipErrorInvalidDevice : ", "wait"],
])("the runtime's log is told from the program's own output in %j", (line, own) => {
  expect(separateCallLog(line)).toEqual({ own, refusal: "hipFree returned hipErrorInvalidDevice" });
});

it.each([
  ["{root}/my src/a.hip:12: wrong sum", "my src/a.hip", "wrong sum"],
  ["cases: {root}/my src/a.hip:12: int main(): Assertion `false' failed.", "my src/a.hip"],
  ["HIP error 'out of memory' at b.cpp:12", "b.cpp"],
  ["check failed in b.cpp(12)", "b.cpp"],
  ['  File "c.py", line 12, in <module>', "c.py"],
  ["gone.cpp:12: wrong sum", undefined],
])("the failure %j points to %s", (template, file, message) => {
  const root = temporaryFolder({ "my src/a.hip": "", "b.cpp": "", "c.py": "" });
  const line = template.replace("{root}", root);
  const expected = file ? [{ file: join(root, file), line: 12, message: message ?? line.trim() }] : [];
  expect(findFailures([line], [join(root, "build"), root])).toEqual(expected);
});

it.each([
  ["[ RUN      ] sum\n[       OK ] sum\nAll good", "passed"],
  ["[ RUN      ] sum\n[       OK ] sum\n[ RUN      ] product", "failed"],
  ["[==========] Running 2 tests from 1 test suite.\n[ RUN      ] A.Sum\n[       OK ] A.Sum", "failed"],
])("a program that prints %j and exits with success has %s", (output, state) => {
  expect(verdictOn("passed", output, { gpuAbsent: false }).state).toBe(state);
});

it("a pattern that backtracks without end decides nothing", () => {
  const test = { passPatterns: ["(a+)+b"], failPatterns: [], willFail: false };
  expect(reportWithoutLog(test, { status: "passed", detail: "", seconds: 1 }, "a".repeat(100))).toBeUndefined();
});

it("the binaries to check are those that the tests name, and shared libraries", () => {
  const built = ["/b/direct", "/b/under mpi", "/b/scripted", "/b/other", "/b/libk.so.1", "/b/libk.a"];
  const commands = [["/b/direct"], ["mpirun", "/b/under mpi"], ["cmake", "-DPROGRAM=/b/scripted"]];
  const binaries = binariesOf(
    commands.map((command) => ({ command })),
    built.map((path) => ({ path })),
  );
  expect(binaries.map(({ path }) => path)).toEqual(["/b/direct", "/b/under mpi", "/b/scripted", "/b/libk.so.1"]);
});

it.each([
  [["mpirun", "-n", "2", "./app"], true],
  [["cmake", "-DPROGRAM=/my build/app", "-P", "run.cmake"], true],
  [["sh", "-c", "'/my build/app' --all; true"], true],
  [["cmake", "-DPROGRAMS=/my build/app;/my build/b"], true],
  [["cmake", "-DPROGRAM=/my build/apps"], false],
  [["mpirun", "../app"], false],
])("whether %j names a program: %s", (command, isNamed) => {
  const binaries = binariesOf([{ command, workingDirectory: "/my build" }], [{ path: "/my build/app" }]);
  expect(binaries.length > 0).toBe(isNamed);
});

it("a run is a success only when every test ran", () => {
  expect(summarize([{ state: "passed" }])).toEqual({ outcome: "passed", text: "1 passed." });
  expect(summarize([{ state: "passed" }, { state: "skipped", lacksGpu: true }])).toEqual({
    outcome: "incomplete",
    text: "1 passed. 1 of 2 tests did not run: 1 for lack of a GPU.",
  });
});
