import { describe, expect, it } from "vitest";
import { expectFindings, findingsOf } from "../../support/check";

const recipe = (build, head = "depends=(hip-runtime-amd)") =>
  `pkgname=solver\npkgver=1.2\n${head}\nbuild() {\n\t${build}\n}\n`;
const unknownGpu = "error unknown-gfx-arch";

describe("PKGBUILD mistakes", () => {
  it.each([
    [unknownGpu, recipe(`cmake -D GPU_TARGETS="$(IFS=';'; echo "\${_gpus[*]}")"`, "_gpus=(gfx90a «gfx924»)")],
    [unknownGpu, recipe(`local args=(-DGPU_TARGETS="$(_gpus)"); cmake "\${args[@]}"`, "_gpus() { echo '«gfx1130»'; }")],
    [unknownGpu, recipe("PYTORCH_ROCM_ARCH='gfx90a;«gfx9420»' python -m build")],
    ["error invalid-target-id", recipe("hipcc --offload-arch=«gfx1100:xnack+» a.hip")],
    ["error unsupported-gfx-arch", recipe("cmake -DGPU_TARGETS=«gfx950»", "_rocm_ver=6.2.4")],
    ["warning rocm-major-mismatch", recipe(":", "_rocm_version=6.4.1\ndepends=('rocblas>=«7.0»')")],
    ["warning missing-hsa-runtime", recipe("g++ a.cpp «-lhsa-runtime64»", "makedepends=(cmake)")],
    ["warning missing-rocm-dependency", recipe("$CXX a.cpp «-lrocfft»")],
    ["warning gpu-targets-detected", recipe('cmake -DGPU_TARGETS="«$(amdgpu-arch | head -1)»"')],
  ])("%s (%#)", (finding, text) => expectFindings({ PKGBUILD: text }, [finding]));

  it("allows blanks between targets only for a component that splits at them", async () => {
    const text = recipe('cmake -DGPU_TARGETS="«gfx90a gfx942»"');
    await expectFindings({ PKGBUILD: text }, ["warning gpu-list-separator"]);
    await expectFindings({ PKGBUILD: text.replace("solver", "rocprofiler").replace(/[«»]/g, "") }, []);
  });

  it("reports a list that the shell cuts", async () => {
    const findings = await findingsOf({ PKGBUILD: recipe("cmake -DGPU_TARGETS=gfx90a;gfx942") });
    expect(findings.map(({ code }) => code)).toEqual(["gpu-list-split"]);
  });

  it("reads a file however it was saved, and past an open quote", async () => {
    const text = `\uFEFF# é 🚀\npkgdesc="Half\n${recipe('cmake -DGPU_TARGETS="gfx924"')}`.replaceAll("\n", "\r\n");
    expect((await findingsOf({ PKGBUILD: text })).map(({ code }) => code)).toEqual(["unknown-gfx-arch"]);
  });

  it("ends endless recursion and values that double", async () => {
    const text = recipe("cmake -DGPU_TARGETS=gfx924; f() { f; }; f; a=x; while :; do a=$a$a; done");
    const codes = (await findingsOf({ PKGBUILD: text })).map(({ code }) => code);
    expect(codes).toEqual(["unknown-gfx-arch", "limit-exceeded"]);
  });
});

describe("correct PKGBUILDs", () => {
  it.each([
    recipe("export ROCM_PATH=/opt/rocm; /opt/rocm/bin/hipcc a.hip -lhsa-runtime64"),
    recipe("patch -p1 < drop-gfx999.patch; sed -i 's/gfx999//' CMakeLists.txt"),
    recipe("cat > notes <<END\ncmake -DGPU_TARGETS=gfx924\nEND"),
    recipe('cmake -DGPU_TARGETS="${GPUS:-gfx90a;gfx942}" -DAMDGPU_TARGETS="gfx$SUFFIX"'),
    recipe("g++ a.cpp -lrocblas", "makedepends=(python-pytorch-rocm)"),
    recipe("g++ a.cpp -lrocblas", 'makedepends=("${_more[@]}")'),
    recipe("g++ a.cpp -lrocblas", "source ../common.sh"),
    recipe("g++ a.cpp -lrocblas", "makedepends_x86_64=(rocm-hip-sdk)"),
    recipe("cmake -DGPU_TARGETS=gfx942", 'source=(solver.tar.gz "https://example.org/rocm-5.2.0.tar.gz")'),
    recipe("# rocm-lint: ignore unknown-gfx-arch\n\tcmake \\\n-DGPU_TARGETS=gfx924"),
  ])("%#", (text) => expectFindings({ PKGBUILD: text }, []));
});
