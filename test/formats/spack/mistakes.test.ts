import { describe } from "vitest";
import { sound, twins } from "../twins";

const indent = (text, by) => text.replace(/^/gm, " ".repeat(by));
const recipe = (bases) => (body) => `from spack.package import *\nclass Kiln(${bases}):\n${indent(body, 4)}\n`;
const method = (head, body) => `def ${head}:\n${indent(body, 4)}`;
const args = (body) => method("cmake_args(self)", body);
const environment = (body) => method("setup_build_environment(self, env)", body);
const install = (body) => method("install(self, spec, prefix)", body);
const chosen = 'self.spec.variants["amdgpu_target"].value';

// prettier-ignore
describe("a ROCmPackage", () => twins("package.py", recipe("CMakePackage, ROCmPackage"), [
  ["a class's own list", "unknown-gfx-arch", `amdgpu_targets = ("gfx90a", "«gfx9420¦gfx942»")`],
  ["a variant's default", "unknown-gfx-arch", `variant("gpu", default="«gfx90A¦gfx90a»", values=str)`],
  ["a dependency's target", "unknown-gfx-arch", `depends_on("rocblas amdgpu_target=gfx908,«gfx09a¦gfx90a»")`],
  ["a target in a condition", "unknown-gfx-arch", `conflicts("amdgpu_target=«gfx1130¦gfx1030»", when="@:2")`],
  ["a required target", "unknown-gfx-arch", `requires("amdgpu_target=gfx90a", "amdgpu_target=«gfx924¦gfx942»", policy="any_of")`],
  ["a table of targets", "unknown-gfx-arch", `cards = {"mi250": "gfx90a", "mi300": "«gfx924¦gfx942»"}`],
  ["a fallback", "unknown-gfx-arch", args(`gpus = ${chosen}\nif "none" in gpus:\n    gpus = ["«gfx9008¦gfx908»"]\nreturn [self.define("GPU_TARGETS", gpus)]`)],
  ["a property of make's arguments", "unknown-gfx-arch", `@property\n${method("build_targets(self)", `return ["HIPCC_FLAGS=--offload-arch=«gfx90¦gfx90a»"]`)}`],
  ["an attribute of make's arguments", "unknown-gfx-arch", `build_targets = ["GPU_TARGETS=«gfx924¦gfx942»"]`],
  ["a call of HIP's compiler", "unknown-gfx-arch", install(`Executable(spec["hip"].hipcc)("--offload-arch=«gfx924¦gfx942»", "kiln.cpp")`)],
  ["a call of the C++ compiler", "unknown-gfx-arch", install(`which(spack_cxx)("-x", "hip", "--offload-arch=«gfx924¦gfx942»", "kiln.cpp")`)],
  ["the targets of hip_flags", "unknown-gfx-arch", environment(`env.set("HIPFLAGS", self.hip_flags(["«gfx924¦gfx942»"]))`)],
  ["a flag written into a Makefile", "unknown-gfx-arch", method("edit(self, spec, prefix)", `FileFilter("Makefile").filter("^ARCH =.*", "ARCH = --offload-arch=«gfx924¦gfx942»")`)],
  ["a flag written to a file", "unknown-gfx-arch", method("edit(self, spec, prefix)", `with open("make.inc", "w") as out:\n    out.write("HIPFLAGS += --offload-arch=«gfx924¦gfx942»\\n")`)],
  ["an option of configure", "unknown-gfx-arch", method("configure_args(self)", `return ["--with-hip-arch=«gfx924¦gfx942»"]`)],
  ["a flag that is appended to what flag_handler gets", "unknown-gfx-arch", method("flag_handler(self, name, flags)", `flags.append("--offload-arch=«gfx924¦gfx942»")\nreturn self.build_system_flags(name, flags)`)],
  ["an argument added to those of the base", "unknown-gfx-arch", args(`more = super().cmake_args()\nmore += ["-DGPU_TARGETS=«gfx924¦gfx942»"]\nreturn more`)],
  ["arguments without their repeats", "unknown-gfx-arch", args(`more = ["-DGPU_TARGETS=«gfx924¦gfx942»"]\nreturn dedupe(more)`)],
  ["a feature without its colon", "invalid-target-id", args(`return [self.define("GPU_TARGETS", ["gfx908", "gfx90a«¦:»xnack+"])]`)],
  ["a feature that is lacking", "invalid-target-id", `depends_on("rocfft amdgpu_target=gfx1100«:xnack-¦»")`],
  ["a target that is too new", "unsupported-gfx-arch", `depends_on("hip@«5.4.3¦6.2.4»")\n${args(`return ["-DGPU_TARGETS=gfx942"]`)}`],
  ["a target without a guard", "unsupported-gfx-arch", args(`gpus = ["gfx90a"]\nif «True¦self.spec.satisfies("^hip@6.5:")»: gpus.append("gfx950")\nreturn [self.define("GPU_TARGETS", gpus)]`), "6.1.2"],

  ["a tuple in an f-string", "gpu-list-separator", args(`gpus = ${chosen}\nreturn [f"-DGPU_TARGETS={«gpus¦';'.join(gpus)»}"]`)],
  ["a tuple given to str", "gpu-list-separator", args(`return [self.define("AMDGPU_TARGETS", «str¦list»(${chosen}))]`)],
  ["a tuple in the environment", "gpu-list-separator", environment(`env.set("PYTORCH_ROCM_ARCH", «${chosen}¦";".join(${chosen})»)`)],
  ["a tuple in a compiler's flag", "gpu-list-separator", environment(`env.append_flags("CXXFLAGS", "--offload-arch={}".format(«${chosen}¦",".join(${chosen})»))`)],
  ["a tuple in a flag of a project's own variable", "gpu-list-separator", args(`return [self.define("KILN_DEVICE_OPTIONS", "--offload-arch={}".format(«${chosen}¦",".join(${chosen})»))]`)],
  ["a tuple in a project's own option", "gpu-list-separator", method("configure_args(self)", `return ["--with-gpu-arch={}".format(«${chosen}¦",".join(${chosen})»)]`)],
  ["a tuple in a project's own variable", "gpu-list-separator", args(`return ["-DKILN_HIP_ARCH={}".format(«${chosen}¦";".join(${chosen})»)]`)],
  ["a tuple given to %", "gpu-list-separator", args(`return ["-DGPU_TARGETS=%s" % «${chosen}¦";".join(${chosen})»]`)],
  ["spaces for CMake", "gpu-list-separator", args(`return [self.define("CMAKE_HIP_ARCHITECTURES", "« ¦;»".join(${chosen}))]`)],
  ["spaces between sorted targets", "gpu-list-separator", args(`return [self.define("GPU_TARGETS", "« ¦;»".join(sorted(x for x in ${chosen} if x != "none")))]`)],
  ["semicolons for Clang", "gpu-list-separator", args(`return [self.define("CMAKE_CXX_FLAGS", "--offload-arch=" + "«;¦,»".join(${chosen}))]`)],
  ["semicolons in a spec", "gpu-list-separator", `depends_on("rocblas amdgpu_target='gfx908«;¦,»gfx90a'")`],
  ["semicolons for a shell", "gpu-list-split", install(`gpus = ";".join(${chosen})\nos.system(f"cmake -DGPU_TARGETS=«{gpus}¦'{gpus}'» .")`)],
  ["semicolons for bash -c", "gpu-list-split", install(`which("bash")("-c", "cmake -DGPU_TARGETS=«gfx90a;gfx942¦'gfx90a;gfx942'» .")`)],
  ["a misspelt name", "misspelt-gpu-variable", args(`return [self.define_from_variant("«AMDGPU_TAGRETS¦AMDGPU_TARGETS»", "amdgpu_target")]`)],
  ["a name without its plural", "misspelt-gpu-variable", args(`return [self.define("CMAKE_HIP_ARCHITECTURE«¦S»", ${chosen})]`)],
  ["a dependency without the targets", "information gpu-targets-not-forwarded", `depends_on("magma+rocm", when="+rocm")«¦\nfor gpu in ROCmPackage.amdgpu_targets:\n    depends_on("magma amdgpu_target=%s" % gpu, when="+rocm amdgpu_target=%s" % gpu)»`],
  ["a loop that forwards to another dependency", "information gpu-targets-not-forwarded", `depends_on("raja +rocm", when="+rocm")«¦»\nfor gpu in ROCmPackage.amdgpu_targets:\n    with when(f"amdgpu_target={gpu}"):\n        depends_on(f"«umpire¦raja» +rocm amdgpu_target={gpu}")`],
  ["native", "gpu-targets-detected", args(`return [self.define("CMAKE_HIP_ARCHITECTURES", «"native"¦${chosen}»)]`)],
  ["a detecting program", "gpu-targets-detected", args(`found = «which("rocm_agent_enumerator")(output=str).split()¦${chosen}»\nreturn [self.define("GPU_TARGETS", found)]`)],
  ["a detecting program, by subprocess", "gpu-targets-detected", args(`found = «subprocess.check_output(["amdgpu-arch"]).decode().strip()¦"gfx90a"»\nreturn ["-DGPU_TARGETS=" + found]`)],
  ["the lines of a detecting program", "gpu-targets-detected", args(`found = «Executable(self.spec["llvm-amdgpu"].prefix.bin.join("amdgpu-arch"))(output=str).splitlines()[0]¦"gfx90a"»\nreturn [f"-DGPU_TARGETS={found}"]`)],

  ["pins of two majors", "rocm-major-mismatch", `depends_on("hip@6.2.4", when="+rocm")\ndepends_on("rocblas@«5.7.1¦6.2.4»", when="+rocm")`],
  ["bounds that exclude each other", "rocm-major-mismatch", `with when("+rocm"):\n    depends_on("hip@6:")\n    depends_on("rocsparse@«:5.7¦6.1:»")`],
  ["a conflict with the pinned release", "rocm-major-mismatch", `depends_on("hip@6.2.4", when="+rocm")\nconflicts("^hip@«6¦7»:", when="+rocm")`],
  ["an error for the selected release", "rocm-major-mismatch", args(`if self.spec.satisfies("^hip@«6¦7»:"):\n    raise InstallError("too new")\nreturn []`), "6.4.3"],
  ["the library of another major", "rocm-major-mismatch", `depends_on("hip@6.2.4")\n${args(`return [self.define("HIP_LIBRARY", self.spec["hip"].prefix.lib.join("libamdhip64.so.«5¦6»"))]`)}`],
  ["pins of two releases", "mixed-rocm-releases", `depends_on("hip@6.3.2 ^comgr@«6.2.4¦6.3.2»")`],
  ["strings compared", "fragile-version-comparison", args(`if «str(self.spec["hip"].version) >= "5.7"¦self.spec["hip"].version >= Version("5.7")»:\n    return ["-DGRAPHS=ON"]`)],
  ["parts compared", "fragile-version-comparison", args(`v = self.spec["hip"].version\nreturn [self.define("GRAPHS", «v[0] >= 5 and v[1] >= 3¦v >= Version("5.3")»)]`)],
  ["unpacked parts compared", "fragile-version-comparison", args(`major, minor = self.spec["hip"].version.up_to(2)\nreturn [self.define("GRAPHS", «major >= 5 and minor >= 3¦(major, minor) >= (5, 3)»)]`)],
  ["split parts compared", "fragile-version-comparison", args(`parts = str(self.spec["hip"].version).split(".")\nreturn [self.define("GRAPHS", «int(parts[0]) > 4 and int(parts[1]) > 2¦int(parts[0]) > 5»)]`)],

  ["a library that is looked up", "missing-rocm-dependency", `depends_on("rocblas", when="+rocm")\n${args(`return [self.define("MATH_ROOT", self.spec["«rocfft¦rocblas»"].prefix)]`)}`],
  ["a library that is linked", "missing-rocm-dependency", `depends_on("rocblas")\n${environment(`env.append_flags("LDFLAGS", "-l«rocrand¦rocblas»")`)}`],
  ["hipcc for the HIP language", "hipcc-as-hip-compiler", args(`return [self.define("CMAKE_HIP_COMPILER", «self.spec["hip"].hipcc¦self.spec["llvm-amdgpu"].prefix.bin.join("clang++")»)]`)],
  ["hipcc in HIPCXX", "hipcc-as-hip-compiler", environment(`env.set("HIPCXX", join_path(self.spec["hip"].prefix.bin, "«hipcc¦amdclang++»"))`)],
  ["HIP's flags for GCC", "device-code-with-gcc", args(`return ["-DCMAKE_CXX_COMPILER=«g++¦amdclang++»", "-DCMAKE_CXX_FLAGS=-x hip --offload-arch=gfx90a"]`)],
  ["a host's flag", "host-flag-on-device", args(`return [self.define("CMAKE_HIP_FLAGS", "«¦-Xarch_host »-fcf-protection")]`)],
  ["a host's flag for hipcc", "host-flag-on-device", environment(`env.set("CXX", self.spec["hip"].hipcc)\nenv.append_flags("CXXFLAGS", "«¦-Xarch_host »-fcf-protection=full")`)],
  ["relocatable code", "gpu-rdc-not-linked", install(`hipcc = which("hipcc")\nhipcc("-fgpu-rdc", "-c", "a.hip", "-o", "a.o")«¦»\nhipcc(«¦"-fgpu-rdc", "--hip-link", »"a.o", "-o", "kiln")`)],
  ["an old standard", "cxx-standard-too-old", `depends_on("rocprim@7.0.2")\n${args(`return [self.define("CMAKE_CXX_STANDARD", «14¦17»)]`)}`],
  ["an old standard by default", "cxx-standard-too-old", `variant("cxxstd", default="«14¦17»", values=(«"14", ¦»"17", "20"))\ndepends_on("hipcub")\n${args(`return [self.define_from_variant("CMAKE_CXX_STANDARD", "cxxstd")]`)}`, "7.0.2"],
  ["/opt/rocm", "opt-rocm-in-package", environment(`env.set("ROCM_PATH", «"/opt/rocm"¦self.spec["hip"].prefix»)`)],
  ["/opt/rocm in an option", "opt-rocm-in-package", method("configure_args(self)", `return ["--with-rocm=" + «"/opt/rocm"¦self.spec["hip"].prefix»]`)],
  ["a directory that is gone", "removed-rocm-path", args(`return [self.define("HIP_PATH", os.environ["ROCM_PATH"]« + "/hip"¦»)]`), "6.2.4"],
  ["a macro that is gone", "removed-rocm-macro", method("flag_handler(self, name, flags)", `flags.append("-D__HIP_PLATFORM_«HCC¦AMD»__")\nreturn (flags, None, None)`), "6.2.4"],
  ["a platform that is gone", "removed-rocm-option", environment(`env.set("HIP_PLATFORM", "«hcc¦amd»")`), "6.2.4"],
  ["a component that is gone", "removed-rocm-component", `depends_on("hsakmt-roct«¦@:6.2", when="^hip@:6.2»")`, "6.4.3"],
]));

const versions = (...all) => all.map((each) => `version("${each}")`).join("\n");

// prettier-ignore
describe("a package without ROCm's base class", () => twins("package.py", recipe("CMakePackage"), [
  ["the runtime looked up", "missing-hsa-runtime", `depends_on("llvm-amdgpu")\n${args(`return ["-DHSA_ROOT=" + self.spec["«hsa-rocr-dev¦llvm-amdgpu»"].prefix]`)}`],
  ["the runtime looked up in the package", "missing-hsa-runtime", `${environment(`env.set("HSA_PATH", self["hsa-rocr-dev"].prefix)«¦»`)}\n«¦depends_on("hsa-rocr-dev")»`],
  ["the runtime linked", "missing-hsa-runtime", `${method("configure_args(self)", `return ["LIBS=-lhsa-runtime64"]«¦»`)}\n«¦depends_on("hsa-rocr-dev")»`],
  ["the runtime under another variant", "missing-hsa-runtime", `variant("amd", default=False)\n${args(`if "+amd" in self.spec:\n    return [self.spec["hsa-rocr-dev"].prefix]«¦»`)}\ndepends_on("hsa-rocr-dev", when="«~¦+»amd")`],
  ["OpenMP offload", "missing-hsa-runtime", `${args(`return ["-DCMAKE_C_FLAGS=-fopenmp -fopenmp-targets=amdgcn-amd-amdhsa"]«¦»`)}\ndepends_on("llvm-amdgpu")«¦\ndepends_on("hsa-rocr-dev")»`],
  ["a loop without the newest version", "version-lockstep", `version("6.4.1")«¦»\n${versions("6.4.0", "6.3.3")}\nfor v in ("6.3.3", "6.4.0"«¦, "6.4.1"»):\n    with when("@" + v):\n        depends_on("hip@" + v)`],
  ["a loop that lacks a comma", "version-lockstep", `version("6.4.1")«¦»\n${versions("6.4.0", "6.3.3", "6.3.2")}\nfor v in ["6.3.2", "6.3.3", "6.4.0"«¦,» "6.4.1"]:\n    depends_on("hip@%s" % v, when="@%s" % v)`],
  ["a loop without the oldest version", "version-lockstep", `${versions("6.4.1", "6.4.0")}\nversion("6.3.3")«¦»\nfor v in [«¦"6.3.3", »"6.4.0", "6.4.1"]:\n    for name in ("hip", "comgr"):\n        depends_on(f"{name}@{v}", when=f"@{v}")`],
  ["a loop of one", "version-lockstep", `version("6.4.1")«¦»\n${versions("6.4.0")}\nfor v in ["6.4.0"«¦, "6.4.1"»]:\n    depends_on(f"hip@{v}", when=f"@{v}")`],
  ["a loop beside an open bound", "version-lockstep", `version("6.4.1")«¦»\n${versions("6.4.0", "6.3.3")}\ndepends_on("rocm-cmake@5.7:")\nfor v in ["6.3.3", "6.4.0"«¦, "6.4.1"»]:\n    depends_on(f"hip@{v}", when=f"@{v}")`],
  ["a pin on the release before", "mixed-rocm-releases", `url = "https://example.org/kiln/rocm-6.3.3.tar.gz"\n${versions("6.4.0", "6.3.3")}\ndepends_on("hip@6.3.3", when="@6.3.3")\ndepends_on("hip@«6.3.3¦6.4.0»", when="@6.4.0")`],
  ["two installs", "mixed-rocm-installs", args(`return ["-DROCM_PATH=/opt/rocm-6.2.4", "-DCMAKE_CXX_COMPILER=/opt/rocm-«6.1.2¦6.2.4»/llvm/bin/clang++"]`)],
]));

// prettier-ignore
describe("a sound recipe", () => sound("package.py", recipe("CMakePackage, ROCmPackage"), [
  ["one target given to %", `variant("amdgpu_target", default="gfx90a", values=("gfx90a", "gfx942"))\n${args(`return ["-DGPU_TARGETS=%s" % ${chosen}]`)}`],
  ["a tuple that is known to hold one target", args(`gpus = ${chosen}\nif len(gpus) > 1:\n    raise InstallError("one only")\nreturn ["-DGPU_TARGETS=%s" % gpus]`)],
  ["the first target", args(`return ["-DGPU_TARGETS={0}".format(${chosen}[0])]`)],
  ["unpacked targets", args(`return ["-DGPU_TARGETS={0}".format(*${chosen})]`)],
  ["a tuple in a message", args(`tty.info("GPU_TARGETS={0}".format(${chosen}))\nreturn []`)],
  ["a tuple written to a Python file", install(`with open("site.py", "w") as out:\n    out.write("gpus={0}".format(${chosen}))`)],
  ["a flag for each target, joined with spaces", args(`return [self.define("CMAKE_CXX_FLAGS", "--offload-arch=" + " --offload-arch=".join(${chosen}))]`)],
  ["a list of flags for each target", args(`return [self.define("CMAKE_HIP_FLAGS", " ".join(f"--offload-arch={x}" for x in ${chosen}))]`)],
  ["a replacement with a variable of make", install(`filter_file("gfx9..", "--offload-arch=$(GPU)", "Makefile")`)],
  ["a replacement with a group", install(`filter_file(r"(gfx9..)", r"--offload-arch=gfx90a\\1", "Makefile")`)],
  ["an error for a release without HIP 6 support, in an old version", `${versions("2.0", "1.0")}\n${args(`if self.spec.satisfies("@:1 ^hip@6:"):\n    raise InstallError("too new")\nreturn []`)}`, "6.4.3"],
  ["an error for an option that is off", `variant("old", default=False)\n${args(`if self.spec.satisfies("+old ^hip@6:"):\n    raise InstallError("too new")\nreturn []`)}`, "6.4.3"],
  ["a test that is skipped", method("test_kernels(self)", `if self.spec.satisfies("^hip@6:"):\n    raise SkipTest("not ported")`), "6.4.3"],
  ["a detecting program in a test", method("test_kernels(self)", `gpu = which("amdgpu-arch")(output=str).split()[0]\nwhich("hipcc")(f"--offload-arch={gpu}", "a.hip")`)],
  ["native in a test", method("test_kernels(self)", `which("hipcc")("--offload-arch=native", "a.hip")`)],
  ["/opt/rocm in a search for an outside install", method("determine_version(cls, lib)", `return Executable("/opt/rocm/bin/hipconfig")("--version", output=str)`)],
  ["/opt/rocm being replaced", install(`filter_file("/opt/rocm/hip", spec["hip"].prefix, "Makefile")`), "6.4.3"],
  ["a look-up under a test for the compiler's old name", environment(`if self.spec.satisfies("%rocmcc"):\n    env.set("LLVM", self.spec["llvm-amdgpu"].prefix)`)],
  ["a look-up of what a library brings", `depends_on("hipblas", when="+rocm")\n${args(`return [self.spec["rocblas"].prefix] if "+rocm" in self.spec else []`)}`],
  ["a pin for each version", `${versions("2.0", "1.0")}\ndepends_on("hip@5.7.1", when="@1.0")\ndepends_on("hip@6.2.4", when="@2.0")\ndepends_on("rocblas@6:", when="@2:")`],
  ["bounds under opposite variants", `variant("old", default=False)\ndepends_on("hip@:5", when="+old")\ndepends_on("rocblas@6:", when="~old")`, "6.4.3"],
  ["a dependency that follows HIP's version", `for v in ["5.7.1", "6.2.4"]:\n    depends_on(f"rocblas@{v}", when=f"^hip@{v}")`, "6.4.3"],
  ["a version's text tested for its start", args(`return ["-DSIX=ON"] if str(self.spec["hip"].version).startswith("6.") else []`)],
  ["parts compared soundly", args(`v = self.spec["hip"].version\nreturn [self.define("NEW", v[0] > 5 or (v[0] == 5 and v[1] >= 3))]`)],
  ["an old macro for old releases", args(`return ["-DCMAKE_CXX_FLAGS=-D__HIP_PLATFORM_HCC__"] if self.spec.satisfies("^hip@:5") else []`), "6.4.3"],
  ["a standard by the version", `depends_on("rocprim")\n${args(`return [self.define("CMAKE_CXX_STANDARD", 17 if self.spec.satisfies("^rocprim@7:") else 14)]`)}`, "7.2.0"],
  ["CUDA's numbers", `variant("cuda", default=False)\n${args(`return [self.define("HIP_PLATFORM", "nvidia"), self.define("CMAKE_HIP_ARCHITECTURES", "80")] if "+cuda" in self.spec else []`)}`],
  ["all and auto", args(`return [self.define("AMDGPU_TARGETS", "all" if "auto" in ${chosen} else ${chosen})]`)],
  ["virtual packages, edges and git versions in specs", `depends_on("hip@git.rocm-6.2.4=6.2.4 %[virtuals=c,cxx] llvm-amdgpu")\ndepends_on("builtin.rocblas@=6.2.4 ++tensile %c,cxx=llvm-amdgpu")\nconflicts("%[when=+rocm] cxx=gcc")`],
]));
