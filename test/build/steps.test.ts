import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, vi } from "vitest";
import { build, clean, configure, runProcess } from "../../client/src/build";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import { planFor, run, scriptProject, toolchainNeeds } from "./support";

const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
const withScript = (script) => ({
  ...scriptProject(
    'add_custom_target(work ALL sh "${CMAKE_SOURCE_DIR}/work.sh" WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")',
  ),
  "work.sh": script,
});
const waitFor = (check) => vi.waitFor(check, { timeout: 60_000 });

describeWith("build steps", toolchainNeeds, () => {
  it("cancelling ends every process, also one that ignores signals in a session of its own", async () => {
    const folder = temporaryFolder(
      withScript(`setsid sh -c 'trap "" TERM; echo $$ > pid; while :; do sleep 1; done' & wait`),
    );
    const cancellation = new AbortController();
    const outcome = run(build, await planFor(folder), cancellation);
    await waitFor(() => expect(readFileSync(join(folder, "pid"), "utf8")).toMatch(/\d\n/));
    const pid = parseInt(readFileSync(join(folder, "pid"), "utf8"));
    expect(isAlive(pid)).toBe(true);

    cancellation.abort();
    expect((await outcome).status).toBe("cancelled");
    expect(isAlive(pid)).toBe(false);
  });

  it("makes a second build of a directory wait for the first, and lets it give up", async () => {
    const folder = temporaryFolder(
      withScript("echo start >> log; until [ -e go ]; do sleep 0.1; done; echo end >> log"),
    );
    const plan = await planFor(folder);
    const first = run(build, plan);
    await waitFor(() => expect(existsSync(join(folder, "log"))).toBe(true));

    const impatient = new AbortController();
    expect(await run(build, plan, { signal: impatient.signal, onText: () => impatient.abort() })).toMatchObject({
      status: "cancelled",
    });
    const second = await run(build, plan, { onText: () => writeFiles(folder, { go: "" }) });
    await first;
    expect(second.terminal).toMatch(/^Waiting for the other build/);
    expect(readFileSync(join(folder, "log"), "utf8")).toBe("start\nend\nstart\nend\n");
  });

  it("forgets an argument that was taken out of the settings", async () => {
    const folder = temporaryFolder(scriptProject('message(STATUS "extra is [${EXTRA}]")'));
    const text = `a "b" $(c) 'd'`;
    const storageDirectory = temporaryFolder();
    const terminal = async (configureArgs) =>
      (await run(build, await planFor(folder, { configureArgs }, { storageDirectory }))).terminal;
    expect(await terminal([`-DEXTRA=${text}.`])).toContain(`extra is [${text}.]`);
    expect(await terminal([])).toContain("extra is []");
  });

  it("shows commands that a shell can repeat", async () => {
    const folder = join(temporaryFolder(), "a $b 'c'");
    writeFiles(folder, scriptProject('message(STATUS "sees $ENV{ROCM_PATH} and ${GPU_TARGETS}")'));
    const { terminal } = await run(configure, await planFor(folder, { gpuTargets: ["gfx908", "gfx90a"] }));
    const script = [...terminal.matchAll(/^\$ (.*)$/gm)].map(([, line]) => line).join("\n");
    const lines = [];
    await runProcess("sh", ["-c", script], { cwd: "/", environment: process.env, onLine: (line) => lines.push(line) });
    expect(lines).toContain("-- sees /usr and gfx908;gfx90a");
  });

  it("takes a preset as the base, under the selected install and targets", async () => {
    const folder = temporaryFolder({
      ...withScript('echo "built with $FLAVOUR and $ROCM_PATH"'),
      "CMakePresets.json": JSON.stringify({
        version: 3,
        configurePresets: [
          { name: "base", hidden: true, environment: { FLAVOUR: "mint", ROCM_PATH: "/opt/rocm" } },
          {
            name: "dev",
            inherits: "base",
            cacheVariables: { CMAKE_BUILD_TYPE: "Debug", GPU_TARGETS: "gfx803", DATA: "${sourceDir}/data" },
          },
        ],
      }),
    });
    const plan = await planFor(folder, { configurePreset: "dev" });
    expect(plan.cacheVariables).toMatchObject({
      CMAKE_BUILD_TYPE: "Debug",
      GPU_TARGETS: "gfx90a",
      DATA: `${folder}/data`,
    });
    expect((await run(build, plan)).terminal).toContain("built with mint and /usr");
    await expect(planFor(folder, { configurePreset: "deb" })).rejects.toThrow(/"deb" cannot be used.*"dev"/);
  });

  it("takes a preset's generator, through includes and inheritance, unless the arguments name one", async () => {
    const file = (configurePresets, ...include) => JSON.stringify({ version: 4, include, configurePresets });
    const folder = temporaryFolder({
      ...scriptProject(),
      "CMakeUserPresets.json": file([{ name: "mine", inherits: ["plain", "make", "multi"] }]),
      "CMakePresets.json": `\ufeff${file([{ name: "plain" }], "presets/generators.json")}`,
      "presets/generators.json": file([
        { name: "make", generator: "Unix Makefiles" },
        { name: "multi", generator: "Ninja Multi-Config" },
      ]),
    });
    const generator = async (configurePreset, configureArgs = []) =>
      (await planFor(folder, { configurePreset, configureArgs })).generator;
    expect(await generator("mine")).toBe("Unix Makefiles");
    expect(await generator("multi")).toBe("Ninja Multi-Config");
    expect(await generator("plain")).toBe("Ninja");
    expect(await generator("mine", ["-GNinja"])).toBe("Ninja");
  });

  it("lets a project find the LLVM tools of the install's compiler", async () => {
    const folder = temporaryFolder(scriptProject("find_program(BUNDLER clang-offload-bundler REQUIRED)"));
    expect((await run(configure, await planFor(folder))).status).toBe("succeeded");
  });

  it("gives a problem for a failure that printed no known message", async () => {
    expect(await run(build, await planFor(temporaryFolder(withScript("echo out of cheese; exit 3"))))).toMatchObject({
      status: "failed",
      problems: [{ severity: "error", message: expect.stringContaining("out of cheese") }],
    });
  });

  it("cleans its own directory, and not what lies beside it or is linked from it", async () => {
    const folder = temporaryFolder({ ...scriptProject(), "build/mine.txt": "", "data/mine.txt": "" });
    const plan = await planFor(folder);
    await run(configure, plan);
    symlinkSync(join(folder, "data"), join(plan.buildDirectory, "data"));
    await run(clean, plan);
    expect(
      [plan.buildDirectory, join(folder, "build/mine.txt"), join(folder, "data/mine.txt")].map(existsSync),
    ).toEqual([false, true, true]);
  });

  it("neither cleans nor builds in a directory that it did not make", async () => {
    const plan = await planFor(temporaryFolder(scriptProject()));
    writeFiles(plan.buildDirectory, { "CMakeCache.txt": "mine" });
    for (const step of [clean, build]) await expect(run(step, plan)).rejects.toThrow("was not made by this extension");
    expect(readFileSync(join(plan.buildDirectory, "CMakeCache.txt"), "utf8")).toBe("mine");
  });

  it("does not clean through a link to another configuration", async () => {
    const other = await planFor(temporaryFolder(scriptProject()));
    await run(configure, other);
    const plan = await planFor(temporaryFolder(scriptProject()));
    mkdirSync(dirname(plan.buildDirectory));
    symlinkSync(other.buildDirectory, plan.buildDirectory);
    await expect(run(clean, plan)).rejects.toThrow("was not made by this extension");
  });
});
