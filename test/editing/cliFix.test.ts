import { execaNode } from "execa";
import fc from "fast-check";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { editBytes, rewrite } from "../../server/src/cli/rewrite";
import { normalised } from "../../server/src/workspace/disk";
import { temporaryFolder } from "../support/folders";
import { recipes } from "./recipes";

const lint = (cwd, ...args) => execaNode(resolve("dist/cli.js"), args, { cwd, reject: false });
const read = (...path) => readFileSync(join(...path), "utf8");
const targets = (name) => `set(CMAKE_HIP_ARCHITECTURES ${name})\n`;

it("fixes every format, and then finds nothing", async () => {
  const filesWith = (name) =>
    Object.fromEntries(recipes.map(({ format, file, text }) => [`${format}/${file}`, text().replace("gfx90a", name)]));
  const root = temporaryFolder(filesWith("gfx90A"));
  const { exitCode, stdout, stderr } = await lint(root, "--fix", "--format", "json");
  expect([exitCode, JSON.parse(stdout).findings]).toEqual([0, []]);
  expect(stderr).toContain("Fixed 1 in RPM/mill.spec: unknown-gfx-arch");
  for (const [name, text] of Object.entries(filesWith("gfx90a"))) expect(read(root, name)).toBe(text);
});

it("changes a list's separators only where nothing else reads the list", async () => {
  const spec = (more) =>
    `%global gpus gfx906 gfx90a\nName: a\n%build\ncmake -DCMAKE_HIP_ARCHITECTURES="%{gpus}"\n${more}\n`;
  const shared = spec("for gpu in %{gpus}; do mkdir $gpu; done");
  const root = temporaryFolder({ "alone.spec": spec(""), "shared.spec": shared });
  await lint(root, "--fix");
  expect([read(root, "alone.spec"), read(root, "shared.spec")]).toEqual([spec("").replace("6 g", "6;g"), shared]);
});

it("leaves a list that a script of a derivation reads too", async () => {
  const text = `{ stdenv, clr }: let gpus = "gfx906 gfx90a"; in stdenv.mkDerivation { pname = "a"; buildInputs = [ clr ];
    cmakeFlags = [ "-DCMAKE_HIP_ARCHITECTURES=\${gpus}" ]; postInstall = "mkdir \${gpus}"; }`;
  const root = temporaryFolder({ "default.nix": text });
  expect((await lint(root, "--fix")).stdout).toContain("gpu-list-separator");
  expect(read(root, "default.nix")).toBe(text);
});

it("leaves alone what is only information", async () => {
  const text = "if(COMMAND old)\n  add_compile_definitions(__HIP_PLATFORM_HCC__)\nendif()\n";
  const root = temporaryFolder({ "CMakeLists.txt": text });
  expect((await lint(root, "--fix", "--rocm", "6.4.3")).stdout).toContain("information: __HIP_PLATFORM_HCC__");
  expect(read(root, "CMakeLists.txt")).toBe(text);
});

it("reports what is not certain, and does not touch that file", async () => {
  const root = temporaryFolder({ "CMakeLists.txt": targets("gfx924") });
  const before = statSync(join(root, "CMakeLists.txt"));
  expect(await lint(root, "--fix")).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("gfx924") });
  expect(statSync(join(root, "CMakeLists.txt"))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
});

it("applies a fix that another one reveals", async () => {
  const root = temporaryFolder({ "CMakeLists.txt": targets('"gfx90A gfx942 gfx1030"') });
  expect((await lint(root, "--fix")).exitCode).toBe(0);
  expect(read(root, "CMakeLists.txt")).toBe(targets('"gfx90a;gfx942;gfx1030"'));
});

it("keeps a byte-order mark, mixed line ends, invalid bytes, the mode and a symlink", async () => {
  const bytes = (name) =>
    Buffer.from(
      `\xEF\xBB\xBF# caf\xE9 \xF0\x9F\r\n# \xF0\x9F\x98\x80\n#[[\xFF\xC3]] set(GPU_TARGETS ${name})\r\n\xE2`.replace(
        "\r\n\xE2",
        "\r\n#\xE2",
      ),
      "latin1",
    );
  const root = temporaryFolder({ "real/list.txt": bytes("gfx90A") });
  const real = join(root, "real/list.txt");
  chmodSync(real, 0o750);
  symlinkSync("real/list.txt", join(root, "CMakeLists.txt"));
  expect((await lint(root, "--fix", "CMakeLists.txt")).exitCode).toBe(0);
  expect(readFileSync(real)).toEqual(bytes("gfx90a"));
  expect(statSync(real).mode & 0o777).toBe(0o750);
  expect(lstatSync(join(root, "CMakeLists.txt")).isSymbolicLink()).toBe(true);
  expect(readdirSync(join(root, "real"))).toEqual(["list.txt"]);
});

it("changes only the files that it was given, and nothing that is ignored", async () => {
  const main = `project(a)\ninclude(other.cmake)\nset(GPU_TARGETS gfx90A) # rocm-lint: ignore unknown-gfx-arch\n`;
  const root = temporaryFolder({ "CMakeLists.txt": main, "other.cmake": targets("gfx90A") });
  await lint(root, "--fix", "CMakeLists.txt");
  expect([read(root, "CMakeLists.txt"), read(root, "other.cmake")]).toEqual([main, targets("gfx90A")]);
});

it.skipIf(process.getuid() === 0)("refuses a read-only file", async () => {
  const root = temporaryFolder({ "CMakeLists.txt": targets("gfx90A") });
  chmodSync(join(root, "CMakeLists.txt"), 0o444);
  expect(await lint(root, "--fix")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("CMakeLists.txt was not fixed"),
  });
  expect(read(root, "CMakeLists.txt")).toBe(targets("gfx90A"));
});

it("refuses a file that changed after it was checked", async () => {
  const path = join(temporaryFolder({ a: "newer" }), "a");
  const edit = { span: { file: path, start: 0, end: 1 }, text: "x" };
  await expect(rewrite({ path, text: "older" }, [edit])).rejects.toThrow("changed");
  expect(read(path)).toBe("newer");
});

it("replaces exactly the bytes of a word, whatever surrounds it", () => {
  const noise = fc.array(fc.constantFrom(0x0a, 0x0d, 0x20, 0x80, 0x9f, 0xbb, 0xbf, 0xc3, 0xe2, 0xef, 0xf0, 0xff));
  const property = fc.property(fc.constantFrom("", "\uFEFF"), noise, noise, (mark, head, tail) => {
    const around = (word) =>
      Buffer.concat([Buffer.from(mark), Buffer.from(head), Buffer.from(word), Buffer.from(tail)]);
    const start = normalised(new TextDecoder().decode(around("old"))).indexOf("old");
    expect(editBytes(around("old"), [{ span: { start, end: start + 3 }, text: "newer" }])).toEqual(around("newer"));
  });
  fc.assert(property, { seed: 6, numRuns: 2000 });
});
