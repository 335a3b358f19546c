import { it } from "vitest";
import { expectFindings, expectQuiet } from "../../support/check";

const config = (body) => ({ "flow.eb": `name = 'flow'\nversion = '1.2.3'\n${body}\n` });
const typo = ["error unknown-gfx-arch"];

it.each([
  "local_gpus = ['gfx90a', '«gfx924»']\nconfigopts = '-DGPU_TARGETS=\"%s\"' % ';'.join(local_gpus)",
  "configopts = '-DA=1 '\nconfigopts += '-D CMAKE_HIP_ARCHITECTURES=«gfx924»'",
  "configopts = ['-DA=1', '-DGPU_TARGETS=«gfx924»']",
  "prebuildopts = 'export PYTORCH_ROCM_ARCH=«gfx924» && '",
  "install_cmds = ['hipcc --offload-arch=«gfx924» a.hip']",
  "amdgcn_capabilities = ['«gfx924»']",
  "toolchainopts = {'extra_cxxflags': '--offload-arch=«gfx924»'}",
  "components = [('part', '1.0', {'configopts': '-DGPU_TARGETS=«gfx924»'})]",
  "configure_opts = '-DGPU_TARGETS=«gfx924»'",
  "pre_build_opts = 'export PYTORCH_ROCM_ARCH=«gfx924» && '",
  "toolchain_opts = {'extra_cxxflags': '--offload-arch=«gfx924»'}",
  "components = [('part', '1.0', {'build_opts': 'GPU_TARGETS=«gfx924»'})]",
  "description = 'half typed\nconfigopts = '-DGPU_TARGETS=«gfx924»'",
])("finds the typo in %j", (body) => expectFindings(config(body), typo));

it.each([
  "description = 'Use hipcc --offload-arch=gfx924'",
  "preconfigopts = 'module load craype-accel-amd-gfx924 && '",
  "configopts = '-DGPU_TARGETS=\"%(amdgcn_cc_semicolon_sep)s\" -DP=%(installdir)s'",
  "buildopts = 'LIBS=-lhsa-runtime64'",
  "versionsuffix = '-ROCm-6.4.1'\ndependencies = [('rocBLAS', '4.4.0', '%(versionsuffix)s')]",
  "dependencies = [('rocm', EXTERNAL_MODULE)]\nconfigopts = '-DGPU_TARGETS=gfx950'",
])("is quiet on %j", (body) => expectQuiet(config(body)));

it("reads parameters and templates under their other names", () =>
  expectFindings(
    config(`version_prefix = '5.2.3'
deps = [('rocm/%(version_prefix)s', EXTERNAL_MODULE)]
configure_opts = '-DGPU_TARGETS=«gfx942»'`),
    ["error unsupported-gfx-arch"],
  ));

it("judges targets by the ROCm module", () =>
  expectFindings(config("dependencies = [('rocm/5.2.3', EXTERNAL_MODULE)]\nconfigopts = '-DGPU_TARGETS=«gfx942»'"), [
    "error unsupported-gfx-arch",
  ]));

it("finds a module that contradicts the suffix", () =>
  expectFindings(config("versionsuffix = '-rocm-6.2.2'\ndependencies = [('rocm', '«5.6.1»')]"), [
    "warning rocm-major-mismatch",
  ]));

it("finds targets joined with the wrong separator", () =>
  expectFindings(config("configopts = '«-DGPU_TARGETS»=\"%(amdgcn_cc_space_sep)s\"'"), ["warning gpu-list-separator"]));

it("finds an invalid target ID", () =>
  expectFindings(config("configopts = '-DGPU_TARGETS=«gfx1030:xnack+»'"), ["error invalid-target-id"]));
