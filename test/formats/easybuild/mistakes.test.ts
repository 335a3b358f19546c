import { describe } from "vitest";
import { twins } from "../twins";

const easyconfig = (body) => `name = 'Kiln'\nversion = '2.1'\n${body}\n`;

// prettier-ignore
describe("an easyconfig", () => twins("Kiln-2.1.eb", easyconfig, [
  ["a joined list", "unknown-gfx-arch", `_gpus = ['gfx90a', '«gfx924¦gfx942»']\nconfigopts = '-DGPU_TARGETS="%s"' % ';'.join(_gpus)`],
  ["an export", "unknown-gfx-arch", `prebuildopts = 'export PYTORCH_ROCM_ARCH=«gfx924¦gfx942» && '`],
  ["a command of a binary package", "unknown-gfx-arch", `cmds_map = [('.*', 'hipcc --offload-arch=«gfx924¦gfx942» %(source)s')]`],
  ["a component's options", "unknown-gfx-arch", `components = [('core', '1', {'configopts': '-DGPU_TARGETS=«gfx924¦gfx942»'})]`],
  ["a feature without its colon", "invalid-target-id", `amdgcn_capabilities = ['gfx90a«¦:»xnack+']`],
  ["a target that is too new", "unsupported-gfx-arch", `dependencies = [('rocm', '5.4.3')]\nconfigopts = '-DGPU_TARGETS=«gfx942¦gfx90a»'`],
  ["the template with spaces", "gpu-list-separator", `configopts = '-DGPU_TARGETS="%(amdgcn_cc_«space¦semicolon»_sep)s"'`],
  ["the template without quotes", "gpu-list-split", `configopts = '-DGPU_TARGETS=«%(amdgcn_cc_semicolon_sep)s¦"%(amdgcn_cc_semicolon_sep)s"»'`],
  ["a list shown by %", "gpu-list-separator", `_gpus = ['gfx90a', 'gfx942']\nconfigopts = '-DGPU_TARGETS="%s"' % «_gpus¦';'.join(_gpus)»`],
  ["a misspelt name", "misspelt-gpu-variable", `configopts = '-D«GPU_TRAGETS¦GPU_TARGETS»=gfx90a'`],
  ["a detecting program", "gpu-targets-detected", `configopts = '-DGPU_TARGETS=«$(amdgpu-arch)¦gfx90a»'`],
  ["a dependency of another release", "mixed-rocm-releases", `versionsuffix = '-ROCm-6.4.1'\ndependencies = [('rocBLAS', '4.4.0', '-ROCm-«6.3.3¦6.4.1»')]`],
  ["components of two releases", "mixed-rocm-releases", `dependencies = [('HIP', '6.4.1'), ('ROCm', '«6.2.4¦6.4.1»')]`],
  ["hipcc for the HIP language", "hipcc-as-hip-compiler", `configopts = '-DCMAKE_HIP_COMPILER=$EBROOTHIP/bin/«hipcc¦amdclang++»'`],
  ["a directory that is gone", "removed-rocm-path", `dependencies = [('rocm', '6.2.4')]\nconfigopts = '-DHIP_PATH=$EBROOTROCM«/hip¦»'`],
  ["a macro that is gone", "removed-rocm-macro", `versionsuffix = '-ROCm-6.4.1'\ntoolchainopts = {'extra_cxxflags': '-D__HIP_PLATFORM_«HCC¦AMD»__'}`],
]));
