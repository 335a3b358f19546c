import { basename, dirname, join } from "node:path";
import { cmakePackagesOf, componentOfLibrary, components, type Component } from "../catalog/components";
import type { Install } from "../protocol";
import { matches, realPath } from "./files";
import { lacksOf } from "./lacks";
import { findCompiler, findDeviceLibraries, targetsCoveredBy } from "./toolchain";
import { readHipVersion, readRocmVersion } from "./versions";

/** What the ROCm install at `path` holds, or undefined when there is none. */
export function describeInstall(path: string): Install | undefined {
  const root = canonicalRoot(path);
  if (!root) return undefined;
  const libraryRoots = matches(root, "lib/*-linux-gnu*", "lib64", "lib");
  const libraryDirectories = libraryRoots.filter(
    (directory) => matches(directory, "lib{amdhip64,hsa-runtime64}.*").length > 0,
  );
  const cmakePackages = findCMakePackages(root, libraryRoots);
  const hipVersion = readHipVersion(root, libraryDirectories);
  const rocmVersion = readRocmVersion(root, hipVersion);
  const hasRuntime = libraryDirectories.length > 0 || cmakePackages.hip || cmakePackages["hsa-runtime64"];
  if (!hasRuntime && !hipVersion && matches(root, ".info/version").length === 0) return undefined;

  const deviceLibraries = findDeviceLibraries(root);
  const install: Install = {
    root,
    layout: layoutOf(root),
    foundBy: [],
    rocmVersion,
    hipVersion,
    compiler: findCompiler(root, deviceLibraries),
    deviceLibraries,
    libraryDirectories,
    cmakePackages,
    components: [],
    targets: deviceLibraries === undefined ? undefined : targetsCoveredBy(deviceLibraries),
    lacks: [],
  };
  install.components = components.filter((component) => isPresent(component, install)).map(({ id }) => id);
  install.lacks = lacksOf(install);
  return install;
}

/** One name for an install, however it was reached. */
export function canonicalRoot(path: string): string | undefined {
  // With the core layout, /opt/rocm is a real directory whose bin and lib link into the current release.
  const [bin, lib] = ["bin", "lib"].map((name) => realPath(join(path, name)));
  const target = bin && lib && dirname(bin) === dirname(lib) ? dirname(bin) : undefined;
  // A view links to them too, but joins them with a compiler from elsewhere.
  const addsCompiler = (other: string) =>
    matches(path, "llvm", "amdgcn").length > matches(other, "llvm", "amdgcn").length;
  return target && !addsCompiler(target) ? target : realPath(path);
}

function layoutOf(root: string): Install["layout"] {
  if (basename(root).startsWith("_rocm_sdk_")) return "pip";
  if (matches(root, "conda-meta").length > 0) return "conda";
  if (/\/usr(\/lib64\/rocm\/rocm-[\d.]+)?$/.test(root)) return "distribution";
  return matches(root, ".info/version").length > 0 ? "amd" : "other";
}

function findCMakePackages(root: string, libraryRoots: string[]): Record<string, string> {
  const parents = [...libraryRoots, join(root, "share")].flatMap((directory) => matches(directory, "cmake"));
  const found: Record<string, string> = {};
  for (const name of components.flatMap(cmakePackagesOf)) {
    const lower = name.toLowerCase();
    const [file] = [
      ...parents.flatMap((parent) => [join(parent, name), join(parent, lower)]),
      join(root, "share", lower, "cmake"),
    ].flatMap((directory) => matches(directory, `${lower}-config.cmake`, `${name}Config.cmake`));
    if (file) found[name] = dirname(file);
  }
  return found;
}

/** Present means that something can be built against it; a bare libx.so.1 is not enough. */
function isPresent(component: Component, install: Install): boolean {
  const { id, library, headers } = component;
  if (id === "llvm") return install.compiler !== undefined;
  if (id === "device-libs") return install.deviceLibraries !== undefined;
  if (cmakePackagesOf(component).some((name) => name in install.cmakePackages)) return true;
  if (library) {
    const linkable = (directory: string) => matches(directory, `lib${library}.so`, `lib${library}.a`).length > 0;
    return componentOfLibrary(library) === component && install.libraryDirectories.some(linkable);
  }
  const files = headers.filter((header) => !header.endsWith("/")).map((header) => `include/${header}`);
  return matches(install.root, `bin/${id}`, ...files).length > 0;
}
