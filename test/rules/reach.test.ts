// Which targets and builds a flag or a setting reaches.
import { describe } from "vitest";
import { casesOf, cmake, spack, spec } from "./support";

const presets = (...configurePresets) => JSON.stringify({ version: 4, configurePresets });
const device = "find_package(hip REQUIRED)\nadd_executable(a a.cpp)\ntarget_link_libraries(a PRIVATE hip::device)";

/** A project whose `text` needs an option, with a preset that turns that off. */
const withoutHip = (text, preset, more) =>
  cmake(`option(WITH_HIP "" ON)\nif(WITH_HIP)\n${text}\nendif()`, {
    "CMakePresets.json": presets({
      name: "cpu",
      ...preset,
      cacheVariables: { WITH_HIP: "OFF", ...preset.cacheVariables },
    }),
    ...more,
  });

describe("cxx-standard-too-old", () => {
  const { finds, allows } = casesOf("cxx-standard-too-old");
  const rocm = { rocm: "7.1.0" };
  const user = "find_package(rocprim REQUIRED)\nadd_executable(a a.cpp)\ntarget_link_libraries(a roc::rocprim)";
  const old = "set(CMAKE_CXX_STANDARD 11)\nadd_library(old old.cpp)";
  finds("a standard before the target", cmake(`set(CMAKE_CXX_STANDARD «14»)\n${user}`), "warning", rocm);
  finds("a cached one", cmake(`set(CMAKE_CXX_STANDARD «14» CACHE STRING "")\n${user}`), "warning", rocm);
  allows("a standard for later targets", cmake(`${user}\n${old}`), rocm);
  allows("a function's own", cmake(`function(legacy)\n${old}\nendfunction()\nlegacy()\n${user}`), rocm);
  allows("one after the subdirectory", cmake(`add_subdirectory(gpu)\n${old}`, { "gpu/CMakeLists.txt": user }), rocm);
  allows(
    "that of a C program",
    cmake(
      `set(CMAKE_CXX_STANDARD 14)\nadd_executable(c c.c)\nset(CMAKE_CXX_STANDARD 17)\n${user}\ntarget_link_libraries(c a)`,
    ),
    rocm,
  );
  finds(
    "HIP's beside a newer one for C++",
    spec("BuildRequires: rocprim-devel", "cmake -DCMAKE_CXX_STANDARD=17 -DCMAKE_HIP_STANDARD=«14»"),
    "warning",
    rocm,
  );
  allows("that of another build", cmake(`${user}\nExternalProject_Add(x CMAKE_ARGS -DCMAKE_CXX_STANDARD=14)`), rocm);
  allows("that of a command", cmake(`${user}\nadd_custom_target(x COMMAND g++ -std=c++11 x.cpp)`), rocm);

  finds(
    "a standard that a later one does not undo",
    cmake(`set(CMAKE_CXX_STANDARD «14»)\n${user}\nset(CMAKE_CXX_STANDARD 17)`),
    "warning",
    rocm,
  );
  allows("that of a preset without HIP", withoutHip(user, { cacheVariables: { CMAKE_CXX_STANDARD: "14" } }), rocm);
  allows(
    "that of a second build",
    spec("BuildRequires: rocprim-devel", "cmake -B gpu -DCMAKE_CXX_STANDARD=17\ncmake -B cpu -DCMAKE_CXX_STANDARD=14"),
    rocm,
  );

  const compiling = (flags) => spec("BuildRequires: rocprim-devel", `hipcc ${flags} a.hip`);
  allows("a flag that a later one overrides", compiling("-std=c++14 -std=c++17"), rocm);
  finds("the last flag", compiling("-std=c++17 -std=c++«14»"), "warning", rocm);

  const recipe = (constraint, standard = "14") =>
    spack(
      `variant("cxxstd", default="${standard}", values=("14", "17"))
depends_on("rocprim", when="+rocm")
${constraint}
def cmake_args(self):
    return [self.define_from_variant("CMAKE_CXX_STANDARD", "cxxstd")]`,
      "CMakePackage, ROCmPackage",
    );
  allows("what a conflict excludes", recipe('conflicts("cxxstd=14", when="+rocm")'), rocm);
  allows("what a requirement excludes", recipe('requires("cxxstd=17", when="+rocm")'), rocm);
  allows("what a conflict excludes for this ROCm", recipe('conflicts("cxxstd=14", when="^hip@7:")'), rocm);
  const conditional = recipe("")["demo/package.py"].replace('("14"', '(conditional("14", when="~rocm")');
  allows("a value for builds without ROCm", { "demo/package.py": conditional }, rocm);
  const unrelated = recipe('conflicts("cxxstd=14", when="+cuda")')["demo/package.py"].replace('("14"', '("«14»"');
  finds("what a conflict leaves open", { "demo/package.py": unrelated }, "warning", rocm);
});

describe("host-flag-on-device", () => {
  const { finds, allows } = casesOf("host-flag-on-device");
  const hip = (text) => cmake(`enable_language(HIP)\nadd_executable(a a.hip)\nadd_executable(b b.hip)\n${text}`);
  const options = (text) => `target_compile_options(a PRIVATE ${text})`;
  allows("a command's flag", cmake(`${device}\nadd_custom_target(x COMMAND g++ -fcf-protection x.cpp)`));
  allows("another build's", cmake(`${device}\nExternalProject_Add(x CMAKE_ARGS -DCMAKE_CXX_FLAGS=-fcf-protection)`));
  const hipcc = (source, flag) => cmake(`set(CMAKE_CXX_COMPILER hipcc)\nadd_library(a ${source})\n${options(flag)}`);
  allows("a flag for C sources", hipcc("a.c", "-fcf-protection"));
  finds("a flag for C++ that hipcc compiles", hipcc("a.cpp", "«-fcf-protection»"), "warning");
  allows(
    "the flags of a preset for GCC",
    cmake(`option(WITH_HIP "" OFF)\nif(WITH_HIP)\n${device}\nendif()`, {
      "CMakePresets.json": presets(
        { name: "cpu", cacheVariables: { CMAKE_CXX_COMPILER: "g++", CMAKE_CXX_FLAGS: "-fcf-protection" } },
        { name: "gpu", cacheVariables: { CMAKE_CXX_COMPILER: "hipcc", WITH_HIP: "ON" } },
      ),
    }),
  );
  const setting = (mode) => `set_property(TARGET a ${mode} PROPERTY COMPILE_OPTIONS -O2)`;
  allows("options that are replaced", hip(`${options("-fcf-protection")}\n${setting("")}`));
  finds("options that are added to", hip(`${options("«-fcf-protection»")}\n${setting("APPEND")}`), "warning");
  const editing = (flag, removed) =>
    hip(`${options(flag)}\nget_target_property(all a COMPILE_OPTIONS)\nlist(REMOVE_ITEM all ${removed})
set_target_properties(a PROPERTIES COMPILE_OPTIONS "\${all}")`);
  allows("an option that is filtered out", editing("-fcf-protection", "-fcf-protection"));
  finds("an option that outlasts a filter", editing("«-fcf-protection»", "-Werror"), "warning");
  const below = (flag, text) =>
    cmake(`enable_language(HIP)\nadd_compile_options(${flag})\nadd_subdirectory(gpu)`, {
      "gpu/CMakeLists.txt": `${text}\nadd_executable(a a.hip)`,
    });
  const filtering = (removed) =>
    `get_directory_property(all COMPILE_OPTIONS)\nlist(REMOVE_ITEM all ${removed})\nset_property(DIRECTORY PROPERTY COMPILE_OPTIONS \${all})`;
  allows(
    "an option that a directory clears",
    below("-fcf-protection", 'set_directory_properties(PROPERTIES COMPILE_OPTIONS "")'),
  );
  allows("an option that a directory filters out", below("-fcf-protection", filtering("-fcf-protection")));
  finds("an option that outlasts its filter", below("«-fcf-protection»", filtering("-Werror")), "warning");
  allows(
    "flags that are restored after a subdirectory",
    cmake(
      `set(saved "\${CMAKE_CXX_FLAGS}")\nstring(APPEND CMAKE_CXX_FLAGS " -fcf-protection")\nadd_subdirectory(host)
set(CMAKE_CXX_FLAGS "\${saved}")\n${device}`,
      { "host/CMakeLists.txt": "add_library(h h.cpp)" },
    ),
  );
  allows(
    "the flags of one external project beside the hipcc of another",
    cmake(`ExternalProject_Add(gpu CMAKE_ARGS -DCMAKE_CXX_COMPILER=hipcc)
ExternalProject_Add(cpu CMAKE_ARGS -DCMAKE_CXX_FLAGS=-fcf-protection)`),
  );
  finds(
    "those of the same",
    cmake("ExternalProject_Add(gpu CMAKE_ARGS -DCMAKE_CXX_COMPILER=hipcc -DCMAKE_CXX_FLAGS=«-fcf-protection»)"),
    "warning",
  );
  const undone = (target) => `target_compile_options(${target} PRIVATE -fcf-protection=none)`;
  allows("a flag that is undone", hip(`${options("-fcf-protection")}\n${undone("a")}`));
  allows("a variable's flag that a target undoes", hip(`${undone("a")}\nset(CMAKE_HIP_FLAGS -fcf-protection)`));
  finds("a flag that is undone elsewhere", hip(`${options("«-fcf-protection»")}\n${undone("b")}`), "warning");

  const first = "-Xarch_host -fstack-protector";
  finds("a flag whose -Xarch_host CMake drops", hip(options(`${first} -Xarch_host «-fcf-protection»`)), "warning");
  finds(
    "the same in a second command",
    hip(`${options(first)}\n${options("-Xarch_host «-fcf-protection»")}`),
    "warning",
  );
  allows(
    "the same pair twice",
    hip(`${options("-Xarch_host -fcf-protection")}\n${options("-Xarch_host -fcf-protection")}`),
  );
  finds(
    "options that are replaced on Windows",
    hip(`${options("«-fcf-protection»")}\nif(WIN32)\n${setting("")}\nendif()`),
    "warning",
  );
  const defining = (flag, then) =>
    cmake(`enable_language(HIP)\nadd_definitions(${flag})\nadd_library(a a.hip)\n${then}`);
  finds("a definition beside replaced options", defining("«-fcf-protection»", setting("")), "warning");
  allows("a definition that is removed", defining("-fcf-protection", "remove_definitions(-fcf-protection)"));
  finds(
    "one beside another that is",
    defining("«-fcf-protection»", "remove_definitions(-fstack-protector)"),
    "warning",
  );
  allows(
    "options that a library no longer hands on",
    hip(`add_library(i INTERFACE)\ntarget_compile_options(i INTERFACE -fcf-protection)
set_property(TARGET i PROPERTY INTERFACE_COMPILE_OPTIONS -Wall)\ntarget_link_libraries(a i)`),
  );
  allows("pairs in one item each", hip(options(`"SHELL:${first}" "SHELL:-Xarch_host -fcf-protection"`)));
  allows("pairs in a string", hip(`set(CMAKE_HIP_FLAGS "${first} -Xarch_host -fcf-protection")`));
});

describe("gpu-rdc-not-linked", () => {
  const { finds, allows } = casesOf("gpu-rdc-not-linked");
  const compiled = "add_executable(a a.hip)\ntarget_compile_options(a PRIVATE -fgpu-rdc)";
  const hip = (text) => cmake(`enable_language(HIP)\n${text}`);
  for (const route of [
    "set(CMAKE_HIP_LINK_FLAGS -fgpu-rdc)",
    'string(APPEND CMAKE_HIP_LINK_EXECUTABLE " -fgpu-rdc")',
    "set_property(DIRECTORY APPEND PROPERTY LINK_OPTIONS -fgpu-rdc)",
    "set_property(TARGET hip::device APPEND PROPERTY INTERFACE_LINK_OPTIONS -fgpu-rdc)",
  ]) {
    allows(route, hip(`${route}\n${compiled}`));
  }
  allows("one configuration's", hip(`${compiled}\nset_target_properties(a PROPERTIES LINK_FLAGS_RELEASE -fgpu-rdc)`));
  allows(
    "a target that opts out",
    hip("add_compile_options(-fgpu-rdc)\nadd_executable(a a.hip)\ntarget_compile_options(a PRIVATE -fno-gpu-rdc)"),
  );
  allows(
    "a directory that opts out",
    cmake("enable_language(HIP)\nadd_compile_options(-fgpu-rdc)\nadd_subdirectory(a)", {
      "a/CMakeLists.txt": "add_compile_options(-fno-gpu-rdc)\nadd_executable(a a.hip)",
    }),
  );
  const consumer = (source, mark) =>
    hip(`add_library(k SHARED k.hip)
${mark("target_compile_options(k PUBLIC $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)")}
target_link_options(k PRIVATE -fgpu-rdc)
add_executable(a ${source})
target_link_libraries(a PRIVATE k)`);
  allows("a consumer without HIP sources", consumer("a.cpp", String));
  finds(
    "a consumer with HIP sources",
    consumer("a.hip", (text) => `«${text}»`),
    "warning",
  );
});

describe("device-code-with-gcc", () => {
  const { finds, allows } = casesOf("device-code-with-gcc");
  allows(
    "a branch for Clang",
    cmake(`set(CMAKE_CXX_COMPILER g++)\nif(CMAKE_CXX_COMPILER_ID MATCHES Clang)\n${device}\nendif()`),
  );
  allows("a preset's environment without HIP", withoutHip(device, { environment: { CXX: "g++" } }));
  allows(
    "its toolchain",
    withoutHip(device, { toolchainFile: "gcc.cmake" }, { "gcc.cmake": "set(CMAKE_CXX_COMPILER g++)" }),
  );
  const heir = (cacheVariables) =>
    cmake(device.replace(/target_link.*/, "«$&»"), {
      "CMakePresets.json": presets(
        { name: "base", hidden: true, cacheVariables: { CMAKE_CXX_COMPILER: "g++" } },
        { name: "mine", inherits: "base", cacheVariables },
      ),
    });
  finds("an inherited compiler", heir({}), "warning");
  finds("an overridden one only doubtful", heir({ CMAKE_CXX_COMPILER: "amdclang++" }), "information");
});

describe("gpu-targets-set-too-late", () => {
  const { finds } = casesOf("gpu-targets-set-too-late");
  const after = (text) =>
    cmake(`set(GPU_TARGETS gfx90a)\n${device}\n${text}\nadd_test(NAME t COMMAND a \${GPU_TARGETS})`);
  finds("a target that is added", after("list(APPEND «GPU_TARGETS» gfx908)"), "warning");
  finds(
    "a new list that is only printed",
    cmake(`set(GPU_TARGETS gfx90a)\n${device}\nset(«GPU_TARGETS» gfx908)\nmessage(\${GPU_TARGETS})`),
    "warning",
  );
  finds("a new list for another use only doubtful", after("set(«GPU_TARGETS» gfx908)"), "information");
  finds(
    "a value that only a C++ target follows",
    cmake("enable_language(HIP)\nadd_library(a a.hip)\nset(«CMAKE_HIP_ARCHITECTURES» gfx90a)\nadd_library(b b.cpp)"),
    "warning",
  );
});

describe("removed-rocm-macro", () => {
  const { finds } = casesOf("removed-rocm-macro");
  const linking = (library) =>
    cmake(`find_package(hip REQUIRED)
add_library(a a.cpp)
target_compile_definitions(a PRIVATE «__HIP_PLATFORM_HCC__»)
target_link_libraries(a ${library})`);
  finds("the old name beside hip::host as a hint", linking("hip::host"), "hint", { rocm: "6.4.3" });
  finds("it beside a foreign target only doubtful", linking("Tiles::tiles"), "information", { rocm: "6.4.3" });
  finds(
    "it for HIP sources as a hint",
    cmake("enable_language(HIP)\nadd_compile_definitions(«__HIP_PLATFORM_HCC__»)\nadd_library(a a.hip)"),
    "hint",
    { rocm: "6.4.3" },
  );
  finds("it for GCC beside hipcc", spec("", "export CXX=hipcc\ngcc -D«__HIP_PLATFORM_HCC__» -c a.c"), "warning", {
    rocm: "6.4.3",
  });
  finds("it alone", linking("amdhip64 Threads::Threads"), "warning", { rocm: "6.4.3" });
});

describe("gpu-list-split", () => {
  const { finds, allows } = casesOf("gpu-list-split");
  const running = (args) => cmake(`set(G gfx90a gfx908)\nadd_custom_target(x COMMAND cmake ${args})`);
  allows("a list that is only printed", running("-E echo GPU_TARGETS=${G}"));
  finds("a list for a build", running("«-DGPU_TARGETS»=${G}"), "warning");
});

describe("gpu-list-separator", () => {
  const { finds, allows } = casesOf("gpu-list-separator");
  allows("blanks for a Makefile", spec("", 'make GPU_TARGETS="gfx906 gfx90a"'));
  allows("blanks in the environment", spec("", 'AMDGPU_TARGETS="gfx906 gfx90a" make'));
  finds("blanks after -D by itself", spec("", 'cmake -D GPU_TARGETS="«gfx906 gfx90a»"'), "warning");
  const joining = 'list(JOIN GPU_TARGETS " " GPU_TARGETS)';
  const listed = (text) => cmake(`set(GPU_TARGETS gfx90a gfx908)\n${text}`);
  allows("a function's own copy", listed(`function(show)\n${joining}\nendfunction()\nshow()\n${device}`));
  finds(
    "a copy that leaves its function",
    listed(`function(show)\n«${joining}»\nreturn(PROPAGATE GPU_TARGETS)\nendfunction()\nshow()\n${device}`),
    "warning",
  );
  finds("a change for a subproject", listed(`${device}\n«${joining}»\nFetchContent_MakeAvailable(rocprim)`), "warning");
  finds(
    "blanks after Spack's -D",
    spack('def cmake_args(self):\n    return ["-D", "GPU_TARGETS=«gfx906 gfx90a»"]'),
    "warning",
  );
  allows("a change after HIP has read it", listed(`${device}\n${joining}`));
  finds("a change before that", listed(`«${joining}»\n${device}`), "warning");
  finds("blanks for CMake", spec("", 'cmake -DGPU_TARGETS="«gfx906 gfx90a»"'), "warning");
  finds(
    "a right list where it is used wrongly",
    cmake("set(G gfx90a gfx908)\n«add_compile_options(--offload-arch=${G})»"),
    "error",
  );
});
