export interface Explanation {
  cause: string;
  remedy: string;
}

/** Messages that ROCm users often meet. The first match wins. */
const known: (Explanation & { pattern: RegExp })[] = [
  {
    pattern: /package configuration file provided by "(hip|hsa|amd_comgr|AMDDeviceLibs|roc(?!ks)|rccl|miopen)[\w-]*"/i,
    cause: "The selected ROCm install does not have this package's development files.",
    remedy:
      "Install that component, or select another install. hip itself needs AMDDeviceLibs, amd_comgr and hsa-runtime64.",
  },
  {
    pattern: /package "hip" that is compatible with requested version/i,
    cause: "The version in find_package(hip) is no minimum: only the same major version satisfies it.",
    remedy: "Find hip without a version and compare hip_VERSION afterwards, or select an install of that major.",
  },
  {
    pattern: /hipError(NoBinaryForGpu|InvalidDeviceFunction)|invalid device function|no kernel image is available/,
    cause: "The program, or a library that it loads, has no code for this GPU.",
    remedy: "Select this GPU's target and build again.",
  },
  {
    pattern: /'(cmath|cstdlib)' file not found|Could not find standard C\+\+ header/,
    cause: "Clang takes the C++ library of the newest GCC it sees, and that GCC has no C++ headers.",
    remedy: "Install that GCC's libstdc++ development package, or pass --gcc-install-dir (clang 16 and later).",
  },
  {
    pattern: /cannot find ROCm device library/,
    cause: "The device bitcode is missing, lies elsewhere, or does not cover this target.",
    remedy:
      "Install the device libraries, remove a wrong --rocm-path or --rocm-device-lib-path, or select a newer install.",
  },
  {
    pattern: /invalid offload arch combinations/,
    cause: "One processor is listed both with and without a feature.",
    remedy: "Name the feature on every entry of that processor, or on none.",
  },
  {
    pattern: /invalid target ID|unsupported HIP gpu architecture/,
    cause:
      "A target is misspelt, empty, too new for this compiler, has a feature that its processor lacks, or is several joined into one.",
    remedy: "Correct the name, and give one --offload-arch for each target.",
  },
  {
    pattern: /TensileLibrary.*for GPU arch/,
    cause: "The installed rocBLAS has no kernels for this GPU.",
    remedy:
      "Use a rocBLAS that was built for it. HSA_OVERRIDE_GFX_VERSION helps only where a compatible processor exists.",
  },
  {
    pattern: /nvcc fatal ?: Unknown option '--offload-arch/,
    cause: "hipcc chose the NVIDIA platform.",
    remedy: "Leave HIP_PLATFORM set to amd.",
  },
  {
    pattern: /unrecognized command[- ]line option ['‘](--offload-arch|--hip-link)|language hip not recognized/,
    cause: "The flags of hip::device reached GCC.",
    remedy: "Link hip::host from host code and compile kernels as the HIP language, or use ROCm's clang++ for C++.",
  },
  {
    pattern: /libamdhip64\.so[.\d]*: cannot open shared object file/,
    cause:
      "The binary was built for another major version of ROCm, or the loader does not know the library's directory.",
    remedy: "Build it with the selected install, or give it an RPATH. Do not link one major version's name to another.",
  },
  {
    pattern: /Failed to find a default HIP architecture|HIP_ARCHITECTURES is empty|GPU_TARGETS was not set/,
    cause: "No GPU target reached this part of the project, and none can be detected on this machine.",
    remedy:
      "Set CMAKE_HIP_ARCHITECTURES before enabling HIP and GPU_TARGETS before finding hip. Pass both on to sub-builds.",
  },
  {
    pattern: /Must define exactly one of __HIP_PLATFORM/,
    cause: "A host compiler read HIP's headers without a platform macro, or with only the HCC one that ROCm 6 dropped.",
    remedy: "Link hip::host, or define __HIP_PLATFORM_AMD__.",
  },
  {
    pattern: /undefined .*__hip_(fatbin|gpubin_handle)/,
    cause: "Relocatable device code was linked without a device link step.",
    remedy: "Link with clang and -fgpu-rdc --hip-link.",
  },
  {
    pattern: /is set to the hipcc wrapper/,
    cause: "CMake does not compile the HIP language through hipcc.",
    remedy: "Leave CMAKE_HIP_COMPILER unset in the project, or name ROCm's clang++.",
  },
  {
    pattern: /does not contain the HIP runtime CMake package/,
    cause: "This CMake looks for hip-lang only in lib/cmake, or the install has only the runtime.",
    remedy: "Use CMake 3.28 or newer, or pass CMAKE_HIP_COMPILER_ROCM_ROOT on to the sub-build.",
  },
  {
    pattern: /\b(hip|roc|hsa-runtime64)::[\w-]+"? but the target was not found/,
    cause: "The package that defines this target was not found first, or FindHIP.cmake was loaded in its place.",
    remedy: "Call find_package(hip CONFIG), and find each library that is linked.",
  },
  {
    pattern: /option 'cf-protection=\w+' cannot be specified on this target/,
    cause: "A hardening flag for x86 was applied to the GPU code too.",
    remedy: "Put -Xarch_host before the flag, or add -fcf-protection=none.",
  },
  {
    pattern: /rocPRIM requires at least C\+\+17/,
    cause: "The libraries of ROCm 7 need C++17.",
    remedy: "Set CMAKE_CXX_STANDARD and CMAKE_HIP_STANDARD to 17 or later.",
  },
  {
    pattern: /undefined (reference to|symbol:) [`'‘]?hsa_/,
    cause: "The HSA runtime is called but not linked.",
    remedy: "Call find_package(hsa-runtime64) and link hsa-runtime64::hsa-runtime64.",
  },
  {
    pattern: /clangrt builtins lib (could )?not (be )?found/,
    cause: "HIP's CMake files cannot find compiler-rt beside the compiler.",
    remedy: "Install this clang's compiler-rt package, and use ROCm's clang++ for C++.",
  },
];

/** The cause and remedy of a well-known message of CMake, a compiler or a running program. */
export function explain(text: string): Explanation | undefined {
  // CMake wraps its messages.
  const flat = text.replace(/\s+/g, " ");
  return known.find(({ pattern }) => pattern.test(flat));
}
