import { describe, expect, it } from "vitest";
import { explain, parseProblems } from "../../client/src/build/problems";

const parse = (...lines) => parseProblems(lines.join("\n"), { sourceDirectory: "/p", buildDirectory: "/p/build/x" });

describe("problems in build output", () => {
  it("places a module's error at the project's call, with its cause", () => {
    const problems = parse(
      "CMake Error at /usr/share/cmake/Modules/CMakeFindDependencyMacro.cmake:47 (find_package):",
      '  Could not find a package configuration file provided by "amd_comgr" with',
      "  any of the following names:",
      "",
      "    amd_comgrConfig.cmake",
      "Call Stack (most recent call first):",
      "  /usr/lib/cmake/hip/hip-config.cmake:184 (find_dependency)",
      "  cmake/my deps.cmake:3 (find_package)",
      "  CMakeLists.txt:9 (include)",
      "",
      "-- Configuring incomplete, errors occurred!",
    );
    expect(problems).toMatchObject([{ severity: "error", place: { file: "/p/cmake/my deps.cmake", line: 3 } }]);
    expect(problems[0].message).toMatch(
      /"amd_comgr" with any of the following names: amd_comgrConfig.cmake\nCause: .*\nRemedy: .*$/,
    );
  });

  it("joins a sentence that CMake broke around a name", () => {
    const body = ['Target "app" links to:', "", "  hip::host", "", "but the target was not found.", "", "Check it."];
    const [{ message }] = parse(
      "CMake Error at CMakeLists.txt:5 (target_link_libraries):",
      ...body.map((line) => line && `  ${line}`),
    );
    expect(message).toMatch(
      /^Target "app" links to: hip::host but the target was not found\.\nCause: .*\nRemedy: .*\nCheck it\.$/,
    );
  });

  it("keeps a compiler's notes with its error, through colours and repeats", () => {
    const pass = [
      "\x1b[1m../../k.hip:7:3: \x1b[31merror: \x1b[0mno matching function for call to 'f'\r",
      "  f(1);",
      "/p/f.h:1:6: note: candidate function not viable",
      "1 error generated when compiling for gfx90a.",
    ];
    expect(parse(...pass, ...pass, "ninja: build stopped: subcommand failed.")).toEqual([
      {
        severity: "error",
        message: "no matching function for call to 'f'",
        place: { file: "/p/k.hip", line: 7, column: 3 },
        notes: [{ place: { file: "/p/f.h", line: 1, column: 6 }, message: "candidate function not viable" }],
      },
    ]);
  });

  it.each([
    ["CMake Error: CMake was unable to find a build program", "unable to find a build program"],
    ["clang++: error: invalid target ID 'gfx90A'; format is a processor name", "Cause: A target is misspelt"],
    ["c++: error: unrecognized command-line option ‘--offload-arch=gfx90a’", "reached GCC"],
    ["main.cpp:(.text+0x5): undefined reference to `hsa_init'", "link hsa-runtime64::hsa-runtime64"],
    ["ld.lld: error: undefined hidden symbol: __hip_fatbin", "device link step"],
    ["/usr/bin/ld: cannot find -lrocblas: No such file or directory", "cannot find -lrocblas"],
    ["error: option 'cf-protection=return' cannot be specified on this target", "-Xarch_host"],
    ["nvcc fatal   : Unknown option '--offload-arch=gfx90a'", "NVIDIA platform"],
    ["ninja: error: 'gone.hip', needed by 'app', missing and no known rule to make it", "gone.hip"],
    ["make[2]: *** No rule to make target 'gone.hip'.  Stop.", "gone.hip"],
    ["./gen: error while loading shared libraries: libamdhip64.so.5: cannot open shared object file", "another major"],
  ])("reports %s though it names no line", (line, expected) => {
    const problems = parse(line, "clang: error: linker command failed with exit code 1 (use -v to see invocation)");
    expect(problems).toMatchObject([{ severity: "error", message: expect.stringContaining(expected) }]);
    expect(problems[0].place).toBeUndefined();
  });

  it("does not place a sub-build's error in the top project's file of that name", () => {
    const [problem] = parse(
      "[5/8] Performing configure step for 'part'",
      "CMake Error at CMakeLists.txt:40 (message):",
      "  no",
    );
    expect(problem).toMatchObject({ message: "In a sub-build, at CMakeLists.txt:40: no", place: undefined });
  });

  it("finds nothing in a build that went well", () => {
    expect(
      parse(
        "-- Performing Test HAS_WERROR - Failed",
        "[1/2] Building HIP object CMakeFiles/error.dir/error.hip.o",
        "clang: warning: argument unused during compilation: '--offload-arch=gfx90a' [-Wunused-command-line-argument]",
      ),
    ).toEqual([]);
  });
});

describe("causes", () => {
  it.each([
    ["hipErrorNoBinaryForGpu: Unable to find code object", "no code for this GPU"],
    ["fatal error: 'cmath' file not found", "newest GCC"],
    ["cannot find ROCm device library for gfx1100; provide its path", "bitcode"],
    ["Cannot read /opt/rocm/lib/rocblas/library/TensileLibrary.dat: Illegal seek for GPU arch : gfx1031", "rocBLAS"],
    ["Failed to find a default HIP\n  architecture.", "No GPU target"],
    ['#error ("Must define exactly one of __HIP_PLATFORM_AMD__ or __HIP_PLATFORM_NVIDIA__");', "platform macro"],
    ["CMAKE_HIP_COMPILER is set to the hipcc wrapper:", "through hipcc"],
    ["does not contain the HIP runtime CMake package, expected at:", "only in lib/cmake"],
    ['Target "app" links to:\n\n    roc::rocblas\n\n  but the target was not found.', "was not found first"],
    ["rocPRIM requires at least C++17", "C++17"],
    ['configuration file for package "hip" that is compatible\n  with requested version "6"', "no minimum"],
    ["invalid offload arch combinations: 'gfx90a' and 'gfx90a:xnack+'", "with and without"],
    ["clangrt builtins lib not found", "compiler-rt"],
  ])("explains %j", (message, cause) => expect(explain(message).cause).toContain(cause));

  it.each(["Boost", "RocksDB"])("does not blame ROCm for a missing %s", (name) => {
    expect(explain(`Could not find a package configuration file provided by "${name}"`)).toBeUndefined();
  });
});
