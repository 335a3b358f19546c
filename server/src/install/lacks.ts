import { findComponent, packageNameOf, type Ecosystem } from "../catalog/components";
import type { Install, Lack } from "../protocol";
import { matches } from "./files";

/** What keeps an install from building HIP code in either style of project. */
export function lacksOf(install: Install): Lack[] {
  const { root, cmakePackages, libraryDirectories } = install;
  const hasLibrary = (name: string) =>
    libraryDirectories.some((directory) => matches(directory, `lib${name}.*`).length > 0);
  const needs = [
    { what: "the HIP compiler (clang++)", from: ["llvm", "hipcc"], met: install.compiler },
    { what: "the device libraries", from: ["device-libs"], met: install.deviceLibraries },
    { what: "the HIP headers", from: ["hip"], met: matches(root, "include/hip/hip_runtime.h")[0] },
    { what: "HIP's CMake package", from: ["hip"], met: cmakePackages.hip ?? cmakePackages["hip-lang"] },
    { what: "the HIP runtime library", from: ["hip"], met: hasLibrary("amdhip64") },
    { what: "the HSA runtime", from: ["hsa-runtime64"], met: hasLibrary("hsa-runtime64") },
  ];
  return needs.filter(({ met }) => !met).map(({ what, from }) => ({ what, remedy: remedyFor(install, from) }));
}

function remedyFor(install: Install, componentIds: string[]): string {
  if (install.layout === "pip") return 'Run `pip install "rocm[devel]"` and then `rocm-sdk init` in this environment.';
  const ecosystem = ecosystemOf(install);
  const names = componentIds.flatMap((id) => {
    const component = findComponent(id);
    return (component && ecosystem && packageNameOf(component, ecosystem)) ?? [];
  });
  return names[0] ? `Install the package ${names[0]}.` : "Add what is missing, or select another install.";
}

/** Package names for the layouts in which they are certain. */
function ecosystemOf({ layout, root }: Install): Ecosystem | undefined {
  if (layout !== "distribution") return undefined;
  if (matches(root, "bin/dpkg").length > 0) return "debian";
  if (matches(root, "bin/emerge").length > 0) return "gentoo";
  return matches(root, "bin/rpm").length > 0 ? "fedora" : undefined;
}
