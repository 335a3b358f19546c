import { appendFileSync, existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { build } from "../../client/src/build";
import { binariesOf } from "../../client/src/ctest/compatibility";
import { listTests } from "../../client/src/ctest/ctest";
import { withGoogleTestLocations } from "../../client/src/ctest/definitions";
import { checkGpus } from "../../client/src/ctest/gpuCheck";
import { summarize } from "../../client/src/ctest/summary";
import { readMachineGpus } from "../../server/src/install/machineGpus";
import { debian, planFor, rocm6, run as runStep, toolchainNeeds } from "../build/support";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { slurmNeeds, startSlurm } from "./slurm";
import { gpusOf, hasDriver, run, scriptProject } from "./support";

const { signal } = new AbortController();
const verdict = (state, reason) => ({ state, reason: expect.stringMatching(reason) });
const noGpu = (reason) => ({ ...verdict("skipped", reason), lacksGpu: true });

async function buildFixture(name, settings, request) {
  const folder = resolve("test/ctest/fixtures", name);
  const plan = await planFor(folder, { buildDirectory: temporaryFolder(), ...settings }, request);
  const outcome = await runStep(build, plan);
  expect(outcome.status, outcome.terminal).toMatch(/succeeded|unverified/);
  return { plan, binaries: outcome.binaries };
}

/** The same on a machine that has GPUs, since the empty list hides them all. */
function runWithoutGpu(plan, only) {
  return run(
    { ...plan, environment: { ...plan.environment, ROCR_VISIBLE_DEVICES: "" } },
    { only, gpus: [], parallel: 2 },
  );
}

function testsHipPrograms(install) {
  it("run their host tests, and skip every test that asked for a GPU", async () => {
    const { plan, binaries } = await buildFixture("kernels", {}, { install });
    const { verdicts, results, output } = await runWithoutGpu(plan);
    expect(verdicts).toEqual({
      "host.sum": { state: "passed" },
      "host.rejects": { state: "passed" },
      "host.wrong": verdict("failed", /failure status/),
      "host.crash": verdict("failed", /SIGSEGV/),
      "host.hang": verdict("failed", /Timed out/),
      "gpu.checked": noGpu(/hipError(No|Invalid)Device/),
      "gpu.silent": noGpu(/hipMalloc returned/),
      "gpu.unchecked": noGpu(/exited with success/),
      "gpu.rejects": noGpu(/expected to fail/),
      unbuilt: verdict("errored", /does not exist: .*unbuilt/),
    });
    expect(summarize(Object.values(verdicts)).text).toContain("5 of 10 tests did not run: 4 for lack of a GPU");
    expect(results["host.wrong"].failures).toMatchObject([{ file: expect.stringMatching(/cases\.hip$/), line: 23 }]);
    expect(output["gpu.checked"]).toEqual([expect.stringMatching(/^hipError\w+, sum 0$/)]);

    // Only the runtime's log says "Returned", and it does so in every release tested.
    const aboutLog = {
      forbids: ["version", "FAIL_REGULAR_EXPRESSION Returned", noGpu(/whose log may be/)],
      forbidsOther: ["version", "FAIL_REGULAR_EXPRESSION FAILED", { state: "passed" }],
      requires: ["version", "PASS_REGULAR_EXPRESSION Success", verdict("failed", /Required regular expression/)],
      requiresSilence: ["version", 'PASS_REGULAR_EXPRESSION "^$"', { state: "passed" }],
      silenced: ["gpu.unchecked", "ENVIRONMENT AMD_LOG_LEVEL=0", noGpu(/own AMD_LOG/)],
      unset: ["gpu.unchecked", "ENVIRONMENT_MODIFICATION AMD_LOG_LEVEL=unset:", noGpu(/own AMD_LOG/)],
      masked: ["gpu.unchecked", "ENVIRONMENT AMD_LOG_MASK=0", noGpu(/own AMD_LOG/)],
      diverted: ["gpu.unchecked", "ENVIRONMENT AMD_LOG_LEVEL_FILE=log", noGpu(/own AMD_LOG/)],
      errorsOnly: ["gpu.unchecked", "ENVIRONMENT_MODIFICATION AMD_LOG_LEVEL=set:1", noGpu(/No GPU/)],
      verbose: ["gpu.unchecked", "ENVIRONMENT AMD_LOG_LEVEL=4", noGpu(/exited with success/)],
      verboseHost: ["host.sum", "ENVIRONMENT AMD_LOG_LEVEL=4", { state: "passed" }],
    };
    for (const [name, [argument, properties]] of Object.entries(aboutLog)) {
      const test = `add_test(${name} cases ${argument})\nset_tests_properties(${name} PROPERTIES ${properties})\n`;
      appendFileSync(resolve(plan.buildDirectory, "CTestTestfile.cmake"), test);
    }
    const added = await runWithoutGpu(plan, Object.keys(aboutLog));
    for (const [name, [, , expected]] of Object.entries(aboutLog)) expect(added.verdicts[name], name).toEqual(expected);

    const mismatchOn = async (target) =>
      checkGpus({
        machine: { gpus: gpusOf(target) },
        binaries: binariesOf(await listTests(plan, signal), binaries),
        devices: [],
        environment: {},
        catalog: [],
      }).mismatch;
    expect(await mismatchOn("gfx90a")).toBeUndefined();
    expect((await mismatchOn("gfx1030")).binaries.map(({ path }) => basename(path))).toEqual(["cases"]);
  });
}

describeWith("HIP programs with no GPU", toolchainNeeds, () => testsHipPrograms(debian));

describeWith("ROCm 6 programs with no GPU", { "ROCm 6 (ROCM_TEST_ROCM6)": rocm6 }, () => testsHipPrograms(rocm6), {
  optional: true,
});

describeWith("HIP programs under salloc", { ...toolchainNeeds, ...slurmNeeds }, () => {
  it.skipIf(hasDriver)("are skipped if they get no GPU, here or in a task", async () => {
    const program = resolve((await buildFixture("kernels", {}, { install: debian })).plan.buildDirectory, "cases");
    const slurm = await startSlurm();
    onTestFinished(slurm.stop);
    const body = `shell(here "${program} gpu.unchecked")
      shell(task "srun ${program} gpu.unchecked")
      shell(silencedTask "srun ${program} gpu.unchecked" ENVIRONMENT AMD_LOG_LEVEL=0)
      shell(rejects "srun ${program} gpu.rejects" WILL_FAIL ON)
      shell(host "srun ${program} host.sum")
      shell(wrong "srun ${program} host.wrong")`;
    const { verdicts } = await run(await scriptProject(body, { environment: slurm.env }), { launcher: ["salloc"] });
    expect(verdicts).toEqual({
      here: noGpu(/hipMalloc returned/),
      task: noGpu(/hipMalloc returned/),
      silencedTask: noGpu(/hipMalloc returned/),
      rejects: noGpu(/expected to fail/),
      host: { state: "passed" },
      wrong: verdict("failed", /failure status/),
    });
  });
});

const frameworkNeeds = {
  ...toolchainNeeds,
  GoogleTest: existsSync("/usr/include/gtest/gtest.h"),
  "Catch2 2": existsSync("/usr/include/catch2/catch.hpp"),
};

describeWith("GoogleTest and Catch2 programs", frameworkNeeds, () => {
  it("have their definitions and failures found, and pass only where a case ran", async () => {
    const { plan } = await buildFixture("frameworks", { buildType: "Debug" });
    const place = (file, line) => ({ file: resolve(plan.sourceDirectory, file), line });
    const tests = await withGoogleTestLocations(await listTests(plan, signal), plan, signal);
    expect(tests.find(({ name }) => name === "Host.Fails").location).toEqual(place("google.cpp", 7));

    const { verdicts, results } = await runWithoutGpu(plan);
    expect(verdicts).toEqual({
      "Host.Passes": { state: "passed" },
      "Host.Fails": verdict("failed", /failure status/),
      "Host.Skips": verdict("skipped", /skipped itself/),
      "Device.Selects": noGpu(/hipSetDevice returned/),
      "Probed.Returns": noGpu(/hipSetDevice returned/),
      "Early.Exits": verdict("failed", /before GoogleTest had finished/),
      whole: verdict("failed", /a case that asked for none failed/),
      skips: verdict("skipped", /skipped itself/),
      briefSkips: verdict("skipped", /no test case/),
      briefExits: verdict("failed", /before GoogleTest had finished/),
      lists: { state: "passed" },
      briefTwice: verdict("failed", /before GoogleTest had finished/),
      gated: verdict("skipped", /no test case/),
      misspelt: verdict("skipped", /no test case/),
      catch: verdict("failed", /failure status/),
      "sums,probes": verdict("failed", /a case that asked for none failed/),
      "probes,multiplies": verdict("failed", /a case that asked for none failed/),
      "selects,multiplies": verdict("failed", /a case that asked for none failed/),
      "probes,selects": noGpu(/hipGetDeviceCount returned/),
      "probes,counts": noGpu(/hipGetDeviceCount returned/),
      computes: noGpu(/hipSetDevice returned/),
      needsOne: noGpu(/hipGetDeviceCount returned/),
    });
    expect(results["Host.Fails"].failures).toEqual([
      { ...place("google.cpp", 8), message: expect.stringMatching(/^Expected equality.*5$/s) },
      { ...place("google.cpp", 9), message: expect.stringMatching(/twice$/) },
    ]);
    expect(results.catch.failures).toEqual([
      { ...place("catch.cpp", 5), message: "REQUIRE( sum == 5 )\nwith expansion:\n  4 == 5" },
    ]);
  });
});

const install = rocm6 ?? debian;
const gpu = readMachineGpus(process.env).gpus?.find(({ target }) => install?.targets?.includes(target));

describeWith(
  "a kernel on an AMD GPU",
  { "an AMD GPU that its ROCm can build for": gpu },
  () => {
    it("runs, and its tests pass", async () => {
      const { plan } = await buildFixture("kernels", { gpuTargets: [gpu.target] }, { install });
      const environment = { ...plan.environment, ROCR_VISIBLE_DEVICES: `${gpu.index}` };
      const only = ["gpu.checked", "gpu.rejects"];
      const { verdicts, output } = await run({ ...plan, environment }, { only, gpus: [gpu] });
      expect(output["gpu.checked"]).toEqual(["hipSuccess, sum 5"]);
      expect(verdicts).toEqual({ "gpu.checked": { state: "passed" }, "gpu.rejects": { state: "passed" } });
    });
  },
  { optional: true },
);
