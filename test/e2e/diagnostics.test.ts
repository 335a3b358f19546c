import { expect, it } from "vitest";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { editorNeeds, openEditor } from "./support";

const typos = { "CMakeLists.txt": "gfx924", "solver.spec": "gfx90z", "package.py": "gfx960", "solver.scm": "gfx1109" };

const files = {
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
set(CMAKE_HIP_ARCHITECTURES gfx924)
project(solver LANGUAGES HIP)
`,
  "solver.spec": `Name: solver
BuildRequires: rocm-hip-devel rocm-runtime-devel
%build
%cmake -DGPU_TARGETS=gfx90z
`,
  "package.py": `from spack.package import *

class Solver(CMakePackage):
    depends_on("hip")

    def cmake_args(self):
        return [self.define("GPU_TARGETS", "gfx960")]
`,
  "solver.scm": `(define-module (lab solver) #:use-module (guix packages))
(define-public solver
  (package
    (name "solver")
    (build-system cmake-build-system)
    (arguments (list #:configure-flags #~(list "-DGPU_TARGETS=gfx1109")))))
`,
  "tools/closed.cmake": "set(GPU_TARGETS gfx1030:xnack+)\n",
};

describeWith("diagnostics in VS Code", editorNeeds, () => {
  it("shows one in each format, drops one after an edit, and checks the workspace", async () => {
    const editor = await openEditor(temporaryFolder(files));
    const problems = () => expect.poll(() => editor.problems());
    for (const [name, typo] of Object.entries(typos)) {
      await editor.openFile(name);
      await problems().toContainEqual(expect.stringContaining(`${typo} is not an AMD GPU target`));
    }
    await editor.screenshot("diagnostics");

    await editor.openFile("CMakeLists.txt");
    await editor.goTo(2, 35);
    await editor.press("Backspace", "Backspace");
    await editor.type("0a");
    await problems().not.toContainEqual(expect.stringContaining("gfx924"));

    await editor.command("ROCm: Check Workspace");
    await problems().toContainEqual(expect.stringContaining("closed.cmake"));
    await editor.screenshot("check-workspace");
  });
});
