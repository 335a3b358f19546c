import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { temporaryFolder, writeFiles } from "../support/folders";
import { startServer } from "./support";

const some = (diagnostics) => diagnostics.length > 0;
const none = (diagnostics) => diagnostics.length === 0;
const root = "project(a NONE)\ninclude(gpus.cmake)\nset(CMAKE_HIP_ARCHITECTURES ${chosen})\n";

function changeOnDisk(client, name, text, type = 2) {
  if (text === undefined) rmSync(join(client.root, name), { recursive: true });
  else writeFiles(client.root, { [name]: text });
  return client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: client.uriOf(name), type }] });
}

describe("diagnostics", () => {
  it("follow unsaved and half-typed text", async () => {
    const client = await startServer({ "CMakeLists.txt": "" });
    await client.open("CMakeLists.txt", 'message("unfinished\r\nset(GPU_TARGETS gfx924)\r\n');
    expect(await client.diagnostics("CMakeLists.txt")).toMatchObject([
      {
        ...{ source: "rocm", code: "unknown-gfx-arch", severity: 1 },
        range: { start: { line: 1, character: 16 }, end: { line: 1, character: 22 } },
      },
    ]);
    await client.open("CMakeLists.txt", "set(GPU_TARGETS gfx942)\n");
    expect(await client.diagnostics("CMakeLists.txt")).toEqual([]);
  });

  it("change in one file with an unsaved edit of another", async () => {
    const client = await startServer({ "CMakeLists.txt": root, "gpus.cmake": "set(chosen fx908)\n" });
    await client.open("CMakeLists.txt");
    const [{ relatedInformation }] = await client.diagnostics("gpus.cmake", some);
    expect(relatedInformation[0].location.uri).toBe(client.uriOf("CMakeLists.txt"));
    await client.open("CMakeLists.txt", root.replace("${chosen}", "gfx90a"));
    expect(await client.diagnostics("gpus.cmake", none)).toEqual([]);
  });

  it("notice a file that is made, changed or removed on disk", async () => {
    const client = await startServer({ "CMakeLists.txt": root });
    await client.open("CMakeLists.txt");
    expect(await client.diagnostics("CMakeLists.txt")).toEqual([]);
    await changeOnDisk(client, "gpus.cmake", "set(chosen gfx924)\n", 1);
    expect(await client.diagnostics("gpus.cmake", some)).toMatchObject([{ code: "unknown-gfx-arch" }]);
    await changeOnDisk(client, "gpus.cmake", "set(chosen gfx1030:xnack+)\n");
    await client.diagnostics("gpus.cmake", ([first]) => first?.code === "invalid-target-id");
    await changeOnDisk(client, "gpus.cmake", undefined, 3);
    expect(await client.diagnostics("gpus.cmake", none)).toEqual([]);
  });

  it("follow the config, and go on while it is broken", async () => {
    const client = await startServer({ "a.cmake": "set(GPU_TARGETS gfx942 gfx924)\n" });
    await client.open("a.cmake");
    expect(await client.diagnostics("a.cmake")).toHaveLength(1);
    await changeOnDisk(client, ".rocm-lint.json", '{"rocm": "5.2.3"}', 1);
    await client.diagnostics("a.cmake", (all) => all.some(({ code }) => code === "unsupported-gfx-arch"));
    await changeOnDisk(client, ".rocm-lint.json", '{"rcom": 1}');
    expect((await client.diagnostics(".rocm-lint.json", some))[0].message).toContain('unknown key "rcom"');
    expect(await client.diagnostics("a.cmake", (all) => all.length === 1)).toMatchObject([
      { code: "unknown-gfx-arch" },
    ]);
  });

  it("follow the selected install", async () => {
    const installPath = temporaryFolder({ ".info/version": "5.2.3-1\n", "lib/cmake/hip/hip-config.cmake": "" });
    const client = await startServer({ "a.cmake": "set(GPU_TARGETS gfx942)\n" });
    await client.open("a.cmake");
    expect(await client.diagnostics("a.cmake")).toEqual([]);
    await client.changeSettings({ installPath });
    expect(await client.diagnostics("a.cmake", some)).toMatchObject([{ code: "unsupported-gfx-arch" }]);
  });

  it("cover closed files after a workspace check, with progress", async () => {
    const typo = "set(GPU_TARGETS gfx924)\n";
    const client = await startServer({ "one/a.cmake": typo, "build/CMakeCache.txt": "", "build/a.cmake": typo });
    expect(await client.request("workspace/executeCommand", { command: "rocm.server.checkWorkspace" })).toEqual({
      files: 1,
    });
    expect(await client.diagnostics("one/a.cmake")).toHaveLength(1);
    expect(client.received.map(({ method }) => method)).toContain("window/workDoneProgress/create");
    await changeOnDisk(client, "one/a.cmake", "set(GPU_TARGETS gfx924 gfx925)\n");
    await client.diagnostics("one/a.cmake", (all) => all.length === 2);
    await changeOnDisk(client, ".rocm-lint.json", '{"extraTargets": ["gfx925"]}', 1);
    await client.diagnostics("one/a.cmake", (all) => all.length === 1);
    await changeOnDisk(client, "one", undefined, 3);
    expect(await client.diagnostics("one/a.cmake", none)).toEqual([]);
  });
});

describe("changes that no watcher tells of", () => {
  const typo = "set(GPU_TARGETS gfx924)\n";
  const save = (client, name) => client.notify("textDocument/didSave", { textDocument: { uri: client.uriOf(name) } });
  const checkWorkspace = (client) =>
    client.request("workspace/executeCommand", { command: "rocm.server.checkWorkspace" });

  it("are found on a save", async () => {
    const client = await startServer({
      "CMakeLists.txt": "project(a HIP)\ninclude(gpus.cmake)\ninclude(more.cmake OPTIONAL)",
      "gpus.cmake": typo,
    });
    await client.open("CMakeLists.txt");
    await client.diagnostics("gpus.cmake", some);
    writeFiles(client.root, { "gpus.cmake": "", "more.cmake": typo });
    await save(client, "CMakeLists.txt");
    expect(await client.diagnostics("gpus.cmake", none)).toEqual([]);
    expect((await client.diagnostics("more.cmake", some)).map(({ code }) => code)).toContain("unknown-gfx-arch");
  });

  it("include a config, in an editor without watchers", async () => {
    const client = await startServer({ "a.cmake": typo }, { capabilities: {} });
    await client.open("a.cmake");
    await client.diagnostics("a.cmake", some);
    writeFiles(client.root, { ".rocm-lint.json": '{"extraTargets": ["gfx924"]}' });
    await save(client, "a.cmake");
    expect(await client.diagnostics("a.cmake", none)).toEqual([]);
  });

  it("include an upgraded install, on a workspace check", async () => {
    const files = { "a.cmake": "set(GPU_TARGETS gfx942)\n", "rocm/.info/version": "5.2.3-1\n" };
    const client = await startServer(files, { settings: { installPath: "${workspaceFolder}/rocm" } });
    await checkWorkspace(client);
    await client.diagnostics("a.cmake", some);
    writeFiles(client.root, { "rocm/.info/version": "6.4.3-1\n" });
    await checkWorkspace(client);
    expect(await client.diagnostics("a.cmake", none)).toEqual([]);
  });
});

describe("the results of a workspace check", () => {
  const typo = "set(GPU_TARGETS gfx924)\n";
  async function checked(files) {
    const client = await startServer(files);
    await client.request("workspace/executeCommand", { command: "rocm.server.checkWorkspace" });
    return client;
  }

  it("take in a file's first mistake and a new folder, but no build directory", async () => {
    const client = await checked({ "a.cmake": "", "build/CMakeCache.txt": "" });
    await changeOnDisk(client, "build/b.cmake", typo, 1);
    await changeOnDisk(client, "a.cmake", typo);
    await client.diagnostics("a.cmake", some);
    writeFiles(client.root, { "moved/deep/c.cmake": typo });
    await client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: client.uriOf("moved"), type: 1 }] });
    await client.diagnostics("moved/deep/c.cmake", some);
    expect(client.received.map(({ params }) => params?.uri)).not.toContain(client.uriOf("build/b.cmake"));
  });

  it("lose only the folder that is removed", async () => {
    const client = await checked({ "one/a.cmake": typo, "two/a.cmake": typo });
    await client.diagnostics("one/a.cmake", some);
    const folder = (name) => ({ uri: client.uriOf(name), name });
    await client.notify("workspace/didChangeWorkspaceFolders", {
      event: { added: [folder("two/")], removed: [folder("")] },
    });
    await client.diagnostics("one/a.cmake", none);
    expect(await client.diagnostics("two/a.cmake")).toHaveLength(1);
  });
});

describe("rocm/describeProject", () => {
  const described = async (files) => {
    const client = await startServer(files);
    return client.request("rocm/describeProject", { folder: client.root });
  };

  it("finds the project's own target variable behind a loop", async () => {
    const text = `project(a NONE)
include(ExternalProject)
set(MY_GPUS "gfx90a;gfx942" CACHE STRING "")
foreach(gpu IN LISTS MY_GPUS)
  ExternalProject_Add(part_\${gpu} SOURCE_DIR part CMAKE_ARGS -DCMAKE_HIP_ARCHITECTURES=\${gpu})
endforeach()`;
    expect(await described({ "CMakeLists.txt": text })).toMatchObject({
      usesRocm: true,
      targetVariables: ["MY_GPUS"],
      targets: ["gfx90a", "gfx942"],
    });
  });

  it("tells the two styles apart", async () => {
    const device = "project(a CXX)\nfind_package(hip)\nadd_executable(a a.cpp)\ntarget_link_libraries(a hip::device)";
    expect(await described({ "CMakeLists.txt": device })).toMatchObject({ hipLanguage: false, hipDevice: true });
    expect(await described({ "CMakeLists.txt": "project(a HIP)" })).toMatchObject({
      hipLanguage: true,
      hipDevice: false,
    });
  });

  it("leaves the style unknown behind an include that it cannot read", async () => {
    expect(await described({ "CMakeLists.txt": "project(a CXX)\ninclude(${TOOLS}/Gpu.cmake)" })).not.toHaveProperty(
      "hipDevice",
    );
  });

  it("knows a folder of recipes from one that has no ROCm", async () => {
    const other = { "CMakeLists.txt": "project(chip C)" };
    expect(await described(other)).toMatchObject({ usesRocm: false });
    const spec = "Name: a\nBuildRequires: rocm-hip-devel\n";
    expect(await described({ ...other, "packaging/a.spec": spec })).toMatchObject({ usesRocm: true });
  });
});
