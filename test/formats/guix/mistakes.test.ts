import { describe } from "vitest";
import { sound, twins } from "../twins";

const module = (body) =>
  `(define-module (lab kiln)\n  #:use-module (guix packages)\n  #:use-module (gnu packages rocm))\n${body}\n`;
const pack = (name, fields, version = "1.0") =>
  `(define-public ${name}\n  (package (name "${name}") (version "${version}")\n${fields}))`;
const kiln = (args, inputs = "rocm-hip-runtime rocr-runtime") =>
  pack("kiln", `(arguments (list ${args}))\n(inputs (list ${inputs}))`);
const flags = (words, inputs) => kiln(`#:configure-flags #~(list ${words})`, inputs);
const phase = (body, inputs) =>
  kiln(
    `#:phases #~(modify-phases %standard-phases\n(add-before 'configure 'prepare (lambda* (#:key inputs #:allow-other-keys)\n${body})))`,
    inputs,
  );

// prettier-ignore
describe("a Guix package", () => twins("kiln.scm", module, [
  ["a joined list", "unknown-gfx-arch", `(define %gpus '("gfx90a" "«gfx924¦gfx942»"))\n${flags(`(string-append "-DGPU_TARGETS=" #$(string-join %gpus ";"))`)}`],
  ["a list of symbols", "unknown-gfx-arch", `(define %gpus '(gfx90a «gfx924¦gfx942»))\n${flags(`(string-append "-DGPU_TARGETS=" #$(string-join (map symbol->string %gpus) ";"))`)}`],
  ["a flag for each, by cut", "unknown-gfx-arch", phase(`(apply invoke "hipcc" "a.hip" (map (cut string-append "--offload-arch=" <>) '("«gfx1130¦gfx1030»")))`)],
  ["a list in format", "unknown-gfx-arch", flags(`(format #f "-DAMDGPU_TARGETS=~{~a~^;~}" '("gfx908" "«gfx90A¦gfx90a»"))`)],
  ["old-style arguments", "unknown-gfx-arch", pack("kiln", "(arguments `(#:make-flags (list ,(string-append \"HIPFLAGS=--offload-arch=\" \"«gfx924¦gfx942»\"))))")],
  ["a keyword's default", "unknown-gfx-arch", `(define* (make-kiln #:key (gpus "«gfx924¦gfx942»"))\n(package (name "kiln") (arguments (list #:configure-flags #~(list (string-append "-DGPU_TARGETS=" #$gpus))))))`],
  ["a flag added to a parent's", "unknown-gfx-arch", `(define-public kiln (package (inherit oven) (arguments (substitute-keyword-arguments (package-arguments oven)\n((#:configure-flags old #~'()) #~(cons* "-DGPU_TARGETS=«gfx924¦gfx942»" #$old))))))`],
  ["a replacement", "unknown-gfx-arch", phase(`(substitute* "Makefile" (("--offload-arch=gfx9.*") "--offload-arch=«gfx924¦gfx942»"))`)],
  ["putenv", "unknown-gfx-arch", phase(`(putenv "PYTORCH_ROCM_ARCH=«gfx924¦gfx942»")`)],
  ["match-let", "unknown-gfx-arch", flags(`(match-let (((gpu . _) '("«gfx924¦gfx942»"))) (string-append "-DGPU_TARGETS=" gpu))`)],
  ["a phase that is defined apart", "unknown-gfx-arch", `(define choose #~(lambda _ (setenv "HCC_AMDGPU_TARGET" "«gfx924¦gfx942»")))\n${kiln("#:phases #~(modify-phases %standard-phases (add-after 'unpack 'choose #$choose))")}`],
  ["a feature that is lacking", "invalid-target-id", flags(`"-DGPU_TARGETS=gfx90a:xnack+;gfx1030«:sramecc+¦»"`)],
  ["a target that is too new", "unsupported-gfx-arch", `(define %rocm-version "5.4.3")\n${flags(`"-DGPU_TARGETS=«gfx1200¦gfx1100»"`)}`],
  ["string-join's own separator", "gpu-list-separator", flags(`(string-append "-DGPU_TARGETS=" (string-join '("gfx90a" "gfx942")«¦ ";"»))`)],
  ["a list shown by format", "gpu-list-separator", flags(`(format #f "-DGPU_TARGETS=«~a¦~{~a~^;~}»" '("gfx90a" "gfx942"))`)],
  ["the chosen targets for Clang", "gpu-list-separator", phase(`(invoke "hipcc" "a.hip" (string-append "--offload-arch=" «#$(current-amd-gpu-targets-string)¦#$(string-join (current-amd-gpu-targets) ",")»))`)],
  ["semicolons for system", "gpu-list-split", phase(`(system "cmake -DGPU_TARGETS=«gfx90a;gfx942¦'gfx90a;gfx942'» .")`)],
  ["semicolons for sh -c", "gpu-list-split", phase(`(invoke "sh" "-c" "cmake -DGPU_TARGETS=«gfx90a;gfx942¦'gfx90a;gfx942'» .")`)],
  ["a misspelt name", "misspelt-gpu-variable", flags(`"-D«AMDGPU_TARGTES¦AMDGPU_TARGETS»=gfx90a"`)],
  ["native", "gpu-targets-detected", flags(`"-DCMAKE_HIP_FLAGS=--offload-arch=«native¦gfx90a»"`)],
  ["a detecting program", "gpu-targets-detected", phase(`(setenv "GPU_TARGETS" «(read-line (open-input-pipe "rocm_agent_enumerator"))¦"gfx90a"»)`)],

  ["inputs of two majors", "rocm-major-mismatch", `${pack("rocr-runtime", "", "«5.7.1¦6.2.2»")}\n${pack("hipamd", "", "6.2.2")}\n${kiln("", "hipamd rocr-runtime")}`],
  ["inputs named for two majors", "rocm-major-mismatch", kiln("", "hipamd-6.2 rocblas-«5.7¦6.2»")],
  ["inputs named for two releases", "mixed-rocm-releases", kiln("", "hipamd-6.2 rocblas-«6.1¦6.2»")],
  ["specifications of two releases", "mixed-rocm-releases", pack("kiln", `(inputs (map specification->package '("hipamd@6.2.2" "rocblas@«6.1.2¦6.2.2»")))`)],
  ["a procedure's inputs of two releases", "mixed-rocm-releases", `(define (make-runtime version) (package (name "rocr-runtime") (version version)))\n(define (make-hip version runtime) (package (name "hipamd") (version version) (inputs (list runtime))))\n(define-public hip (make-hip "6.2.2" (make-runtime "«6.1.2¦6.2.2»")))`],
  ["the library of another major", "rocm-major-mismatch", `(define %rocm-version "6.2.2")\n${flags(`(string-append "-DHIP_LIBRARY=" #$rocm-hip-runtime "/lib/libamdhip64.so.«5¦6»")`)}`],
  ["a library that is searched for", "rocm-major-mismatch", `(define %rocm-version "6.2.2")\n${phase(`(substitute* "load.c" (("libamdhip64.so") (search-input-file inputs "lib/libamdhip64.so.«5¦6»")))`)}`],
  ["two installs", "mixed-rocm-installs", flags(`"-DROCM_PATH=/opt/rocm-6.2.4" "-DHIP_PATH=/opt/rocm-«6.1.2¦6.2.4»"`, "")],
  ["strings compared", "fragile-version-comparison", flags(`#$@(if («string>=?¦version>=?» (package-version rocm-hip-runtime) "6.0") '("-DGRAPHS=ON") '())`)],
  ["an imported version compared as a string", "fragile-version-comparison", flags(`#$@(if («string<?¦version>?» %rocm-version "6.1") '("-DOLD=ON") '())`)],
  ["a known version compared as a string", "fragile-version-comparison", `(define %rocm-version "6.2.2")\n${flags(`#$@(if («string>?¦version>?» %rocm-version "5.7") '("-DGRAPHS=ON") '())`)}`],

  ["the runtime looked up", "missing-hsa-runtime", flags(`(string-append "-DHSA_ROOT=" #$(this-package-input "rocr-runtime"))«¦»`, "rocm-cmake «¦rocr-runtime»")],
  ["the runtime linked", "missing-hsa-runtime", kiln(`#:make-flags #~'("LDLIBS=-lhsa-runtime64")«¦»`, "llvm-for-rocm «¦rocr-runtime»")],
  ["the runtime searched for", "missing-hsa-runtime", phase(`(setenv "HSA_LIB" (search-input-file inputs "lib/libhsa-runtime64.so"))«¦»`, "rocm-cmake «¦rocr-runtime»")],
  ["the runtime deleted", "missing-hsa-runtime", `${flags(`(string-append "-DHSA_ROOT=" #$(this-package-input "rocr-runtime"))«¦»`, "rocr-runtime numactl")}\n(define-public small (package (inherit kiln) (inputs (modify-inputs (package-inputs kiln) (delete "«rocr-runtime¦numactl»")))))`],
  ["OpenMP offload", "missing-hsa-runtime", flags(`"-DCMAKE_C_FLAGS=-fopenmp --offload-arch=gfx90a"«¦»`, "llvm-for-rocm «¦rocr-runtime»")],
  ["a library looked up", "missing-rocm-dependency", phase(`(setenv "FFT" (assoc-ref inputs "«rocfft¦rocblas»"))`, "rocblas")],
  ["hipcc for the HIP language", "hipcc-as-hip-compiler", flags(`(string-append "-DCMAKE_HIP_COMPILER=" #$(file-append rocm-hipcc "/bin/«hipcc¦clang++»"))`)],
  ["HIP's flags for GCC", "device-code-with-gcc", flags(`"-DCMAKE_CXX_COMPILER=«g++¦hipcc»" "-DCMAKE_CXX_FLAGS=--offload-arch=gfx90a"`)],
  ["HIP's flags for Guix's own compiler", "device-code-with-gcc", kiln(`#:make-flags #~(list (string-append "CXX=" «#$(cxx-for-target)¦"hipcc"») "CXXFLAGS=--offload-arch=gfx90a")`)],
  ["a host's flag", "host-flag-on-device", phase(`(setenv "HIPFLAGS" "-O2 «¦-Xarch_host »-fcf-protection=full")`)],
  ["relocatable code", "gpu-rdc-not-linked", phase(`(invoke "hipcc" "-fgpu-rdc" "-c" "a.hip" "-o" "a.o")«¦»\n(invoke "hipcc" «¦"-fgpu-rdc" »"a.o" "-o" "kiln")`)],
  ["an old standard", "cxx-standard-too-old", flags(`"-DCMAKE_CXX_STANDARD=«14¦17»"`, "rocthrust"), "7.0.2"],
  ["/opt/rocm", "opt-rocm-in-package", phase(`(setenv "ROCM_PATH" «"/opt/rocm"¦#$rocm-hip-runtime»)`)],
  ["a directory that is gone", "removed-rocm-path", phase(`(setenv "HIP_PATH" (string-append (getenv "ROCM_PATH") "«/hip¦»"))`), "6.2.4"],
  ["a directory that is gone from a package", "removed-rocm-path", flags(`(string-append "-DHSA_HEADERS=" #$rocr-runtime "«/hsa¦»/include")`), "6.2.4"],
  ["a directory that is gone from an input", "removed-rocm-path", phase(`(setenv "HIP_PATH" (string-append (assoc-ref inputs "rocm-hip-runtime") "«/hip¦»"))`), "6.2.4"],
  ["an error for the selected release", "rocm-major-mismatch", phase(`(when #$(version>=? (package-version rocm-hip-runtime) "«6¦7».0") (error "too new"))`), "6.4.3"],
  ["a macro that is gone", "removed-rocm-macro", flags(`"-DCMAKE_CXX_FLAGS=-D__HIP_PLATFORM_«HCC¦AMD»__"`), "6.2.4"],
  ["a platform that is gone", "removed-rocm-option", flags(`"-DHIP_PLATFORM=«hcc¦amd»"`), "6.2.4"],
  ["a component that is gone", "removed-rocm-component", `(define %rocm-version "6.4.2")\n${kiln("", "rocr-runtime «roct-thunk-interface¦»")}`],
]));

// prettier-ignore
describe("a sound Guix package", () => sound("kiln.scm", module, [
  ["inputs of one release", kiln("", "hipamd-6.2 rocblas-6.2 rocm-cmake-6.2 llvm-18 python-3.10")],
  ["a package for each release", `(define (make-kiln hip blas) (package (name "kiln") (version (package-version hip)) (inputs (list hip blas))))\n(define-public kiln-5.7 (make-kiln hipamd-5.7 rocblas-5.7))\n(define-public kiln-6.2 (make-kiln hipamd-6.2 rocblas-6.2))`, "7.2.0"],
  ["a target under a test of the version", flags(`#$(if (version>=? (package-version rocm-hip-runtime) "6.4") "-DGPU_TARGETS=gfx1201" "-DGPU_TARGETS=gfx1100")`), "5.7.1"],
  ["a replaced input", `${kiln("", "hipamd-5.7 rocblas-5.7")}\n(define-public new (package (inherit kiln) (inputs (modify-inputs (package-inputs kiln) (replace "hipamd" hipamd-6.2) (replace "rocblas" rocblas-6.2)))))`],
  ["a pattern with an old path and a wrong target", phase(`(substitute* "Makefile" (("/opt/rocm/hip|gfx9999") #$rocm-hip-runtime))`), "6.4.3"],
  ["a file that the toolchain brings", phase(`(setenv "HSA" (search-input-file inputs "lib/libhsa-runtime64.so"))`, "rocm-toolchain")],
  ["GCC for code without kernels", kiln(`#:make-flags #~(list (string-append "CXX=" #$(cxx-for-target)) "HIPFLAGS=--offload-arch=gfx90a")`)],
  ["a list in a message", phase(`(format #t "GPU_TARGETS=~a~%" '("gfx90a" "gfx942"))`)],
  ["a search path that is extended", phase(`(setenv "ROCM_PATH" #$rocm-hip-runtime) (setenv "HIP_CLANG_PATH" (string-append (getenv "ROCM_PATH") "/bin"))`), "6.4.3"],
  ["a parameter as the input", `(define (make-kiln runtime) (package (name "kiln") (inputs (list runtime)) (arguments (list #:make-flags #~'("LIBS=-lhsa-runtime64")))))`],
]));
