export function under(prefix, files) {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${prefix}/${name}`, content]));
}

/** The files of an install that can build, placed as a layout places them. */
export function installFiles({
  hip = [6, 4],
  lib = "lib",
  compiler = "llvm/bin/clang++",
  bitcode = "amdgcn/bitcode",
  clang = 19,
  targets = ["90a", "942"],
} = {}) {
  return {
    "bin/hipcc": "",
    "include/hip/hip_runtime.h": "",
    "share/hip/version": `HIP_VERSION_MAJOR=${hip[0]}\nHIP_VERSION_MINOR=${hip[1]}\nHIP_VERSION_PATCH=43484\n`,
    [compiler]: "",
    [`${bitcode}/ocml.bc`]: `BC\0clang version ${clang}.0.0\0`,
    ...Object.fromEntries(targets.map((target) => [`${bitcode}/oclc_isa_version_${target}.bc`, ""])),
    ...under(lib, {
      "libamdhip64.so": "",
      "libhsa-runtime64.so": "",
      "cmake/hip/hip-config.cmake": "",
      "cmake/hsa-runtime64/hsa-runtime64-config.cmake": "",
    }),
  };
}
