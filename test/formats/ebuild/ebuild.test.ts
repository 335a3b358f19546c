import { describe, expect, it } from "vitest";
import { expectFindings, findingsOf, projectOf } from "../../support/check";

const text = (head, configure = ":") => `EAPI=8\ninherit cmake rocm\n${head}\nsrc_configure() {\n\t${configure}\n}\n`;
const ebuild = (...parts) => ({ "sci-libs/solver/solver-1.2.ebuild": text(...parts) });
const library = (...parts) => ({ "sci-libs/rocSOLVER/rocSOLVER-6.3.2-r1.ebuild": text(...parts) });
const cmake = (argument) => `local mycmakeargs=( ${argument} ); cmake_src_configure`;
const hip = 'DEPEND="dev-util/hip:="';

describe("ebuild mistakes", () => {
  it.each([
    ["error unknown-gfx-arch", ebuild(hip, cmake("-DGPU_TARGETS=$(usex big «gfx924» gfx1100)"))],
    ["warning unknown-gfx-arch", ebuild('REQUIRED_USE="|| ( amdgpu_targets_gfx90a amdgpu_targets_«gfx924» )"')],
    ["warning unknown-gfx-arch", ebuild(hip, "use amdgpu_targets_«gfx1130» && append-flags -O1")],
    ["error invalid-target-id", ebuild(hip, "append-cxxflags --offload-arch=«gfx1030:xnack-»")],
    ["error unsupported-gfx-arch", library(hip, cmake("-DGPU_TARGETS=«gfx950»"))],
    ["error unsupported-gfx-arch", ebuild("ROCM_VERSION=6.1", cmake("-DGPU_TARGETS=«gfx950»"))],
    ["warning rocm-major-mismatch", library('DEPEND="dev-util/hip:0/«5.7»"')],
    ["warning rocm-major-mismatch", ebuild('ROCM_VERSION=6.4\nDEPEND="rocm? ( >=dev-util/hip-«7.0»:= )"')],
    ["warning missing-hsa-runtime", ebuild('DEPEND="${PYTHON_DEPS} dev-libs/boost"', "append-libs «-lhsa-runtime64»")],
    ["warning opt-rocm-in-package", ebuild(hip, cmake('-DROCM_PATH="${EPREFIX}«/opt/rocm»"'))],
    ["warning gpu-list-separator", ebuild(hip, cmake('«-DGPU_TARGETS»="${AMDGPU_TARGETS}"'))],
  ])("%s (%#)", (finding, files) => expectFindings(files, [finding]));

  it("reads a file however it was saved, and past an open bracket", async () => {
    const saved = `\uFEFF# é 🚀\n${text("PATCHES=( a.patch", cmake("-DGPU_TARGETS=gfx924"))}`.replaceAll("\n", "\r\n");
    expect((await findingsOf({ "a-1.ebuild": saved })).map(({ code }) => code)).toEqual(["unknown-gfx-arch"]);
  });
});

describe("correct ebuilds", () => {
  it.each([
    ebuild(hip, `rocm_use_hipcc; ${cmake("-DGPU_TARGETS=$(get_amdgpu_flags)")}`),
    ebuild(hip, "local gpus=$(get_amdgpu_flags); export HCC_AMDGPU_TARGET=${gpus//;/,}"),
    ebuild(
      hip,
      `IFS=';' read -ra gpus <<< "$(get_amdgpu_flags)"; export HCC_AMDGPU_TARGET=$(IFS=,; echo "\${gpus[*]}")`,
    ),
    ebuild('ROCM_VERSION=6.1\nDEPEND=">=dev-util/hip-6.3:= <dev-util/hip-7.3:="'),
    ebuild('DEPEND="|| ( =dev-util/hip-5.7* =dev-util/hip-6.1* ) !<dev-libs/rccl-5"'),
    ebuild("inherit mine", "append-libs -lhsa-runtime64"),
    ebuild('IUSE="amdgpu_targets_gfx90a_xnack_plus"'),
    library(hip, `if ver_test -ge 7.0; then ${cmake("-DGPU_TARGETS=gfx950")}; fi`),
  ])("%#", (files) => expectFindings(files, []));
});

it("reads atoms with their versions, slots and USE dependencies", async () => {
  const head = `SLOT="0/$(ver_cut 1-2)"
RDEPEND="sci-libs/rocBLAS:\${SLOT}[\${ROCM_USEDEP}] test? ( ~sci-libs/rocFFT-\${PV} )"
BDEPEND=">=dev-build/rocm-cmake-6.1-r2"`;
  const [{ dependencies }] = (await projectOf(library(head))).units;
  expect(dependencies.map(({ name, version, phase, targets }) => [name, version.text, phase, targets])).toEqual([
    ["dev-build/rocm-cmake", ">= 6.1", "build", undefined],
    ["sci-libs/rocBLAS", "= 6.3", "run", "forwarded"],
    ["sci-libs/rocFFT", "= 6.3.2", "run", "free"],
  ]);
});

describe("a release that is older than the catalog", () => {
  const chosen = { rocm: "6.4.3" };
  const hcc = cmake("-DHIP_PLATFORM=hcc");

  it.each([
    { "sci-libs/hipCUB/hipCUB-2.10.0.ebuild": text(hip, hcc) },
    { "sci-libs/hipCUB/hipCUB-2.10.0.ebuild": text(hip, cmake("-DHSA_PATH=/opt/rocm")) },
    { "dev-util/kit/kit-3.3.0.ebuild": text('RDEPEND="=dev-util/rocminfo-$(ver_cut 1-2)*"', hcc) },
    { "dev-util/kit/kit-2.6.0-r1.ebuild": text('RDEPEND="=dev-util/rocminfo-${PV}*"') },
  ])("is not judged by the chosen ROCm (%#)", (files) => expectFindings(files, [], chosen));

  it("is not taken from the version of another package", async () => {
    const findings = await findingsOf({ "dev-util/kit/kit-3.3.0.ebuild": text(hip, hcc) }, chosen);
    expect(findings.map(({ code }) => code)).toEqual(["removed-rocm-option"]);
  });
});

it("allows blanks between targets only for a component that splits at them", async () => {
  const blanks = text(hip, cmake('-DGPU_TARGETS="«gfx90a gfx908»"'));
  await expectFindings({ "dev-util/kit/kit-5.7.1.ebuild": blanks }, ["warning gpu-list-separator"]);
  await expectFindings({ "dev-util/rocprofiler/rocprofiler-5.7.1.ebuild": blanks.replace(/[«»]/g, "") }, []);
});
