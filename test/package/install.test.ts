import { execa } from "execa";
import { globbySync } from "globby";
import { cpSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { createProtocolConnection } from "vscode-languageserver/node";
import manifest from "../../package.json";
import { recipeOf } from "../editing/recipes";
import { withMistakes } from "../robustness/corpus";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import { findProgram } from "../support/programs";

const archive = `${manifest.name}-${manifest.version}`;
const recipe = withMistakes(recipeOf("Nix"));

/** Packing builds, which must not replace the bundles that other tests are running. */
function copyOfSources() {
  const copy = temporaryFolder();
  for (const file of globbySync("**", { dot: true, gitignore: true, ignore: [".git", "test"] })) {
    cpSync(file, join(copy, file));
  }
  return copy;
}

async function committed(cwd) {
  const git = (...args) =>
    execa("git", ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...args], { cwd });
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "-m", "All");
  return cwd;
}

function readyToPack() {
  const copy = copyOfSources();
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
  return copy;
}

/** Under the limit on address space that cluster login nodes set, and on a file that needs WebAssembly. */
async function expectBothBinsRun(source) {
  const cwd = temporaryFolder({ "package.json": "{}", "default.nix": recipe });
  await execa("npm", ["install", "--prefer-offline", "--no-audit", source], { cwd });
  const start = (bin, ...args) =>
    execa("sh", ["-c", 'ulimit -v 4194304 && exec "$@"', "sh", `node_modules/.bin/${bin}`, ...args], {
      cwd,
      reject: false,
    });
  expect(await start("rocm-lint", "default.nix")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("gfx924"),
    stderr: "",
  });

  const server = start("rocm-language-server", "--stdio");
  onTestFinished(() => server.kill());
  const editor = createProtocolConnection(server.stdout, server.stdin);
  const published = new Promise((resolve) => editor.onNotification("textDocument/publishDiagnostics", resolve));
  editor.onRequest(() => null);
  editor.listen();
  await editor.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(cwd).href, capabilities: {} });
  // An open file and a workspace check each take a thread, with WebAssembly of its own.
  const textDocument = { uri: pathToFileURL(join(cwd, "default.nix")).href, version: 1, languageId: "", text: recipe };
  await editor.sendNotification("textDocument/didOpen", { textDocument });
  await editor.sendRequest("workspace/executeCommand", { command: "rocm.server.checkWorkspace" });
  const codeDescription = { href: expect.stringContaining("node_modules/rocm-authoring/docs/rules.md#") };
  expect((await published).diagnostics).toContainEqual(
    expect.objectContaining({ code: "unknown-gfx-arch", codeDescription }),
  );
}

describeWith(
  "both bins run outside the checkout",
  { Linux: process.platform === "linux", git: findProgram("git") },
  () => {
    it("from npm pack", async () => {
      const cwd = readyToPack();
      // pre-commit relies on there being no other output.
      expect((await execa("npm", ["pack"], { cwd })).stdout).toBe(`${archive}.tgz`);
      await expectBothBinsRun(join(cwd, `${archive}.tgz`));
    });

    it("from a git URL", async () => expectBothBinsRun(`git+${pathToFileURL(await committed(copyOfSources()))}`));
  },
);

describeWith("the hook", { "pre-commit": findProgram("pre-commit"), git: findProgram("git") }, () => {
  it("stops a mistake, and lets its correction pass", async () => {
    const hooks = await committed(copyOfSources());
    const { stdout: rev } = await execa("git", ["rev-parse", "HEAD"], { cwd: hooks });
    // Without "system", pre-commit may download a Node of its own.
    const config = { repos: [{ repo: hooks, rev, hooks: [{ id: "rocm-lint", language_version: "system" }] }] };
    const listing = (target) => ({ "CMakeLists.txt": `set(CMAKE_HIP_ARCHITECTURES ${target})\n` });
    const files = { ".pre-commit-config.yaml": JSON.stringify(config), "notes.txt": "gfx925", ...listing("gfx924") };
    const [cwd, env] = [await committed(temporaryFolder(files)), { PRE_COMMIT_HOME: temporaryFolder() }];
    const run = () => execa("pre-commit", ["run", "--all-files"], { cwd, env, reject: false });
    expect(await run()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("1 error in 1 file") });
    writeFiles(cwd, listing("gfx942"));
    expect(await run()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("Passed") });
  });
});

it("packages a small extension with the licences of what it bundles", async () => {
  const cwd = readyToPack();
  const { stdout: listing } = await execa("npm", ["run", "package"], { cwd });
  expect(statSync(join(cwd, `${archive}.vsix`)).size).toBeLessThan(3_000_000);
  const { stdout: shipped } = await execa("npx", ["vsce", "ls", "--no-dependencies"], { cwd });
  expect(shipped.split("\n"), listing).toContain("dist/THIRD-PARTY-NOTICES.txt");
  const notices = readFileSync(join(cwd, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["execa", "vscode-languageclient", "web-tree-sitter", "re2js", "yaml", "tree-sitter-nix"]) {
    expect(notices).toMatch(new RegExp(`^${name}\\b[^]{0,200}Copyright`, "m"));
  }
});
