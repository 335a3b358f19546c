import data from "./data/components.json";
import metaPackages from "./data/metaPackages.json";
import type { Version } from "./version";

export type Ecosystem =
  "fedora" | "opensuse" | "amd-rpm" | "debian" | "spack" | "guix" | "conda" | "arch" | "gentoo" | "nix" | "easybuild";

/** A library or tool of ROCm. Other components are named by their ids. */
export interface Component {
  id: string;
  title: string;
  cmakePackage?: string;
  /** Former names, and packages installed beside the main one. */
  otherCMakePackages?: string[];
  cmakePackageSince?: Version;
  /** Imported targets, the usual one first. */
  targets: string[];
  /** Those of its targets that bring hip::device, and so compile the consumer's C++ as HIP. */
  deviceTargets?: string[];
  /** Main headers; one that ends in a slash is a directory. */
  headers: string[];
  library?: string;
  otherLibraries?: string[];
  /** Whose number its CMake package carries. */
  versionScheme?: "hip" | "rocm" | "llvm" | "own";
  /** How its CMake package compares a requested version. */
  versionCompatibility?: "SameMajorVersion" | "SameMinorVersion" | "AnyNewerVersion";
  /** Its own version, by ROCm release or series. */
  versionByRocm?: Partial<Record<Version, Version>>;
  /** Absent when it is older than the catalog, or not known. */
  firstRocm?: Version;
  lastRocm?: Version;
  /** What its CMake package always finds. Absent when not checked. */
  findDependencies?: string[];
  /** What its CMake package finds only in some releases. */
  mayFind?: string[];
  /** What it is built on in some release or packaging, and so may bring along. */
  mayBring?: string[];
  /** Whether its own build also takes GPU_TARGETS with blanks between the targets. */
  splitsTargetsAtBlanks?: true;
  /** The package to build against comes first. */
  packages: Partial<Record<Ecosystem, string[]>>;
  /** What that package always makes available to a build. */
  packageDependencies?: Partial<Record<Ecosystem, string[]>>;
  unverified?: string[];
}

export const components = data as Component[];

/** A look-up whose index is made on first use, since a check of one file needs few of them. */
function indexBy(keysOf: (component: Component) => (string | undefined)[]): (key: string) => Component[] | undefined {
  const index = new Map<string, Component[]>();
  return (wanted) => {
    for (const component of index.size === 0 ? components : []) {
      for (const key of keysOf(component)) if (key) index.set(key, [...(index.get(key) ?? []), component]);
    }
    return index.get(wanted);
  };
}

const byId = indexBy((each) => [each.id]);
const byCMakePackage = indexBy((each) => cmakePackagesOf(each).map((name) => name.toLowerCase()));
const byTarget = indexBy((each) => each.targets);
const byLibrary = indexBy((each) => [each.library, ...(each.otherLibraries ?? [])]);
const byPackage = indexBy((each) =>
  Object.entries(each.packages).flatMap(([ecosystem, names]) => names.map((name) => `${ecosystem} ${name}`)),
);

export function findComponent(id: string): Component | undefined {
  return byId(id)?.[0];
}

export function cmakePackagesOf(component: Component): string[] {
  return component.cmakePackage ? [component.cmakePackage, ...(component.otherCMakePackages ?? [])] : [];
}

/** Ignores letter case, which the caller may compare with `cmakePackagesOf`. */
export function componentOfCMakePackage(name: string): Component | undefined {
  return byCMakePackage(name.toLowerCase())?.[0];
}

export function componentOfTarget(importedTarget: string): Component | undefined {
  return byTarget(importedTarget)?.[0];
}

/** `name` is as after -l. */
export function componentOfLibrary(name: string): Component | undefined {
  return byLibrary(name)?.[0];
}

/** By the path of a header, which may lie beside a main one. */
export function componentOfHeader(path: string): Component | undefined {
  const header = /\/include\/(.+)/.exec(path)?.[1];
  const owner = (isIts: (main: string) => boolean) => components.find(({ headers }) => headers.some(isIts));
  if (!header) return undefined;
  return (
    owner((main) => main === header) ??
    owner((main) => main.includes("/") && header.startsWith(main.replace(/[^/]*$/, "")))
  );
}

export function packageNameOf(component: Component, ecosystem: Ecosystem): string | undefined {
  return component.packages[ecosystem]?.[0];
}

/** The components that a package holds or, for a meta package, installs. */
export function componentsOfPackage(ecosystem: Ecosystem, name: string): Component[] {
  for (const candidate of [name, withoutSuffixes(name)]) {
    const held = byPackage(`${ecosystem} ${candidate}`);
    if (held) return held;
    const meta = findMetaPackage(ecosystem, candidate);
    if (meta) return meta.components.flatMap((id) => findComponent(id) ?? []);
  }
  return [];
}

const metaPackageNames = new Set(metaPackages.flatMap(({ names }) => names));

function findMetaPackage(ecosystem: Ecosystem, name: string): { components: string[] } | undefined {
  if (!metaPackageNames.has(name)) return undefined;
  return metaPackages.find((each) => each.ecosystems.includes(ecosystem) && each.names.includes(name));
}

/** Side-by-side packages carry a release or a GPU: rocm-hip-sdk7.0.2, rocblas7.2-devel, amdrocm-blas7.14-gfx94x. */
function withoutSuffixes(name: string): string {
  return name.replace(/-gfx\w+$/, "").replace(/(-rpath)?-?\d+\.\d+(\.\d+)?(?=(-devel|-static)?$)/, "");
}

/** Whether only AMD's own repository has a package of this name, so that it installs under /opt/rocm. */
export function isAmdPackage(name: string): boolean {
  if (name.startsWith("amdrocm")) return true;
  if (componentsOfPackage("amd-rpm", name).length === 0) return false;
  // Fedora's side-by-side packages carry two numbers, AMD's three.
  if (/\d+\.\d+\.\d+$/.test(name)) return true;
  return (["fedora", "opensuse"] as const).every((ecosystem) => componentsOfPackage(ecosystem, name).length === 0);
}

/** What else a build gets with a component, through find_package or through a packaging system. */
export function broughtAlong(id: string, via: "cmake" | Ecosystem): { id: string; certain: boolean }[] {
  const surely = (component: Component): string[] => {
    if (via === "cmake") return component.findDependencies ?? [];
    const samePackage = byPackage(`${via} ${packageNameOf(component, via)}`) ?? [];
    return [...samePackage.map((each) => each.id), ...(component.packageDependencies?.[via] ?? [])];
  };
  const possibly = (component: Component): string[] => [
    ...surely(component),
    ...(component.findDependencies ?? []),
    ...((via === "cmake" && component.findDependencies ? component.mayFind : component.mayBring) ?? []),
  ];
  const certain = reachable(id, surely);
  return [...reachable(id, possibly)].map((other) => ({ id: other, certain: certain.has(other) }));
}

function reachable(start: string, next: (component: Component) => string[]): Set<string> {
  const seen = new Set([start]);
  for (const id of seen) {
    const component = findComponent(id);
    if (component) next(component).forEach((other) => seen.add(other));
  }
  seen.delete(start);
  return seen;
}

const compilerParts = ["llvm", "amd_comgr", "device-libs", "hipcc"];

/** For each system that numbers its packages after ROCm, the components that it numbers otherwise. */
const numberedOtherwise: Partial<Record<Ecosystem, string[]>> = {
  fedora: [...compilerParts, "hsakmt"],
  opensuse: [...compilerParts, "hsakmt"],
  spack: [],
  arch: [],
  gentoo: [],
  conda: [],
  nix: ["llvm"],
  guix: ["amd_smi"],
};

/** Whether the package's version is the number of the ROCm release that it comes from. */
export function followsRocmVersion(ecosystem: Ecosystem, packageName: string): boolean {
  const name = withoutSuffixes(packageName);
  if (findMetaPackage(ecosystem, name)) return true;
  if (ecosystem === "amd-rpm") return name === "rocm-core";
  if (ecosystem === "easybuild") return name === "HIP";
  const held = componentsOfPackage(ecosystem, packageName);
  const exceptions = numberedOtherwise[ecosystem];
  return exceptions !== undefined && held.length > 0 && held.every((each) => !exceptions.includes(each.id));
}

/** The imported targets that compile their consumer's C++ as HIP. */
export const deviceTargets = new Set(components.flatMap((component) => component.deviceTargets ?? []));
