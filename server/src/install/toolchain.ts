import { basename, dirname, join } from "node:path";
import { matches, readText } from "./files";

const bitcodeDirectories = [
  "amdgcn/bitcode", // AMD
  "lib/llvm/amdgcn/bitcode", // TheRock: core directories, tarballs and wheels
  "lib/llvm/lib/clang/*/lib/amdgcn/bitcode", // AMD, behind its link
  "lib64/rocm/llvm/lib/clang/*/amdgcn/bitcode", // Fedora
  "llvm/lib/clang/*/amdgcn/bitcode", // Fedora's side-by-side releases
  "lib/llvm-*/lib/clang/*/amdgcn/bitcode", // Debian 13, Ubuntu
  "lib/*-linux-gnu*/amdgcn/bitcode", // Debian 12
  "lib/clang/*/amdgcn/bitcode", // Fedora before it had its own LLVM for ROCm
  "lib/amdgcn/bitcode", // conda-forge, Gentoo
  "lib64/amdgcn/bitcode",
];

const ownCompilers = [
  "llvm/bin/clang++",
  "lib/llvm/bin/clang++",
  "lib64/rocm/llvm/bin/clang++",
  "bin/amdclang++",
  "bin/clang++.exe",
];

export function findDeviceLibraries(root: string): string | undefined {
  const [file] = matches(root, ...bitcodeDirectories.map((directory) => `${directory}/ocml.bc`));
  return file && dirname(file);
}

/** Clang links one of these files for each target, so they say what can be built. */
export function targetsCoveredBy(deviceLibraries: string): string[] | undefined {
  const files = matches(deviceLibraries, "oclc_isa_version_*.bc").reverse();
  const targets = files.map((file) => basename(file, ".bc").replace("oclc_isa_version_", "gfx"));
  return targets.length > 0 ? targets : undefined;
}

export function findCompiler(root: string, deviceLibraries: string | undefined): string | undefined {
  const [own] = matches(root, ...ownCompilers);
  if (own) return own;
  // A distribution holds several clangs, and its ROCm was made for one of them.
  const major = (deviceLibraries && pairedLlvm(deviceLibraries)) ?? "[0-9]*";
  const numbered = [`bin/clang++-${major}`, `lib/llvm/${major}/bin/clang++`, `lib64/llvm${major}/bin/clang++`];
  return matches(root, ...numbered, "bin/clang++")[0];
}

/** Bitcode names the clang that made it, in plain text. */
function pairedLlvm(deviceLibraries: string): string | undefined {
  return /clang version (\d+)\./.exec(readText(join(deviceLibraries, "ocml.bc")) ?? "")?.[1];
}
