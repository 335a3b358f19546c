import { execa } from "execa";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { deviceAccessScript } from "../../client/src/ctest/deviceAccess";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { slurmNeeds, startSlurm } from "./slurm";
import { hasDriver, isAlive, run, scriptProject, start, systemCMake } from "./support";

const patiently = { timeout: 90_000, interval: 200 };

describeWith("any launcher", { cmake: systemCMake, Linux: process.platform === "linux" }, () => {
  it("is a prefix of CTest's command, whose words stay text", async () => {
    const build = await scriptProject(`shell(a "printenv WORD")`);
    const { output, verdicts } = await run(build, { launcher: ["env", "WORD=$(echo) 'a b'"] });
    expect(output.a).toEqual(["$(echo) 'a b'"]);
    expect(verdicts.a.state).toBe("passed");
  });

  it.each([
    [[], "absent"],
    [["dri/renderD128"], "absent"],
    [["kfd"], "denied"],
    [["kfd", "dri/renderD129"], "possible"],
    [["dxg"], "possible"],
  ])("finds that with the devices %j a GPU is %s", async (names, access) => {
    const devices = temporaryFolder(Object.fromEntries(names.map((name) => [name, ""])));
    const script = `${deviceAccessScript(devices)}; echo $access`;
    expect((await execa("/bin/sh", ["-c", script], { extendEnv: false })).stdout).toBe(access);
  });

  it("passes no test that one of its tasks did not finish", async () => {
    const build = await scriptProject(`shell(a true)\nshell(b "test $TASK = 1 || kill -KILL $PPID")`);
    const { verdicts } = await run(build, { launcher: ["sh", "-c", 'TASK=1 "$@"; TASK=2 "$@"', "sh"] });
    expect(verdicts).toMatchObject({ a: { state: "passed" }, b: { state: "errored" } });
  });

  it.each([
    [["no-such-launcher"], /no-such-launcher .*rocm\.test\.launcher/],
    [["true"], /true ended without showing CTest's output/],
    [["false"], /false refused the job/],
  ])("%j passes no test", async (launcher, reason) => {
    const { verdicts } = await run(await scriptProject("shell(a true)"), { launcher });
    expect(verdicts.a).toEqual({ state: "errored", reason: expect.stringMatching(reason) });
  });
});

describeWith("tests through Slurm", { cmake: systemCMake, ...slurmNeeds }, () => {
  let slurm;
  beforeAll(async () => (slurm = await startSlurm()));
  afterAll(() => slurm?.stop());
  const project = (body) => scriptProject(body, { environment: slurm.env });

  it("run in one job", async () => {
    const build = await project(`shell(a "printenv SLURM_JOB_ID")\nshell(b "printenv SLURM_JOB_ID && false")`);
    const { verdicts, output, events, problem } = await run(build, { launcher: ["srun", "--partition=gpu"] });
    expect(verdicts).toMatchObject({ a: { state: "passed" }, b: { state: "failed" } });
    expect(output).toMatchObject({ a: [expect.stringMatching(/^\d+$/)], b: output.a });
    expect(events.slice(-3)).toEqual(["job started", "started a", "started b"]);
    expect(problem).toBeUndefined();
  });

  it("are errors, with Slurm's words, when it refuses the job", async () => {
    const { verdicts, problem } = await run(await project("shell(a true)"), { launcher: ["srun", "--partition=nope"] });
    expect(problem).toMatch(/^srun refused the job: .*Invalid partition name/s);
    expect(verdicts.a).toEqual({ state: "errored", reason: problem });
  });

  it("are not taken to lack a GPU under salloc, which leaves CTest on the login node", async () => {
    const build = await project(`shell(a "srun echo hipErrorInvalidDevice && false")`);
    const { verdicts, output } = await run(build, { launcher: ["salloc"] });
    expect([verdicts.a.state, output.a]).toEqual(["failed", ["hipErrorInvalidDevice"]]);
  });

  it.each(["0", "1"])("fail if they fail in any task of the job, such as task %s", async (task) => {
    const build = await project(`shell(a "sleep $((1 + SLURM_PROCID)) && test $SLURM_PROCID != ${task}")`);
    expect((await run(build, { launcher: ["srun", "--ntasks=2"] })).verdicts.a.state).toBe("failed");
  });

  it("show a queued job, and take it off the queue when cancelled", async () => {
    const { seen, finished, cancel } = start(await project("shell(a true)"), { launcher: ["srun", "-p", "closed"] });
    await expect.poll(() => seen.events, patiently).toEqual([expect.stringMatching(/^queued \d+$/)]);
    expect(await slurm.jobs()).toContain("PENDING");
    cancel();
    expect((await finished).verdicts.a).toEqual({ state: "skipped", reason: "Cancelled." });
    await expect.poll(slurm.jobs, patiently).toBe("");
  });

  async function startLongJob(launcher = "srun") {
    const build = await project(`shell(a "echo $$ && echo $SLURM_JOB_ID && exec sleep 600")`);
    const running = start(build, { launcher: [launcher] });
    await expect.poll(() => running.seen.output.a, patiently).toHaveLength(2);
    const [pid, job] = running.seen.output.a;
    return { ...running, pid, job };
  }

  it.each(["srun", "salloc"])("end a running job of %s and its processes when cancelled", async (launcher) => {
    const { finished, cancel, pid } = await startLongJob(launcher);
    expect([await slurm.jobs(), isAlive(pid)]).toEqual(["RUNNING", true]);
    cancel();
    expect((await finished).verdicts.a).toEqual({ state: "skipped", reason: "Cancelled." });
    await expect.poll(async () => [await slurm.jobs(), isAlive(pid)], patiently).toEqual(["", false]);
  });

  it.skipIf(hasDriver)("are skipped if RESOURCE_GROUPS asks for a GPU and the job has none", async () => {
    const build = await project("shell(gpu true RESOURCE_GROUPS gpus:1)\nshell(other true RESOURCE_GROUPS ports:1)");
    expect((await run(build, { launcher: ["srun"] })).verdicts).toEqual({
      gpu: { state: "skipped", reason: 'No GPU: RESOURCE_GROUPS asks for 1 of "gpus".', lacksGpu: true },
      other: { state: "passed" },
    });
  });

  it("have no log in a task of salloc that has a GPU, and keep the user's own prolog and log", async () => {
    const folder = temporaryFolder({ "dev/dxg": "", prolog: "#!/bin/sh\necho export OWN=kept\n" });
    chmodSync(join(folder, "prolog"), 0o755);
    // The one node stands for one with a GPU when its prolog looks in that folder.
    const withGpu = `sed -i s,/dev/,${folder}/dev/, \\"$SLURM_TASK_PROLOG\\"`;
    const show = "srun sh -c 'echo $AMD_LOG_LEVEL/$AMD_LOG_MASK/$OWN'";
    const body = `shell(a "${withGpu} && ${show}")\nshell(own "${show}" ENVIRONMENT AMD_LOG_LEVEL=3)`;
    const build = await scriptProject(body, {
      environment: { ...slurm.env, SLURM_TASK_PROLOG: join(folder, "prolog") },
    });
    const { output, verdicts } = await run(build, { launcher: ["salloc"] });
    expect(output).toMatchObject({ a: [expect.stringMatching(/^0?\/\/kept$/)], own: ["3//kept"] });
    expect(verdicts).toEqual({ a: { state: "passed" }, own: { state: "passed" } });
  });

  it("pass as WILL_FAIL under salloc only if their own srun started the program", async () => {
    const build = await project(`
      shell(gres "srun --gpus=1 false" WILL_FAIL ON)
      shell(tooLarge "srun --nodes=9 false" WILL_FAIL ON)
      shell(option "srun --no-such-option false" WILL_FAIL ON)
      shell(missing "srun /no/program" WILL_FAIL ON)
      shell(plain "srun --gpus=1 true")
      shell(fails "srun false" WILL_FAIL ON)
      shell(oneFails "srun --kill-on-bad-exit sh -c 'test $SLURM_PROCID = 0 && sleep 600'" WILL_FAIL ON)`);
    const { verdicts } = await run(build, { launcher: ["salloc", "--ntasks=2"] });
    expect(verdicts).toMatchObject({
      gres: { state: "errored", reason: expect.stringContaining("Invalid generic resource") },
      tooLarge: { state: "errored" },
      option: { state: "errored" },
      missing: { state: "errored" },
      plain: { state: "errored" },
      fails: { state: "passed" },
      oneFails: { state: "passed" },
    });
  });

  it("do not pass as WILL_FAIL when the scheduler cancels their own srun", async () => {
    const build = await project(`shell(a "srun sh -c 'echo $SLURM_JOB_ID && exec sleep 600'" WILL_FAIL ON)`);
    const { seen, finished } = start(build, { launcher: ["salloc"] });
    await expect.poll(() => seen.output.a, patiently).toHaveLength(1);
    await slurm.cancel(seen.output.a[0]);
    expect((await finished).verdicts.a.state).toBe("errored");
  });

  it("include a cleanup fixture that CTest added and the scheduler ended", async () => {
    const build = await project(`shell(a true FIXTURES_REQUIRED data)
      shell(clean "echo $SLURM_JOB_ID && exec sleep 600" FIXTURES_CLEANUP data)`);
    const { seen, finished } = start(build, { launcher: ["srun"], only: ["a"] });
    await expect.poll(() => seen.output.clean, patiently).toHaveLength(1);
    await slurm.cancel(seen.output.clean[0]);
    const { verdicts, problem } = await finished;
    expect(problem).toContain("ended early");
    expect(verdicts).toEqual({ a: { state: "passed" }, clean: { state: "errored", reason: problem } });
  });

  it("do not pass when the scheduler ends the job", async () => {
    const { finished, job } = await startLongJob();
    await slurm.cancel(job);
    expect((await finished).verdicts.a).toEqual({
      state: "errored",
      reason: expect.stringMatching(/ended early.*CANCELLED/s),
    });
  });
});
