import { describe, expect, it } from "vitest";
import { expectFindings, expectQuiet, findingsOf, projectOf } from "../../support/check";

const indented = (body) => body.replace(/^/gm, "    ");
const source = (body, bases = "CMakePackage, ROCmPackage", name = "Flow") =>
  `from spack.package import *\n\nclass ${name}(${bases}):\n${indented(body)}\n`;
const recipe = (...parts) => ({ "package.py": source(...parts) });
const method = (body, header = "cmake_args(self)") => `def ${header}:\n${indented(body)}`;
const building = (value) => method(`return [self.define("GPU_TARGETS", ${value})]`);
const targets = 'self.spec.variants["amdgpu_target"].value';
const typo = "error unknown-gfx-arch";

describe("targets are followed", () => {
  it.each([
    ["a list", building('["gfx90a", "«gfx924»"]')],
    ["a class attribute", `gpus = ("gfx90a", "«gfx924»")\n${building('";".join(self.gpus)')}`],
    ["%", method('return ["-DGPU_TARGETS=%s;%s" % ("gfx90a", "«gfx924»")]')],
    ["format", method('return ["-DGPU_TARGETS={gpu}".format(gpu="«gfx924»")]')],
    ["a comprehension", method('return [f"--offload-arch={g}" for g in "gfx90a «gfx924»".split()]')],
    ["a helper", `${method('return "«gfx924»"', "gpu(self)")}\n${building("self.gpu()")}`],
    ["the environment", method('env.set("PYTORCH_ROCM_ARCH", "«gfx924»")', "setup_build_environment(self, env)")],
    ["a command", method('make("GPU_TARGETS=«gfx924»")', "install(self, spec, prefix)")],
    ["hip_flags", method('return [self.define("CMAKE_CXX_FLAGS", self.hip_flags(["«gfx924»"]))]')],
    ["inherited arguments", method('args = super().cmake_args()\nargs.append("-DGPU_TARGETS=«gfx924»")\nreturn args')],
    ["a dependency's spec", 'depends_on("kokkos +rocm amdgpu_target=«gfx924»")'],
    [
      "a variant's table",
      `isa = {"a": "gfx90a", "b": "«gfx924»"}\nvariant("card", default="a", values=tuple(isa))\n` +
        building('self.isa[self.spec.variants["card"].value]'),
    ],
  ])("through %s", (_, body) => expectFindings(recipe(body), [typo]));

  it("into a builder", () => {
    const builder = `class CMakeBuilder(cmake.CMakeBuilder):\n${indented(building('"«gfx924»"'))}\n`;
    return expectFindings({ "package.py": source('version("1.0")') + builder }, [typo]);
  });

  it.each([
    'conflicts("amdgpu_target=«gfx924»")',
    'for t in ROCmPackage.amdgpu_targets:\n    x = t == "«gfx924»"',
    'variant("amdgpu_target", default="none", values=("«gfx924»", "none"))',
  ])("into %j", (body) => expectFindings(recipe(body), ["warning unknown-gfx-arch"]));

  it("with their features", () => expectFindings(recipe(building('"«gfx1030:xnack+»"')), ["error invalid-target-id"]));

  it.each([
    ["a pattern", method('filter_file("gfx924|/opt/rocm", "", "Makefile")', "patch(self)")],
    ["a comment or a patch", '# gfx924\npatch("fix-gfx924.patch")'],
    [
      "what is removed",
      method('gpus = ["gfx90a", "none"]\ngpus.remove("none")\nreturn ["--offload-arch=" + ",".join(gpus)]'),
    ],
    ["the chosen targets", building(targets)],
    ["one chosen target", method(`return ["-DGPU_TARGETS=%s" % ${targets}[0]]`)],
  ])("but not %s", (_, body) => expectQuiet(recipe(body)));

  it.each([`"{0}".format(${targets})`, `" ".join(${targets})`])("and %s is no list for CMake", (value) =>
    expectFindings(recipe(method(`return [self.define("«GPU_TARGETS»", ${value})]`)), ["warning gpu-list-separator"]),
  );
});

describe("versions", () => {
  const component = (body) =>
    recipe(`version("develop")\nversion("6.1.2")\nversion("5.2.3")\n${body}`, "CMakePackage", "Rocblas");
  const under = (spec, gpu) => method(`if self.spec.satisfies("${spec}"):\n    return ["-DGPU_TARGETS=${gpu}"]`);

  it.each(["@:6", "@5.2", "@=5.2.3", "@5.0:5.2,7:"])("%s takes in 5.2.3", (spec) =>
    expectFindings(component(under(spec, "«gfx942»")), ["error unsupported-gfx-arch"]),
  );
  it.each(["@6.1", "@5.3:", "@=5.2", "@develop", "@:5.1"])("%s leaves out 5.2.3", (spec) =>
    expectQuiet(component(under(spec, "gfx942")), { watch: ["unsupported-gfx-arch"] }),
  );
  it("honours @when", () => expectQuiet(component(`@when("@6:")\n${building('"gfx942"')}`)));
  it("honours a test of a dependency", () => expectQuiet(recipe(under("^hip@6:", "gfx942")), { rocm: "5.2.3" }));
  it("finds a pin of another major", () =>
    expectFindings(component('with when("@6.1"):\n    depends_on("hip@«5.7.1»")'), ["warning rocm-major-mismatch"]));
  it("finds a conflict with the chosen ROCm", () =>
    expectFindings(recipe('«conflicts("^hip@7:", when="+rocm")»'), ["warning rocm-major-mismatch"], { rocm: "7.2.0" }));
  it("finds a comparison of strings", () =>
    expectFindings(recipe(method('if «str(self.spec["hip"].version) < "6.2"»:\n    pass')), [
      "warning fragile-version-comparison",
    ]));
  it("finds major and minor compared separately", () =>
    expectFindings(recipe(method('v = self.spec["hip"].version\nif v[0] >= 6 and «v[1] >= 2»:\n    pass')), [
      "warning fragile-version-comparison",
    ]));
  it("honours default_args", () =>
    expectQuiet(component('with default_args(when="@5"):\n    depends_on("hip@5.2.3")')));
  it("takes releases from url_for_version", async () => {
    const url = method(
      'return f"https://example.org/rocm-{version.up_to(3)}.tar.gz"',
      "url_for_version(self, version)",
    );
    const { units } = await projectOf(recipe(`version("6.1.2")\n${url}`));
    expect(units[0].releases.map(({ version }) => version)).toEqual(["6.1.2"]);
  });
  it("takes releases from the URL", async () => {
    const { units } = await projectOf(recipe('url = "https://example.org/rocm-6.0.2.tar.gz"\nversion("6.1.2")'));
    expect(units[0].releases.map(({ version }) => version)).toEqual(["6.1.2"]);
  });
});

describe("dependencies", () => {
  const lookUp = (name) => method(`return [self.spec["${name}"].prefix]`);
  const forwarding = { watch: ["gpu-targets-not-forwarded"] };

  it("finds the HSA runtime missing", () =>
    expectFindings(recipe(lookUp("«hsa-rocr-dev»"), "CMakePackage"), ["warning missing-hsa-runtime"]));
  it("knows what ROCmPackage brings", () => expectQuiet(recipe(lookUp("hsa-rocr-dev"))));
  it("doubts under a base that it cannot read", () =>
    expectFindings(recipe(lookUp("«hsa-rocr-dev»"), "SiteBase"), ["information missing-hsa-runtime"]));
  it.each(["..base.package", "spack.pkg.builtin.base"])("follows a base from %s", (module) =>
    expectQuiet(
      {
        "packages/flow/package.py": `from ${module} import Base\n${source(lookUp("hsa-rocr-dev"), "Base")}`,
        "packages/base/package.py": source('depends_on("hsa-rocr-dev")', "Package", "Base"),
      },
      { watch: ["missing-hsa-runtime"] },
    ),
  );
  it.each(["^hip", "^kokkos+rocm"])("accepts a look-up under %s", (spec) =>
    expectQuiet(recipe(method(`if "${spec}" in self.spec:\n    return [self.spec["hip"].hipcc]`), "Package")),
  );
  it.each(['self.spec.dependencies("rocblas")', 'self.spec["blas"].name == "rocblas"'])("doubts under %s", (test) =>
    expectFindings(recipe(method(`if ${test}:\n    return [self.spec["«rocblas»"].prefix]`), "Package"), [
      "information missing-rocm-dependency",
    ]),
  );
  it("accepts a look-up in the spec of a dependent", () =>
    expectQuiet(
      recipe('def setup_dependent_package(self, module, spec):\n    module.blas = spec["rocblas"]', "Package"),
    ));
  it("sees targets that are not passed on", () =>
    expectFindings(recipe('«depends_on("rocblas")»'), ["information gpu-targets-not-forwarded"]));
  it("asks nothing of a library for CUDA", () => expectQuiet(recipe('depends_on("hipblas+cuda")'), forwarding));
  it("counts a loop over all targets once for each version", async () => {
    const loop = `for t in ROCmPackage.amdgpu_targets:
    for v in ["6.1.2", "6.2.4"]:
        depends_on(f"rocblas@{v} amdgpu_target={t}", when=f"@{v} amdgpu_target={t}")`;
    const { units } = await projectOf(recipe(loop));
    expect(units[0].dependencies.filter(({ name }) => name === "rocblas")).toHaveLength(2);
  });
});

describe("files as people save them", () => {
  const marked = source(`"""Débit 🚀"""\n${building('"«gfx924»"')}`);

  it.each([
    ["CRLF and a byte-order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["tabs", (text) => text.replaceAll("    ", "\t")],
  ])("%s", async (_, save) => {
    const findings = await findingsOf({ "package.py": save(marked.replace(/[«»]/g, "")) });
    expect(findings.map(({ code, span }) => [code, span.end - span.start])).toEqual([["unknown-gfx-arch", 6]]);
  });

  it.each(['depends_on("hip', "depends_on(", 'with when("+rocm:\n    pass', 'gpus = [\n    "gfx90a,\n]', "x ="])(
    "reads on after %j",
    (broken) => expectFindings(recipe(`${broken}\n${building('"«gfx924»"')}`), [typo]),
  );

  it.each([
    's = "x"\nwhile True:\n    s += s',
    method("return self.cmake_args()"),
    `x = ${"(".repeat(999)}1${")".repeat(999)}`,
  ])("ends at a limit (%#)", async (body) =>
    expect((await findingsOf(recipe(body))).map(({ code }) => code)).toEqual(["limit-exceeded"]),
  );
});
