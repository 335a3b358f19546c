import { describe, expect, it } from "vitest";
import { findingsOf, projectOf } from "../support/check";
import { allSnippets, expand } from "./support";

const indented = (text, depth) => text.replace(/^/gm, "\t".repeat(depth));

const cmake = (text) => ({ "CMakeLists.txt": text });
const languageProject = () => expand("cmake", "rocm-project");
const spec = (preamble, build) => ({
  "app.spec": `Name: app\nVersion: 1.0\n${preamble}\n%description\nAn app.\n%build\n${build}\n`,
});
const hipBuild = () => expand("rpmspec", "rocm-cmake");
const hipRequirements = () => expand("rpmspec", "rocm-buildrequires");
const recipe = (body) => ({
  "package.py": `from spack.package import *\nclass App(CMakePackage, ROCmPackage):\n\tversion("6.4.3")\n${indented(body, 1)}\n`,
});
const guixModule = (text) => ({
  "app.scm": `(define-module (app) #:use-module (guix packages) #:use-module (gnu packages rocm))\n${text}\n`,
});

/** For each snippet, a file in the place where it belongs. */
const surroundings = {
  cmake: {
    "rocm-project": cmake,
    "rocm-project-package": cmake,
    "rocm-targets": (text) => cmake(`${text}\n${languageProject()}`),
    "rocm-targets-package": (text) => cmake(`${text}\n${expand("cmake", "rocm-project-package")}`),
    "rocm-hsa": (text) => cmake(languageProject() + text),
    "rocm-version-guard": (text) => cmake(languageProject() + text),
    "rocm-test": (text) => cmake(languageProject() + text),
  },
  rpmspec: {
    "rocm-spec": (text) => ({ "app.spec": text }),
    "rocm-buildrequires": (text) => spec(text, hipBuild()),
    "rocm-bcond": (text) => spec(text, `%if %{with rocm}\n${hipBuild()}\n%endif`),
    "rocm-host-flags": (text) => spec(`${text}\n${hipRequirements()}`, hipBuild()),
    "rocm-targets": (text) => spec(`${text}\n${hipRequirements()}`, "%cmake -DGPU_TARGETS=%{gpu_list}"),
    "rocm-cmake": (text) => spec(hipRequirements(), text),
  },
  python: {
    "rocm-spack-package": (text) => ({ "package.py": text }),
    "rocm-spack-targets": (text) => recipe(`def cmake_args(self):\n${indented(`args = []\n${text}\nreturn args`, 1)}`),
    "rocm-spack-forward": recipe,
    "rocm-spack-lockstep": recipe,
  },
  scheme: {
    "rocm-guix-package": guixModule,
    "rocm-guix-flags": (text) =>
      guixModule(`(define-public app (package (name "app") (version "1.0") (build-system cmake-build-system)
        (arguments (list ${text})) (inputs (list rocm-hip-runtime rocm-toolchain))))`),
    "rocm-guix-variant": (text) => guixModule(`(define app (package (name "app") (version "1.0")))\n${text}`),
  },
};

const checked = allSnippets.filter(({ language }) => language !== "cpp");

describe.each(checked)("the $language snippet $prefix", ({ language, prefix }) => {
  const text = expand(language, prefix);
  const files = (inserted) => surroundings[language][prefix](inserted);

  it.each([undefined, "6.4.3", "7.2.0"])("has no finding of any severity with ROCm %s", async (rocm) => {
    expect((await findingsOf(files(text), { rocm })).map(({ message }) => message)).toEqual([]);
  });

  it("is read to its end", async () => {
    const { units, notices } = await projectOf(files(text));
    expect([units.length > 0, notices]).toEqual([true, []]);
  });

  if (text.includes("gfx90a")) {
    it("puts its targets where they are built", async () => {
      const findings = await findingsOf(files(text.replace("gfx90a", "gfx90z")));
      expect(findings).toContainEqual(expect.objectContaining({ code: "unknown-gfx-arch", severity: "error" }));
    });
  }
});
