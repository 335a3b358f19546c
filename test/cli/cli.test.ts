import { execaNode } from "execa";
import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { temporaryFolder } from "../support/folders";

const typo = `set(CMAKE_HIP_ARCHITECTURES "gfx90a;gfx924")\n`;
const tooNew = `set(CMAKE_HIP_ARCHITECTURES gfx942)\n`;

const runIn = (cwd, ...args) => execaNode(resolve("dist/cli.js"), args, { cwd, reject: false });
const run = (files, ...args) => runIn(temporaryFolder(files), ...args);
const report = async (files, ...args) => JSON.parse((await run(files, "--format", "json", ...args)).stdout);
const brief = ({ findings }) => findings.map(({ file, line, severity, code }) => `${file}:${line} ${severity} ${code}`);

describe("output", () => {
  it("shows the source line and a caret, and exits 1", async () => {
    const { stdout, exitCode } = await run({ "CMakeLists.txt": `# é\n\t${typo}` });
    expect(stdout.split("\n").slice(0, 3)).toEqual([
      expect.stringMatching(/^CMakeLists.txt:2:38: error: gfx924 .*gfx942.* \[unknown-gfx-arch\]$/),
      `    2 | \t${typo.trim()}`,
      `      | \t${" ".repeat(36)}^^^^^^`,
    ]);
    expect(stdout).toMatch(/1 error in 1 file\.$/);
    expect(exitCode).toBe(1);
  });

  it("reports an included file of any name, if it is in the folder that was asked for", async () => {
    const files = {
      "a/CMakeLists.txt": "project(a HIP)\ninclude(gpus.txt)\ninclude(../b.txt)",
      "a/gpus.txt": typo,
      "b.txt": typo,
    };
    expect(brief(await report(files, "a"))).toEqual([expect.stringMatching(/^a.gpus.txt:1 \w+ unknown-gfx-arch$/)]);
  });

  it("prints JSON with the way from a value to its use", async () => {
    const files = {
      "CMakeLists.txt": "project(a NONE)\ninclude(cmake/Gpus.cmake)\nset(CMAKE_HIP_ARCHITECTURES ${gpus})\n",
      "cmake/Gpus.cmake": "set(gpus gfx924)\n",
    };
    expect(await report(files)).toEqual({
      files: 2,
      findings: [
        {
          ...{ file: "cmake/Gpus.cmake", line: 1, column: 10, endLine: 1, endColumn: 16 },
          ...{ severity: "error", code: "unknown-gfx-arch", message: expect.stringContaining("gfx942") },
          related: [expect.objectContaining({ file: "CMakeLists.txt", line: 3, endLine: 3 })],
        },
      ],
    });
  });

  it("exits 0 with nothing worse than information", async () => {
    const { stdout, exitCode } = await run({ "a.cmake": "set(GPU_TARGETS gfx1399)\n" }, "--rocm", "12.0");
    expect([stdout, exitCode]).toEqual([expect.stringContaining("1 information"), 0]);
  });

  it("keeps a file's control characters from the terminal", async () => {
    expect((await run({ "a.cmake": `${typo.trim()} # \u001b[2J\n` })).stdout).not.toContain("\u001b");
  });

  it("counts columns alike however the file was saved", async () => {
    const line = 'set(GPU_TARGETS #[[é🚀]] "gfx924")';
    const bytes = Buffer.concat([Buffer.from("\uFEFF# caf"), Buffer.from([0xe9]), Buffer.from(`\r\n${line}`)]);
    const [finding] = (await report({ "dé jà/a.cmake": bytes })).findings;
    expect(finding).toMatchObject({ file: "dé jà/a.cmake", line: 2, column: line.indexOf("gfx") + 1 });
  });
});

describe("bad input", () => {
  it.each([
    [["--rcom", "6"], {}, "--rcom"],
    [["--rocm", "six"], {}, '"six" is not a ROCm version'],
    [["--rocm", "6.4", "--upgrade-to", "7.0"], {}, "cannot be used together"],
    [["--format", "xml"], {}, '"xml" is not one of'],
    [["--rocm-path", "."], {}, "is not a ROCm install"],
    [["nowhere"], {}, "nowhere: no such file"],
    [["/dev/null"], {}, "/dev/null: not a regular file"],
    [["notes.txt"], { "notes.txt": "" }, "notes.txt: not a supported file"],
    [[], { ".rocm-lint.json": "{" }, ".rocm-lint.json: not valid JSON"],
    [[], { ".rocm-lint.json": '{"rocm": 6.4}' }, "rocm must be a ROCm version"],
    [[], { ".rocm-lint.json": '{"exlude": []}' }, 'unknown key "exlude"'],
    [[], { ".rocm-lint.json": '{"rules": {"unknown-gfx": "off"}}' }, 'unknown rule "unknown-gfx"'],
    [[], { ".rocm-lint.json": '{"rules": {"unknown-gfx-arch": "loud"}}' }, "must be one of error"],
  ])("%j with %j names the cause and exits 2", async (args, files, cause) => {
    const { stderr, stdout, exitCode } = await run({ "a.cmake": typo, ...files }, ...args);
    expect([stderr, stdout, exitCode]).toEqual([expect.stringContaining(cause), "", 2]);
  });
});

describe("which files", () => {
  it("skips build directories, ignored and excluded files, and symlink loops", async () => {
    const root = temporaryFolder({
      ".gitignore": "scratch/\n",
      ".rocm-lint.json": '{"exclude": ["vendor/"]}',
      "out/CMakeCache.txt": "",
      ...Object.fromEntries(["out", "scratch", "vendor", "src"].map((folder) => [`${folder}/a.cmake`, typo])),
    });
    symlinkSync(root, join(root, "src/loop"));
    const { stdout } = await runIn(root, "--format", "json");
    expect(brief(JSON.parse(stdout))).toEqual(["src/a.cmake:1 error unknown-gfx-arch"]);
  });

  it("heeds the .gitignore files above and below a folder, unless that folder is itself ignored", async () => {
    const files = {
      ".gitignore": "*.gen.cmake\n/scratch/\n",
      "src/.gitignore": "!kept.gen.cmake\n",
      ...Object.fromEntries(["src/a.gen", "src/kept.gen", "scratch/a"].map((name) => [`${name}.cmake`, typo])),
    };
    const checked = async (folder) => (await report(files, folder)).findings.map(({ file }) => file);
    expect([await checked("src"), await checked("scratch")]).toEqual([["src/kept.gen.cmake"], ["scratch/a.cmake"]]);
  });

  it("evaluates a file from its project's root, and reports only that file", async () => {
    const files = {
      "CMakeLists.txt": `project(a NONE)\n${typo}set(prefix gfx)\nadd_subdirectory(sub)\n`,
      "sub/CMakeLists.txt": "set(GPU_TARGETS ${prefix}1399)\n",
    };
    expect(brief(await report(files, "sub/CMakeLists.txt"))).toEqual(["sub/CMakeLists.txt:1 error unknown-gfx-arch"]);
  });
});

describe("which ROCm", () => {
  const spec = (targets) => `%global rocm_version 6.2.4
Name: a
BuildRequires: rocm-hip-devel = %{rocm_version}, rocm-runtime-devel
%build
%cmake -DGPU_TARGETS=${targets}
`;

  it("prefers the flag to the config", async () => {
    const files = { "a.cmake": tooNew, ".rocm-lint.json": '{"rocm": "5.2.3"}' };
    expect(brief(await report(files))).toEqual(["a.cmake:1 error unsupported-gfx-arch"]);
    expect(brief(await report(files, "--rocm", "6.4"))).toEqual([]);
  });

  it("lets only --upgrade-to override what a recipe declares", async () => {
    const files = { "a.spec": spec("gfx940") };
    expect(brief(await report(files, "--rocm", "7.2.0"))).toEqual([]);
    expect(brief(await report(files, "--upgrade-to", "7.2.0"))).toEqual(["a.spec:5 warning unsupported-gfx-arch"]);
  });
});

it("gives the same report with and without the bytecode that the build keeps", async () => {
  const dist = temporaryFolder();
  cpSync("dist", dist, { recursive: true });
  expect(readdirSync(join(dist, "bytecode"))).toEqual([expect.stringContaining(process.version)]);
  rmSync(join(dist, "bytecode"), { recursive: true });
  const fromSource = await execaNode(join(dist, "cli.js"), ["examples"], { reject: false });
  expect(fromSource.stdout).toContain("[unknown-gfx-arch]");
  expect((await runIn(".", "examples")).stdout).toBe(fromSource.stdout);
});
