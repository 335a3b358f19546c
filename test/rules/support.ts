import { it } from "vitest";
import { expectFindings } from "../support/check";

/** A CMake project whose root holds `text` after project(). */
export const cmake = (text, more = {}) => ({ "CMakeLists.txt": `project(demo CXX)\n${text}\n`, ...more });

/** A spec on Fedora's HIP with more tags, and a build script. */
export const spec = (tags, script = "") => ({
  "demo.spec": `Name: demo\nBuildRequires: rocm-hip-devel rocm-runtime-devel\n${tags}\n%build\n${script}\n`,
});

/** A PKGBUILD on ROCm's SDK that goes on with `text`. */
export const pkgbuild = (text) => ({ PKGBUILD: `pkgname=demo\npkgver=1\nmakedepends=(rocm-hip-sdk cmake)\n${text}\n` });

/** A Spack package with the given class body. */
export const spack = (body, bases = "CMakePackage") => ({
  "demo/package.py": `from spack.package import *\n\nclass Demo(${bases}):\n${body.replace(/^/gm, "    ")}\n`,
});

/** Cases of one rule: `finds` takes the severity of each «marked» range; `allows` expects nothing of that code. */
export function casesOf(code) {
  return {
    finds: (name, files, severities, options) =>
      it(`finds ${name}`, () =>
        expectFindings(
          files,
          severities.split(" ").map((severity) => `${severity} ${code}`),
          options,
        )),
    allows: (name, files, options) =>
      it(`allows ${name}`, () => expectFindings(files, [], { ...options, watch: [code] })),
  };
}
