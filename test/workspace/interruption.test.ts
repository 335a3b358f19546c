import { expect, it } from "vitest";
import { checkProject } from "../../server/src/workspace/check";
import { defaultConfig } from "../../server/src/workspace/config";
import { Outdated } from "../../server/src/workspace/project";
import { Workspace } from "../../server/src/workspace/workspace";
import { memoryDisk, root } from "../support/check";

const [top, leaf, module] = ["CMakeLists.txt", "leaf/CMakeLists.txt", "cmake/gpus.cmake"];
const longWork = "foreach(n RANGE 8000)\nset(last ${n})\nendforeach()\n";

function editing(focus) {
  const files = {
    [top]: `project(mill CXX)\ninclude(${module})\nadd_subdirectory(leaf)\n${longWork}`,
    [module]: "set(CMAKE_HIP_ARCHITECTURES gfx90a)\n",
    [leaf]: `set(GPU_TARGETS gfx90a)\n${longWork}`,
  };
  const edited = [];
  const workspace = new Workspace({ ...memoryDisk(files), editedMeanwhile: () => edited.map((name) => root + name) });
  workspace.changed(root + focus);
  return { files, edited, workspace, evaluate: () => workspace.projectAt(root + top) };
}

it.each([
  [top, top],
  [module, module],
  [leaf, top],
  [top, leaf],
])("with %s in focus, gives up when %s is edited", async (focus, name) => {
  const { edited, evaluate } = editing(focus);
  edited.push(name);
  await expect(evaluate()).rejects.toThrow(Outdated);
});

it.each([
  ["a file that the project does not read", "other.spec"],
  ["the file whose edits it will be able to follow", leaf],
])("goes on when the edit is in %s", async (_, name) => {
  const { edited, evaluate } = editing(leaf);
  edited.push(name);
  expect((await evaluate()).withEdit).toBeDefined();
});

it.each([top, leaf])("loses no change of %s by giving up", async (name) => {
  const { files, edited, workspace, evaluate } = editing(name);
  const before = await evaluate();
  files[name] += "set(GPU_TARGETS gfx924)\n";
  workspace.changed(root + name);
  edited.push(module);
  await expect(evaluate()).rejects.toThrow(Outdated);

  edited.pop();
  const after = await evaluate();
  const unknown = checkProject(after, {}, () => defaultConfig).filter(({ code }) => code === "unknown-gfx-arch");
  expect(unknown.map(({ span }) => span.file)).toEqual([root + name]);
  expect(after.files.sources.get(root + module)).toBe(before.files.sources.get(root + module));
});
