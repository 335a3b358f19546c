import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { cmakePackagesOf, components } from "../catalog/components";
import type { Install, InstallsParams, InstallsResult } from "../protocol";
import { canonicalRoot, describeInstall } from "./describe";
import { isFolder, matches, readText, realPath } from "./files";

export type Environment = Record<string, string | undefined>;

interface Place {
  path: string;
  foundBy: string;
}

const tools = ["hipcc", "hipconfig", "amdclang++", "rocm-sdk"];

/** Every install that can be found, those that the user named first. `systemRoot` holds /opt and /usr. */
export function findInstalls(params: InstallsParams, environment: Environment, systemRoot = "/"): InstallsResult {
  const described = new Map<string, Install | undefined>();
  const installs = new Set<Install>();
  const rejected: InstallsResult["rejected"] = [];

  const describeOnce = (path: string): Install | undefined => {
    const root = canonicalRoot(path) ?? path;
    if (!described.has(root)) described.set(root, describeInstall(root));
    return described.get(root);
  };
  const visit = ({ path, foundBy }: Place): Install | undefined => {
    const install = isAbsolute(path) ? installMeantBy(path, describeOnce) : undefined;
    if (!install) return undefined;
    if (!install.foundBy.includes(foundBy)) install.foundBy.push(foundBy);
    installs.add(install);
    return install;
  };

  const named = [
    ...params.extraRoots.map((path) => ({ path, foundBy: "rocm.installPath" })),
    ...placesIn(environment, "ROCM_PATH", "HIP_PATH"),
  ];
  for (const place of named) {
    const install = visit(place);
    if (install) (install.namedAs ??= []).push(place.path);
    else rejected.push({ ...place, reason: whyNoInstall(place.path) });
  }
  [...placesOnPath(environment), ...environmentPlaces(environment), ...usualPlaces(systemRoot)].forEach(visit);
  return { installs: [...installs], rejected, rocmPackages: components.flatMap(cmakePackagesOf) };
}

/** An environment may hold a stray library beside a complete install from a wheel. */
export function installMeantBy(path: string, describe = describeInstall): Install | undefined {
  const installs = rootsMeantBy(path).flatMap((root) => describe(root) ?? []);
  return installs.find(({ lacks }) => lacks.length === 0) ?? installs[0];
}

/** The roots that a path may stand for, the likeliest first. */
function rootsMeantBy(path: string): string[] {
  const wheels = matches(path, ...["devel", "core"].map((part) => `lib/python3*/site-packages/_rocm_sdk_${part}`));
  // Before ROCm 6, HIP_PATH named a directory inside the install.
  return [...(basename(path) === "hip" ? [dirname(path)] : []), path, ...wheels];
}

function placesIn(environment: Environment, ...variables: string[]): Place[] {
  return variables.flatMap((foundBy) => {
    const path = environment[foundBy];
    return path ? [{ path, foundBy }] : [];
  });
}

function placesOnPath(environment: Environment): Place[] {
  const directories = (environment.PATH ?? "").split(delimiter).filter((directory) => isAbsolute(directory));
  return directories
    .flatMap((directory) => matches(directory, ...tools).slice(0, 1))
    .flatMap((tool) => [tool, realPath(tool) ?? tool])
    .map((tool) => ({ path: dirname(dirname(tool)), foundBy: "PATH" }));
}

function environmentPlaces(environment: Environment): Place[] {
  const listed = environment.HOME ? readText(join(environment.HOME, ".conda/environments.txt")) : undefined;
  return [
    ...placesIn(environment, "CONDA_PREFIX", "VIRTUAL_ENV"),
    ...(listed ?? "").split(/\r?\n/).map((path) => ({ path, foundBy: "conda's list of environments" })),
  ];
}

function usualPlaces(systemRoot: string): Place[] {
  const patterns = ["opt/rocm", "opt/rocm/core-*", "opt/rocm-*", "usr", "usr/lib64/rocm/rocm-*"];
  return matches(systemRoot, ...patterns).map((path) => ({ path, foundBy: path }));
}

function whyNoInstall(path: string): string {
  if (!isAbsolute(path)) return "It is not an absolute path.";
  if (!isFolder(path)) return "There is no such folder, or it cannot be read.";
  return "It holds no ROCm version file, HIP runtime or HSA runtime. An install's root is the folder above bin and lib.";
}
