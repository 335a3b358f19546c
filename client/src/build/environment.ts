import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Install } from "../../../server/src/protocol";
import { belongsTo, isSystemInstall, realPath } from "./paths";
import type { Environment, EnvironmentChanges } from "./request";

/** Each of these beats ROCM_PATH for some tool, and so may bring in another install. The values lead to this one. */
export function rivalVariables({ root, compiler, deviceLibraries, libraryDirectories, cmakePackages }: Install) {
  return {
    HIP_PATH: root,
    HIP_DIR: root,
    HIP_ROOT: root,
    hip_DIR: cmakePackages.hip,
    hip_ROOT: root,
    HIP_CLANG_PATH: compiler && dirname(compiler),
    HIP_LIB_PATH: libraryDirectories[0],
    HIP_ROCCLR_HOME: root,
    HSA_PATH: root,
    DEVICE_LIB_PATH: deviceLibraries,
    ROCM_HOME: root,
    ROCM_ROOT: root,
  };
}

/** For each search path, files that show one of its entries to be a ROCm. */
const rocmMarks = {
  CMAKE_PREFIX_PATH: ["bin/hipconfig", "lib/libamdhip64.so", "lib/libhsa-runtime64.so", "hip/hip-config.cmake"],
  LD_LIBRARY_PATH: ["libamdhip64.so", "libhsa-runtime64.so.1"],
  LIBRARY_PATH: ["libamdhip64.so", "libhsa-runtime64.so"],
  CPATH: ["hip/hip_runtime.h", "hsa/hsa.h"],
  CPLUS_INCLUDE_PATH: ["hip/hip_runtime.h", "hsa/hsa.h"],
};

export const searchPaths = Object.keys(rocmMarks) as (keyof typeof rocmMarks)[];

const entriesOf = (searchPath = "") => searchPath.split(delimiter).filter(Boolean);

export function applyChanges(base: Environment, changes: EnvironmentChanges): Record<string, string> {
  const entries = Object.entries({ ...base, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

export function expandVariables(changes: EnvironmentChanges, inherited: Environment): EnvironmentChanges {
  const expand = (value: string) => value.replace(/\$\{env:(\w+)\}/g, (_, name: string) => inherited[name] ?? "");
  return Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, value && expand(value)]));
}

/** The inherited environment after `rocm.environment`. */
export const userEnvironment = (changes: EnvironmentChanges, inherited: Environment): Record<string, string> =>
  applyChanges(inherited, expandVariables(changes, inherited));

/** What must change in `base` so that every tool uses this install and these targets, and no others. */
export function installEnvironment(install: Install, targets: string[], base: Environment): EnvironmentChanges {
  const changes: EnvironmentChanges = {
    ...Object.fromEntries(Object.keys(rivalVariables(install)).map((name) => [name, null])),
    // Where nvcc is present, hipcc would choose NVIDIA.
    HIP_PLATFORM: "amd",
    ROCM_PATH: install.root,
    HIPCXX: install.compiler ?? null,
    HIP_DEVICE_LIB_PATH: install.deviceLibraries ?? null,
    // What hipcc builds for when a project calls it without naming a target.
    HCC_AMDGPU_TARGET: targets.join(","),
  };

  const kept = (name: keyof typeof rocmMarks) =>
    entriesOf(base[name]).filter(
      (entry) => belongsTo(install, entry) || !rocmMarks[name].some((mark) => existsSync(join(entry, mark))),
    );
  for (const name of searchPaths) {
    if (kept(name).length < entriesOf(base[name]).length) changes[name] = kept(name).join(delimiter) || null;
  }

  // Enabling HIP alone leaves CMake unaware of lib64 and multiarch directories, so they are named.
  const packageParents = ["hip", "hip-lang"].flatMap((name) => install.cmakePackages[name] ?? []).map(dirname);
  const own = [install.root, ...packageParents.filter((parent) => parent !== join(install.root, "lib/cmake"))];
  // In front, /usr would hide the user's own build of every library that the system has too.
  const prefixes = isSystemInstall(install)
    ? [...kept("CMAKE_PREFIX_PATH"), ...own]
    : [...own, ...kept("CMAKE_PREFIX_PATH")];
  changes.CMAKE_PREFIX_PATH = [...new Set(prefixes)].join(delimiter);
  // Projects that handle code objects look for the bundler and LLVM's tools, which lie beside the real compiler.
  const llvmTools = install.compiler && dirname(realPath(install.compiler));
  const bin = isSystemInstall(install) ? undefined : join(install.root, "bin");
  changes.PATH = [bin, base.PATH, llvmTools !== bin && llvmTools].filter(Boolean).join(delimiter);

  // Before HIP 7, its package files ask for a CMake older than CMake 4 accepts.
  if (!(parseInt(install.hipVersion ?? "") >= 7)) {
    changes.CMAKE_POLICY_VERSION_MINIMUM = base.CMAKE_POLICY_VERSION_MINIMUM ?? "3.5";
  }
  return changes;
}
