import { expect, it } from "vitest";
import { checkProject } from "../../../server/src/workspace/check";
import { defaultConfig } from "../../../server/src/workspace/config";
import { Workspace } from "../../../server/src/workspace/workspace";
import { findingsOf, memoryDisk, root } from "../../support/check";

const codesOf = (project) => checkProject(project, {}, () => defaultConfig).map(({ code }) => code);

it("still checks a script that the project only configures", async () => {
  const files = {
    "CMakeLists.txt": "project(a CXX)\nconfigure_file(run.cmake run.cmake @ONLY)\n",
    "run.cmake": "set(GPU_TARGETS gfx924)\n",
  };
  const project = await new Workspace(memoryDisk(files)).projectOf(`${root}run.cmake`);
  expect(codesOf(project)).toEqual(["unknown-gfx-arch"]);
});

it.each([
  ["an edit", "", (workspace) => workspace.changed(`${root}leaf/gpu.cmake`)],
  ["a change on the disk", "", (workspace) => workspace.compareWithDisk()],
  [
    "an edit, where it is included too",
    "include(gpu.cmake)",
    (workspace) => workspace.changed(`${root}leaf/gpu.cmake`),
  ],
])("follows a template through %s", async (_, leaf, tell) => {
  const files = {
    "CMakeLists.txt":
      "project(a CXX)\nset(GPU_TARGET gfx90a)\nadd_subdirectory(leaf)\nconfigure_file(leaf/gpu.cmake b)\n",
    "leaf/CMakeLists.txt": leaf,
    "leaf/gpu.cmake": "# @GPU_TARGET@\n",
  };
  const workspace = new Workspace(memoryDisk(files));
  const codes = async () => codesOf(await workspace.projectAt(`${root}CMakeLists.txt`));
  tell(workspace);
  expect(await codes()).toEqual([]);
  files["leaf/gpu.cmake"] = "# @OTHER@\n";
  tell(workspace);
  expect(await codes()).toEqual(["misspelt-gpu-variable"]);
});

it("scans a large template once, however often it is configured", async () => {
  const loop = "foreach(i RANGE 99)\nforeach(j RANGE 49)\nconfigure_file(k.tmpl k.hip)\nendforeach()\nendforeach()";
  const files = { "CMakeLists.txt": `project(a HIP)\n${loop}\n`, "k.tmpl": "@size@ ".repeat(250_000) };
  const start = performance.now();
  expect(await findingsOf(files)).toEqual([]);
  expect(performance.now() - start).toBeLessThan(10_000);
});
