import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { exportPreset, refuseFolder, resolveSetting } from "../../client/src/build";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { cmakeNeeds, planFor, scriptProject } from "./support";

function amdInstall(changes = {}) {
  const root = temporaryFolder({
    "llvm/bin/clang++": "",
    ".info/version": "7.0.2",
    "lib/cmake/hip-lang/hip-lang-config.cmake": "",
  });
  const cmakePackages = { hip: join(root, "lib/cmake/hip"), "hip-lang": join(root, "lib/cmake/hip-lang") };
  const compiler = join(root, "llvm/bin/clang++");
  return {
    root,
    layout: "amd",
    rocmVersion: "7.0.2",
    hipVersion: "7.0.51831",
    compiler,
    libraryDirectories: [join(root, "lib")],
    cmakePackages,
    lacks: [],
    ...changes,
  };
}

const plan = (settings, request, files) =>
  planFor(temporaryFolder({ ...scriptProject(), ...files }), settings, { install: amdInstall(), ...request });

describeWith("planning", cmakeNeeds, () => {
  it.each([
    [{ buildArgs: ["--config", "Debug"] }, "Use rocm.buildType"],
    [{ configureArgs: ["-N"] }, 'cannot hold "-N"'],
    [{ buildDirectory: "${env:HOME}/out" }, "cannot hold ${env:HOME}"],
  ])("refuses %j", (settings, reason) => expect(plan(settings)).rejects.toThrow(reason));

  it("has another directory for another generator, and for flags that only hipcc sees", async () => {
    const [folder, install] = [temporaryFolder(scriptProject()), amdInstall()];
    const settings = [
      {},
      { configureArgs: ["-GUnix Makefiles"] },
      { environment: { HIPCC_COMPILE_FLAGS_APPEND: "-g" } },
    ];
    const plans = await Promise.all(settings.map((each) => planFor(folder, each, { install })));
    expect(new Set(plans.map(({ buildDirectory }) => buildDirectory)).size).toBe(3);
  });

  it("has one directory for each install, target set and build type", async () => {
    const folder = temporaryFolder(scriptProject());
    const install = amdInstall();
    const name = async (settings, other = install) =>
      basename((await planFor(folder, settings, { install: other })).buildDirectory);
    const both = await name({ gpuTargets: ["gfx942", "gfx90a:xnack+:sramecc-"] });
    expect(both).toMatch(/^rocm-7\.0\.2-gfx90a-gfx942-release-\w{6}$/);
    expect(await name({ gpuTargets: ["gfx90a:sramecc-:xnack+", "gfx942", "gfx942"] })).toBe(both);

    const names = [
      await name({}),
      await name({}, amdInstall()),
      await name({ gpuTargets: ["gfx90a:xnack+"] }),
      await name({ buildType: "../Debug" }),
    ];
    expect(new Set(names).size).toBe(4);
  });

  it.each([
    [true, {}, true],
    [undefined, {}, true],
    [false, {}, false],
    [undefined, { CXX: "g++" }, false],
  ])(
    "with hipDevice %s and environment %j, compiles C++ with ROCm's clang: %s",
    async (hipDevice, environment, expected) => {
      const { cacheVariables, install } = await plan({ environment }, { project: { hipDevice, targets: [] } });
      expect(cacheVariables.CMAKE_CXX_COMPILER).toBe(expected ? install.compiler : undefined);
    },
  );

  it("applies rocm.environment, and keeps search paths free of other installs only", async () => {
    const other = temporaryFolder({ "libamdhip64.so": "" });
    const inherited = {
      PATH: process.env.PATH,
      A: "a",
      GONE: "x",
      MY_ARCHS: "gfx803",
      LD_LIBRARY_PATH: `/mpi/lib:${other}`,
      CMAKE_PREFIX_PATH: "/boost",
    };
    const project = { targets: [], targetVariables: ["MY_ARCHS"] };
    const { environment, install } = await plan(
      { environment: { B: "${env:A}:b", GONE: null } },
      { inherited, project },
    );
    expect(environment).toMatchObject({
      A: "a",
      B: "a:b",
      LD_LIBRARY_PATH: "/mpi/lib",
      CMAKE_PREFIX_PATH: `${install.root}:/boost`,
    });
    expect(Object.keys(environment).filter((name) => ["GONE", "MY_ARCHS"].includes(name))).toEqual([]);
  });

  it.each([
    [{ cmakePath: "no-such-cmake" }, 'CMake was not found as "no-such-cmake"'],
    [{ cmakePath: "true" }, "does not answer as CMake does"],
    [{ gpuTargets: [] }, "No GPU target is selected"],
    [{ gpuTargets: ["gfx90a;gfx942"] }, "is not one target ID"],
    [{ gpuTargets: ["native"] }, "is not one target ID"],
    [{ configureArgs: ["-B", "elsewhere"] }, "Use rocm.buildDirectory"],
  ])("refuses %j", async (settings, message) => {
    await expect(plan(settings)).rejects.toThrow(message);
  });

  it("refuses a vanished install, a missing hip package, a folder without a project and other systems", async () => {
    await expect(plan({}, { install: amdInstall({ compiler: "/gone/clang++" }) })).rejects.toThrow("no longer there");
    const withoutHip = { install: amdInstall({ cmakePackages: {} }), project: { hipDevice: true, targets: [] } };
    await expect(plan({}, withoutHip)).rejects.toThrow("has no hip-config.cmake");
    expect(() => refuseFolder(temporaryFolder())).toThrow("has no CMakeLists.txt");
    expect(() => refuseFolder(temporaryFolder(scriptProject()), "win32")).toThrow("WSL");
  });
});

describeWith("exporting a preset", cmakeNeeds, () => {
  const file = "CMakeUserPresets.json";

  it("keeps the user's presets, comments and indentation", async () => {
    const mine = '\t\t// mine\r\n\t\t{\r\n\t\t\t"name": "mine"\r\n\t\t}';
    const original = `\ufeff{\r\n\t"version": 6,\r\n\t"vendor": {"a":   1},\r\n\t"configurePresets": [\r\n${mine}\r\n\t]\r\n}\r\n`;
    const { path, name } = await exportPreset(await plan({}, {}, { [file]: original }));
    const text = readFileSync(path, "utf8");
    expect(text).toContain(original.slice(0, original.indexOf(mine) + mine.length));
    expect(text).toContain(`\r\n\t\t\t"name": "${name}",\r\n`);
  });

  it("updates an earlier export in place, with what the user added to it", async () => {
    const first = await plan({ configureArgs: ["-DPRICE=$5", "-DLEVEL=1"] });
    const { path } = await exportPreset({ ...first, cacheVariables: { ...first.cacheVariables, DROPPED: "soon" } });
    writeFileSync(path, readFileSync(path, "utf8").replace('"LEVEL": ', '"ADDED": "yes", $&'));
    await exportPreset({ ...first, cacheVariables: { ...first.cacheVariables, LEVEL: "2" } });
    const { configurePresets, buildPresets } = JSON.parse(readFileSync(path, "utf8"));
    expect(configurePresets).toMatchObject([
      {
        cacheVariables: { ADDED: "yes", LEVEL: "2", PRICE: "${dollar}5" },
        environment: { PATH: `${first.install.root}/bin:$penv{PATH}:${first.install.root}/llvm/bin` },
      },
    ]);
    expect(configurePresets[0].cacheVariables).not.toHaveProperty("DROPPED");
    expect(buildPresets).toHaveLength(1);
  });

  it("empties a search path that holds only another ROCm, since a null would leave it", async () => {
    const inherited = { ...process.env, LD_LIBRARY_PATH: temporaryFolder({ "libamdhip64.so": "" }) };
    const { path } = await exportPreset(await plan({}, { inherited }));
    expect(JSON.parse(readFileSync(path, "utf8")).configurePresets[0].environment.LD_LIBRARY_PATH).toBe("");
  });

  it("leads HIP_PATH to the install, and its like where they are inherited", async () => {
    const exported = await plan({}, { inherited: { PATH: process.env.PATH, HIP_CLANG_PATH: "/other/llvm/bin" } });
    const { root } = exported.install;
    const { path } = await exportPreset(exported);
    expect(JSON.parse(readFileSync(path, "utf8")).configurePresets[0].environment).toMatchObject({
      HIP_PATH: root,
      HIP_CLANG_PATH: `${root}/llvm/bin`,
      HSA_PATH: null,
    });
  });

  it.each(['{"version": 3,\n "configurePresets": [', "[]", '{"configurePresets": {}}'])(
    "leaves %j untouched",
    async (text) => {
      const broken = await plan({}, {}, { [file]: text });
      await expect(exportPreset(broken)).rejects.toThrow("was left as it is");
      expect(readFileSync(join(broken.sourceDirectory, file), "utf8")).toBe(text);
    },
  );
});

it.each([
  ["${workspaceFolder}/out", "/src/$&/out"],
  ["${workspaceFolder}-build", "/src/$&-build"],
  ["${userHome}", homedir()],
  ["~/out", join(homedir(), "out")],
  ["~out", "/src/$&/~out"],
])("resolves the setting %s", (setting, path) => expect(resolveSetting("/src/$&", setting)).toBe(path));
