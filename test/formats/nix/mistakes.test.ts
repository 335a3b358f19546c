import { describe } from "vitest";
import { sound, twins } from "../twins";

const file = (body) =>
  `{ lib, stdenv, pkgs, rocmPackages, rocmPackages_5, rocmPackages_6 }:\n${body.replaceAll("#{", "${")}\n`;
const kiln = (body, inputs = "clr") =>
  `stdenv.mkDerivation {\npname = "kiln";\n${body}\nbuildInputs = with rocmPackages; [ ${inputs} ];\n}`;
const flags = (words, inputs) => kiln(`cmakeFlags = [ ${words} ];`, inputs);

// prettier-ignore
describe("a derivation", () => twins("default.nix", file, [
  ["a joined list", "unknown-gfx-arch", flags(`(lib.cmakeFeature "GPU_TARGETS" (builtins.concatStringsSep ";" [ "gfx90a" "«gfx924¦gfx942»" ]))`)],
  ["a list made by toList", "unknown-gfx-arch", flags(`"-DGPU_TARGETS=#{lib.concatStringsSep ";" (lib.toList "«gfx924¦gfx942»")}"`)],
  ["an override", "unknown-gfx-arch", `pkgs.llama-cpp.override { rocmGpuTargets = [ "«gfx1130¦gfx1030»" ]; }`],
  ["an overridden scope", "unknown-gfx-arch", `rocmPackages.overrideScope (final: prev: { clr = prev.clr.override { localGpuTargets = [ "«gfx1130¦gfx1030»" ]; }; })`],
  ["a wrapper's variable", "unknown-gfx-arch", kiln(`preBuild = "export HCC_AMDGPU_TARGET=«gfx924¦gfx942»";`)],
  ["a builder's flags", "unknown-gfx-arch", `pkgs.python3Packages.buildPythonPackage { pname = "kiln"; env.CMAKE_ARGS = toString [ "-DGPU_TARGETS=«gfx924¦gfx942»" ]; }`],
  ["a replacement", "unknown-gfx-arch", kiln(`postPatch = ''substituteInPlace Makefile --replace-fail "--offload-arch=gfx900" "--offload-arch=«gfx924¦gfx942»"'';`)],
  ["a feature without a sign", "invalid-target-id", flags(`"-DGPU_TARGETS=gfx90a:xnack«¦-»"`)],
  ["toString of a list", "gpu-list-separator", flags(`"-DGPU_TARGETS=#{«toString¦lib.concatStringsSep ";"» rocmPackages.clr.gpuTargets}"`)],
  ["semicolons in a phase", "gpu-list-split", kiln(`configurePhase = ''cmake -DGPU_TARGETS=#{«lib.id¦lib.escapeShellArg» (lib.concatStringsSep ";" rocmPackages.clr.gpuTargets)} .'';`)],
  ["a misspelt name", "misspelt-gpu-variable", flags(`(lib.cmakeFeature "«CMAKE_HIP_ARCHITECTURE¦CMAKE_HIP_ARCHITECTURES»" "gfx90a")`)],
  ["a detecting program", "gpu-targets-detected", kiln(`preConfigure = ''cmakeFlagsArray+=("-DGPU_TARGETS=«$(#{rocmPackages.rocminfo}/bin/rocm_agent_enumerator)¦gfx90a»")'';`)],
  ["two package sets", "rocm-major-mismatch", kiln("", "rocmPackages_6.clr rocmPackages_«5¦6».rocblas")],
  ["an assertion", "rocm-major-mismatch", `assert lib.versionOlder rocmPackages.clr.version "«6¦7».0";\n${kiln("")}`, "6.4.3"],
  ["an assertion with a message", "rocm-major-mismatch", `assert lib.assertMsg (lib.versionAtLeast rocmPackages.clr.version "«7¦6».0") "too old";\n${kiln("")}`, "6.4.3"],
  ["strings compared", "fragile-version-comparison", kiln(`cmakeFlags = lib.optional («rocmPackages.clr.version >= "6.0"¦lib.versionAtLeast rocmPackages.clr.version "6.0"») "-DGRAPHS=ON";`)],
  ["the runtime linked", "missing-hsa-runtime", kiln(`NIX_LDFLAGS = "-lhsa-runtime64";«¦»`, "rocm-cmake «¦rocm-runtime»")],
  ["a library linked", "missing-rocm-dependency", kiln(`makeFlags = [ "LIBS=-l«rocfft¦rocblas»" ];`, "clr rocblas")],
  ["a library beside a stand-in", "missing-rocm-dependency", kiln(`buildPhase = "cc -shared stub.c -o libhipsparselt.so «-lrocfft¦»";`)],
  ["hipcc for the HIP language", "hipcc-as-hip-compiler", flags(`"-DCMAKE_HIP_COMPILER=#{lib.getExe' rocmPackages.clr "«hipcc¦amdclang++»"}"`)],
  ["a host's flag", "host-flag-on-device", kiln(`env.HIPFLAGS = "«¦-Xarch_host »-fcf-protection";`)],
  ["an old standard", "cxx-standard-too-old", flags(`"-DCMAKE_CXX_STANDARD=«14¦17»"`, "clr rocprim"), "7.0.2"],
  ["/opt/rocm", "opt-rocm-in-package", kiln(`ROCM_PATH = «"/opt/rocm"¦rocmPackages.clr»;`)],
  ["a macro that is gone", "removed-rocm-macro", kiln(`env.NIX_CFLAGS_COMPILE = "-D__HIP_PLATFORM_«HCC¦AMD»__";`), "6.2.4"],
  ["a component that is gone", "removed-rocm-component", kiln("", "clr «rocm-thunk¦»"), "6.4.3"],
]));

// prettier-ignore
describe("a sound derivation", () => sound("default.nix", file, [
  ["an assertion that holds", `assert lib.versionAtLeast rocmPackages.clr.version "6.0";\n${kiln("")}`, "6.4.3"],
  ["an assertion about an option that is off", `{ old ? false }: assert old -> lib.versionOlder rocmPackages.clr.version "6.0";\n${kiln("")}`, "6.4.3"],
  ["a package set for each option", `{ old ? false }: stdenv.mkDerivation { pname = "kiln"; buildInputs = with (if old then rocmPackages_5 else rocmPackages_6); [ clr rocblas ]; }`],
  ["a flag for each target", kiln(`env.HIPFLAGS = "--offload-arch=" + lib.concatStringsSep " --offload-arch=" rocmPackages.clr.gpuTargets;`)],
  ["a release older than the catalog", kiln(`src = pkgs.fetchFromGitHub { rev = "roc-3.1.0"; };`, "rocm-thunk"), "6.4.3"],
  ["a stand-in for a library", kiln(`buildPhase = "$CC -shared stub.c -o libhipsparselt.so; cc -shared stub.c -o $out/lib/libhipsparselt.so.0; cc a.c -L. -lhipsparselt";`)],
  ["a stand-in for the runtime", kiln(`buildPhase = "cc -shared stub.c -o $out/lib/libhsa-runtime64.so.1";`, "rocm-cmake")],
  ["targets being taken out", kiln(`postPatch = ''substituteInPlace Makefile --replace-fail "--offload-arch=gfx999" ""'';`)],
]));
