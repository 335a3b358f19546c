import { describe, expect, it } from "vitest";
import { specConcernsRocm } from "../../../server/src/formats/rpm/relevance";
import { expectFindings } from "../../support/check";
import { twins } from "../twins";

const hip = "BuildRequires: hipcc rocm-hip-devel rocm-runtime-devel\n";
const [mismatch, fragile] = ["rocm-major-mismatch", "fragile-version-comparison"];
const [hsa, opt] = ["missing-hsa-runtime", "opt-rocm-in-package"];

twins("mill.spec", (body) => `Name: mill\nVersion: 1.0\n${body}\n`, [
  ["Fedora's series", mismatch, "%global rocm_release 7.1\nBuildRequires: rocblas-devel = «6.4.3¦7.1.0»"],
  [
    "an error for a version",
    mismatch,
    '%global rocm_version «7.0.2¦6.4.3»\n%if v"%rocm_version" >= v"7"\n%{error:no}\n%endif',
  ],
  [
    "an error for other majors",
    mismatch,
    "%global rocm_major 7\n%global rocm_version %rocm_major.0.2\n%if %{rocm_major} == «6¦7»\n%else\n%{error:no}\n%endif",
  ],
  [
    "strings",
    fragile,
    '%global rocm_version 7.2.0\n%if «"%{rocm_version}" >= "6.4"¦v"%{rocm_version}" >= v"6.4"»\n%endif',
  ],
  ["parts", fragile, "%if «¦0%{?rocm_major} > 6 || (»0%{?rocm_major} >= 6 && 0%{?rocm_minor} >= 2«¦)»\n%endif"],
  ["a CMake package's number", "wrong-version-numbering", "BuildRequires: cmake(hsa-runtime64) >= «6.2¦1.14»"],
  [
    "a package without its headers",
    hsa,
    "%build\ngcc k.c -lhsa-runtime64«¦\n%package a\nBuildRequires: rocm-runtime-devel»\n%package b\nBuildRequires: rocm-runtime",
  ],
  ["the compiler's macro", hsa, "%build\n%{__cc} k.c -l«hsa-runtime64¦m»"],
  [
    "a package's directory",
    "missing-rocm-dependency",
    `${hip}%build\n%cmake -Drocblas_DIR=«%{_libdir}¦$PWD»/cmake/rocblas`,
  ],
  [
    "flags that %build exports itself",
    "host-flag-on-device",
    `${hip}%global optflags -O2 -fcf-protection«¦\n%undefine _auto_set_build_flags»\n%build\nmake CXX=hipcc`,
  ],
  ["a copied file", opt, `${hip}%install\ncp «/opt/rocm/lib¦%{_libdir}»/libamdhip64.so %{buildroot}/opt/rocm/lib`],
  [
    "targets in prose",
    "unknown-gfx-arch",
    "%description\nFor gfx999.\n%global gpus «gfx924¦gfx942»\n%install\n%cmake -DGPU_TARGETS=%gpus",
  ],
]);

it("takes /opt/rocm for a fallback where the script looks for it first", () =>
  expectFindings({ "mill.spec": `${hip}%build\nif [ -d /opt/rocm ]; then export ROCM_PATH=«/opt/rocm»; fi` }, [
    `hint ${opt}`,
  ]));

it("leaves the form of a project's own variable to the project", () =>
  expectFindings({ "mill.spec": `${hip}%build\n%cmake -DHCC_AMDGPU_TARGET="gfx90a;gfx942"` }, []));

describe("the quick test", () => {
  it.each([
    ["%description\nWorks with ROCm.\n%files\n/usr/bin/rocm-x\n%changelog\n- gfx90a", false],
    ["# BuildRequires: rocm-hip-devel", false],
    ["%build\n%cmake -DBACKENDS=AMDGPU -DRUNTIMES=amdgcn-amd-amdhsa", false],
    ["%build\nclang -fopenmp-targets=amdgcn-amd-amdhsa k.c", true],
    ["%build\n%cmake -DAMDGPU_TARGETS=$(amdgpu-arch)", true],
    ["# %global gpus gfx90a", true],
    ["%description\n%global gpus gfx90a", true],
    ["%files\n%Package tools\nRequires: rocminfo", true],
  ])("%j: %s", (text, concerns) => expect(specConcernsRocm(`Name: mill\n${text}\n`)).toBe(concerns));
});
