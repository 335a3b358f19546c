// Fixes to recipes must leave them valid, and copy from a neighbour only what holds for the new entry too.
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { afterFix, expectFix, titlesFor } from "./support";

const missing = "missing-rocm-dependency";
const flag = "-DCMAKE_EXE_LINKER_FLAGS=-lrocblas";
const expectAdded = (files) => expectFix(files, missing, "Add a dependency");
const expectNotAdded = async (files) => expect((await titlesFor(files, missing)).join()).not.toContain("Add a");
const ignore = (indent = "") => `⟦→${indent}# rocm-lint: ignore unknown-gfx-arch\n⟧`;

describe("conda", () => {
  const recipe = (build, requirements) =>
    `package:\n  name: mill\n  version: 1.0\nbuild:\n${build}\nrequirements:\n${requirements}\n`;

  it.each([
    "  host: [⟦→rocblas, ⟧hip-devel, zlib]",
    "  build: [hip-devel]\n  host: [⟦→rocblas⟧]",
    '  build:\n    - hip-devel\n  host:  # libs⟦→\n    - rocblas⟧\n    - "zlib"',
    '  build:\n  - hip-devel\n  host:⟦→\n  - rocblas⟧\n  # libs\n  - "zlib"',
    "  host:⟦→\n    - rocblas⟧\n  build:\n    - hip-devel",
    "  host:\n    - hip-devel 7.0.0 h1234_0⟦→\n    - rocblas 7.0.0⟧",
    "  host:\n    - hip-devel=7.0.0=h1234_0⟦→\n    - rocblas=7.0.0⟧",
    "  host:\n    - hip-devel >=6.4, <7 *_0⟦→\n    - rocblas >=6.4, <7⟧",
  ])("adds a dependency to %j", (requirements) => {
    const text = recipe(`  script: cmake ${flag} .`, requirements);
    expect(parse(afterFix(text)).requirements.host).toContainEqual(expect.stringMatching(/^rocblas/));
    return expectAdded({ "meta.yaml": text });
  });

  it("makes the list of host requirements", () =>
    expectAdded({
      "meta.yaml": recipe(`  script: cmake ${flag} .`, "⟦→  host:\n    - rocblas\n⟧  build:\n    - hip-devel"),
    }));

  it.each([
    `${ignore("  ")}  script: >\n    cmake -DA=1\n    -DGPU_TARGETS=gfx1999\n    -DB=1 .`,
    `${ignore("  ")}  script: cmake -DA=1\n    -DGPU_TARGETS=gfx1999\n    -DB=1 .`,
    `${ignore("  ")}  script:\n    cmake -DA=1\n    -DGPU_TARGETS=gfx1999 .`,
    `${ignore("  ")}  script: |\n    cmake \\\n      -DGPU_TARGETS=gfx1999 .`,
    `  script:\n    - true\n${ignore("    ")}    - cmake\n      -DGPU_TARGETS=gfx1999 .`,
  ])("puts an ignore comment above the whole value in %j", (script) =>
    expectFix({ "meta.yaml": recipe(script, "  host:\n    - hip-devel") }, "unknown-gfx-arch", "here"),
  );
});

it.each([
  "%if 1\n  -DA=1 \\\n%endif\n  -DGPU_TARGETS=gfx1999 \\\n  -DB=2",
  "%if 0%{?fedora}\n  -DA=1 \\\n%else\n  -DGPU_TARGETS=gfx1999 \\\n%endif\n  -DB=2",
])("a spec gets an ignore comment above a command that goes on with %j", (rest) =>
  expectFix({ "mill.spec": `Name: mill\n%build\n${ignore()}cmake \\\n${rest}\n` }, "unknown-gfx-arch", "here"),
);

describe("EasyBuild", () => {
  const config = (text) => ({ "mill.eb": `name = 'mill'\ntoolchain = SYSTEM\n${text}\nconfigopts = '${flag}'\n` });

  it("gives a library its own version in the release of its neighbour", () =>
    expectAdded(
      config("dependencies = [('ROCm-LLVM', '19.0.0', '-ROCm-6.4.1')⟦→, ('rocBLAS', '4.4.0', '-ROCm-6.4.1')⟧]"),
    ));

  it.each([
    "dependencies = [('rocm-cmake', '0.14.0')]",
    "builddependencies = [('rocm-cmake', '0.14.0', '-ROCm-6.4.1')]\ndependencies = [('zlib', '1.3')]",
  ])("adds nothing beside %j", (text) => expectNotAdded(config(text)));
});

it.each([
  ["let rp = rocmPackages; in", "rp.clr⟦→ rp.rocblas⟧"],
  ["let inherit (rocmPackages) clr⟦→ rocblas⟧; in", "clr⟦→ rocblas⟧"],
  ["with rocmPackages;", "clr⟦→ rocblas⟧"],
])("Nix takes a package from where its neighbour comes: %s", (scope, inputs) =>
  expectAdded({
    "default.nix": `{ stdenv, rocmPackages }:\n${scope}
stdenv.mkDerivation {\n  pname = "mill";\n  buildInputs = [ ${inputs} ];\n  cmakeFlags = [ "${flag}" ];\n}\n`,
  }),
);

describe("the type of a dependency", () => {
  const spack = (body, bases = "CMakePackage, ROCmPackage") => ({
    "package.py": `from spack.package import *\n\nclass Mill(${bases}):\n    version("1.0")\n${body}\n`,
  });

  it("is not taken from a block of Spack's build tools", () =>
    expectAdded(
      spack(
        `    with default_args(type="build"):
        depends_on("rocm-cmake")

⟦→    depends_on("rocblas")\n\n⟧    def cmake_args(self):
        return [self.define("R", self.spec["rocblas"].prefix)]`,
        "CMakePackage",
      ),
    ));

  it.each(['"test"', '("build", "run")'])("stays %s where Spack passes targets on", (type) =>
    expectFix(
      spack(`    depends_on("kokkos+rocm", when="+rocm", type=${type})⟦→
    for gpu in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos amdgpu_target={gpu}", when=f"amdgpu_target={gpu} +rocm", type=${type})⟧`),
      "gpu-targets-not-forwarded",
      "Pass each",
    ),
  );

  it.each([
    'BDEPEND+=" dev-util/hip"\n⟦→DEPEND="sci-libs/rocBLAS"\n\n⟧',
    'TOOLS="dev-util/hip"\nBDEPEND="${TOOLS}"\n⟦→DEPEND="sci-libs/rocBLAS"\n\n⟧',
    'RDEPEND="dev-util/hip⟦→ sci-libs/rocBLAS⟧"\nDEPEND="${RDEPEND}"\n',
  ])("is that of a library in an ebuild with %j", (lists) =>
    expectAdded({
      "mill-1.ebuild": `EAPI=8\ninherit cmake\n${lists}src_configure() {\n\texport LDFLAGS=-lrocblas\n}\n`,
    }),
  );
});
