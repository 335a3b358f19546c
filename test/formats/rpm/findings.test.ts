import { describe, expect, it } from "vitest";
import { Workspace } from "../../../server/src/workspace/workspace";
import { expectFindings, expectQuiet, findingsOf, memoryDisk, projectOf, root } from "../../support/check";
import { spec } from "./support";

const hip = "BuildRequires: hipcc rocm-hip-devel rocm-runtime-devel";
const rocm6 = "%global rocm_release 6.1\n%global rocm_version %{rocm_release}.2";
const typo = ["error unknown-gfx-arch"];
const mismatch = ["warning rocm-major-mismatch"];

describe("targets", () => {
  it.each([
    ["an argument", "", '%cmake -DGPU_TARGETS="gfx90a;«gfx924»"'],
    ["a global", '%global gpus "gfx90a;«gfx924»"', "%cmake -DGPU_TARGETS=%{gpus}"],
    ["a lazy macro", "%define gpus %{first}\n%define first «gfx924»", "%cmake -DGPU_TARGETS=%gpus"],
    ["a macro defined late", "%global args \\\\\\\n -DGPU_TARGETS=%{gpus}\n%global gpus «gfx924»", "%cmake %args"],
    ["a parameter", "%define for_gpu() %cmake -DGPU_TARGETS=%1", "%for_gpu «gfx924»"],
    ["a default", "%{!?gpus: %global gpus «gfx924»}", "%cmake -DGPU_TARGETS=%{gpus}"],
    [
      "a continued command",
      "%bcond_with big",
      "%cmake \\\n%if %{with big}\n -DGPU_TARGETS=«gfx924» \\\n%endif\n -DA=1",
    ],
    ["a shell loop", "%global gpus gfx90a «gfx924»", "for gpu in %{gpus}; do\n%cmake -DGPU_TARGETS=$gpu\ndone"],
    ["echo and tr", "%global gpus %(echo gfx90a «gfx924» | tr ' ' ';')", '%cmake -DGPU_TARGETS="%{gpus}"'],
    ["the distribution's flags", "%global optflags %{optflags} --offload-arch=«gfx924»", "%configure"],
    ["make", "", "%make_build HCC_AMDGPU_TARGET=«gfx924»"],
    ["an unknown build macro", "", "%cmake_kf6 -DGPU_TARGETS=«gfx924»"],
    ["a declarative build", "BuildSystem: cmake\nBuildOption(conf): -DGPU_TARGETS=«gfx924»", ""],
  ])("finds a typo through %s", (_, preamble, build) => expectFindings(spec(`${hip}\n${preamble}`, build), typo));

  it("warns of a typo in a list that nothing here builds", () =>
    expectFindings(spec("%global gpus gfx90a gfx942 «gfx1O30»"), ["warning unknown-gfx-arch"]));

  it.each([
    ["ready-made flags", 'cmake -DOFFLOAD="--offload-arch=gfx90a --offload-arch=«gfx924»"'],
    ["a line for a makefile", 'echo "GPUS = gfx90a «gfx924»" >> make.inc'],
    ["sed's replacement", "sed -i 's@gfx1O1@gfx90a;«gfx924»@' CMakeLists.txt"],
  ])("warns of a typo in %s", (_, build) => expectFindings(spec(hip, build), ["warning unknown-gfx-arch"]));

  it("finds a feature that the processor lacks", () =>
    expectFindings(spec(hip, "%cmake -DGPU_TARGETS=«gfx1030:xnack+»"), ["error invalid-target-id"]));

  it("judges by the spec's own ROCm, not by the chosen one", async () => {
    const files = spec(`${rocm6}\n${hip}`, "%cmake -DGPU_TARGETS=«gfx950»");
    await expectFindings(files, ["error unsupported-gfx-arch"], { rocm: "7.2.0" });
  });

  it("finds semicolons that a macro brings to the shell unquoted", async () => {
    const findings = await findingsOf(spec(`${hip}\n%global gpus gfx90a;gfx942`, "%cmake -DGPU_TARGETS=%{gpus}"));
    expect(findings.map(({ code }) => code)).toEqual(["gpu-list-split"]);
  });

  it.each([
    [
      "Fedora's list",
      "",
      "%cmake -DGPU_TARGETS=%{rocm_gpu_list_default} -DCMAKE_CXX_COMPILER=%rocmllvm_bindir/amdclang++",
    ],
    [
      "module names",
      "%global modules gfx9 gfx10 gfx11 gfx90a",
      "for gpu in %{modules}; do module load rocm/$gpu; done",
    ],
    ["a dead branch", "", "%if 0\n%cmake -DGPU_TARGETS=gfx924\n%endif"],
    ["comments", "# gfx90a gfx924\n%dnl %global gpus gfx90a gfx924", "# cmake -DGPU_TARGETS=gfx924"],
    ["patterns and files", "Source1: gfx924", "sed -i 's/gfx924;gfx90a//' a\n%files\n/usr/lib/gfx924"],
    ["prose", "", "%description devel\ncmake -DGPU_TARGETS=gfx924\n%changelog\n- hipcc --offload-arch=gfx924"],
    ["a name in parts", "%define gpus gfx90a gfx9%{minor} gfx90a:%{feature}", ""],
    ["Lua", '%global gpus %{lua: print("gfx924")}', "%cmake -DGPU_TARGETS=%{gpus}"],
    [
      "two lists under one test",
      "%if 0%{?fedora} > 41\n%global aa gfx90a\n%else\n%global aa gfx942\n%endif",
      '%if 0%{?fedora} <= 41\n%cmake -DGPU_TARGETS="%{aa};gfx90a:xnack+"\n%endif',
    ],
  ])("is quiet on %s", (_, preamble, build) => expectQuiet(spec(`${hip}\n${preamble}`, build)));
});

describe("versions", () => {
  it.each([
    "BuildRequires: cmake, rocm-hip-devel >= «7.0» gcc",
    "requires(post): rocm-runtime%{?_isa} = 1:«5.7.1»-2",
    "BuildRequires: (rocm-hip-devel >= 5.0 with rocm-hip-devel < «6»)",
    "BuildRequires: cmake(hip) >= «7.0»",
    "Requires: «libamdhip64.so.5»()(64bit)",
    "BuildRequires: rocblas«7.2»-devel",
    "%package devel\nRequires: rocm-hip-devel >= «7»",
  ])("finds the contradiction in %j", (line) => expectFindings(spec(`${rocm6}\n${line}`), mismatch));

  it.each([
    "BuildRequires: rocm-hip-devel >= %{rocm_version}",
    "BuildRequires: (rocm-hip-devel >= 7.0 or rocm-hip-devel < 6.2)",
    "Requires: (other if rocm-hip >= 7.0)",
    "BuildRequires: cmake(rocblas) >= 4.1 rocm-comgr-devel >= 17",
    "Conflicts: rocm-hip < 6\nObsoletes: rocm-hip < 5\nProvides: rocm-hip = 5.0",
    "%package -n rocm-smi\n%package tools\nRequires: rocm-smi = 1.0",
  ])("is quiet on %j", (line) => expectQuiet(spec(`${rocm6}\n${line}`)));

  it.each([
    ["a lazy variable", "%define rocm_version %{series}.2\n%define series 6.1", "6.1.2"],
    ["the source's tag", "Source: https://example.org/archive/rocm-6.2.4.tar.gz", "6.2.4"],
    ["a component's own version", "Name: rocblas\nVersion: 6.3.1", "6.3.1"],
    ["a bundled source", "Source1: https://example.org/archive/rocm-6.2.4.tar.gz", undefined],
  ])("takes the release from %s", async (_, preamble, version) => {
    const { units } = await projectOf(spec(preamble));
    expect(units[0].releases[0]?.version).toBe(version);
  });
});

describe("the HSA runtime", () => {
  const link = "gcc main.c «-lhsa-runtime64»";

  it.each(["BuildRequires: gcc python%{python3_pkgversion}-devel %{py3_dist a}", "Requires: rocm-runtime"])(
    "is missing with %j",
    (line) => expectFindings(spec(line, link), ["warning missing-hsa-runtime"]),
  );

  it.each([
    "%include %{SOURCE1}",
    "%{load:macros.extra}",
    "BuildRequires: %{runtime_package}",
    "%vendor_requirements",
    "%generate_buildrequires\n./list",
  ])("may come from %j", (line) => expectFindings(spec(line, link), ["information missing-hsa-runtime"]));

  it.each([
    "BUILDREQUIRES: rocm-runtime-devel",
    "BuildRequires: cmake(hsa-runtime64)",
    "BuildRequires: hsa-rocr-devel",
    "%{?fedora:BuildRequires: rocm-runtime-devel}",
    "%package tools\nBuildRequires: rocm-runtime-devel",
  ])("comes from %j", (line) => expectQuiet(spec(line, "gcc a.c -lhsa-runtime64"), { watch: ["missing-hsa-runtime"] }));
});

describe("paths and flags", () => {
  const build = "%cmake -DCMAKE_CXX_COMPILER=/opt/rocm/bin/hipcc";
  const problems = async (files) =>
    (await findingsOf(files)).filter(({ severity }) => /error|warning/.test(severity)).map(({ code }) => code);

  it("takes /opt/rocm for a mistake only with the distribution's packages", async () => {
    expect(await problems(spec(hip, build))).toHaveLength(1);
    expect(await problems(spec("BuildRequires: rocm-hip-sdk7.0.2", build))).toEqual([]);
  });

  it("passes build_cxxflags on, unless the script has set CXXFLAGS", async () => {
    const preamble = `${rocm6}\n${hip}\n%global build_cxxflags -O2 -fcf-protection`;
    expect(await problems(spec(preamble, "%cmake -DCMAKE_CXX_COMPILER=hipcc"))).toHaveLength(1);
    expect(await problems(spec(preamble, "export CXXFLAGS=-O2\n%cmake -DCMAKE_CXX_COMPILER=hipcc"))).toEqual([]);
  });

  it("sees that %(...) asks the build machine", async () => {
    const files = spec(`${hip}\n%global gpu %(rocm_agent_enumerator | tail -1)`, "%cmake -DGPU_TARGETS=%{gpu}");
    expect(await problems(files)).toHaveLength(1);
  });
});

describe("files as people leave them", () => {
  const plain = spec(`${hip}\n%global\tflags\t-DA=é😀 \\\\\\\n\t-DGPU_TARGETS=gfx924`, "%cmake %{flags}")["demo.spec"];

  it.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a byte-order mark", (text) => `\uFEFF${text}`],
    ["no final newline", (text) => text.trimEnd()],
  ])("finds the same with %s", async (_, saved) => {
    const findings = await findingsOf({ "demo.spec": saved(plain) });
    expect(findings.map(({ span }) => plain.slice(span.start, span.end))).toEqual(["gfx924"]);
  });

  it.each([
    "Release: %{dist",
    "%global aa %(echo",
    "%if 0",
    "%if",
    "%endif\n%else",
    "%global",
    "Requires: (a or",
    "%[",
  ])("reads on after %j", (line) => expectFindings(spec(`${hip}\n${line}`, "%cmake -DGPU_TARGETS=«gfx924»"), typo));

  it("honours an ignore comment above a command with conditionals in it", () =>
    expectQuiet(
      spec(hip, "# rocm-lint: ignore unknown-gfx-arch\n%cmake \\\n%if 1\n -DA=1 \\\n%endif\n -DGPU_TARGETS=gfx924"),
    ));

  it.each([
    ["ROCm only in its changelog", "Name: a\n%define aa %aa\n%aa\n%changelog\n- Drop ROCm"],
    ["a script of PyInstaller", "a = Analysis(['rocm.py'])\nprint('%[' * 9)"],
  ])("passes over %s", async (_, text) => {
    expect(await new Workspace(memoryDisk({ "a.spec": text })).projectOf(`${root}a.spec`)).toBeUndefined();
  });

  it("has no fault on any prefix of a spec", async () => {
    const whole = spec(
      `${rocm6}\n%bcond aa %[1 ? 1 : 0]\n%define ff(a:) %{-a*}\n%if %{with aa}\nRequires: (a >= 1 or b)\n%endif`,
      '%cmake -DA="%{ff -a b}" %(echo c)',
    )["demo.spec"];
    for (let end = 0; end <= whole.length; end++) {
      expect((await projectOf({ "demo.spec": whole.slice(0, end) })).notices).toEqual([]);
    }
  });
});

describe("limits", () => {
  it.each([
    ["recursion", "%define aa %aa%aa\n%aa"],
    ["doubling", `%global aa xx\n${"%global aa %aa%aa\n".repeat(60)}`],
    [
      "calls that double",
      `%define m0 %nil\n${Array.from({ length: 40 }, (_, n) => `%define m${n + 1} %m${n}%m${n}\n`).join("")}%m40`,
    ],
    ["nested conditionals", "%if 1\n".repeat(5000)],
    ["nested brackets", `%if ${"(".repeat(5000)}`],
  ])("stops at %s", async (_, preamble) => {
    expect((await findingsOf(spec(`${hip}\n${preamble}`))).map(({ code }) => code)).toEqual(["limit-exceeded"]);
  });

  it.each([
    ["unclosed brackets", "%{a\n".repeat(50_000)],
    ["a deep stack of definitions", "%if %(test)\n%define aa 1\n%endif\n".repeat(100) + "%undefine aa\n".repeat(20)],
  ])("gets past %s", (_, preamble) =>
    expectFindings(spec(`${hip}\n${preamble}`, "cmake -DGPU_TARGETS=«gfx924»"), typo),
  );

  it("follows a list through hundreds of independent branches", () => {
    const branches = Array.from({ length: 200 }, (_, n) => `%if %{with o${n}}\n%global gpus %{gpus};gfx942\n%endif`);
    const preamble = `${hip}\n%global gpus «gfx924»\n${branches.join("\n")}`;
    return expectFindings(spec(preamble, '%cmake -DGPU_TARGETS="%{gpus}"'), typo);
  });
});
