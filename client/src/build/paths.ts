import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import type { Install } from "../../../server/src/protocol";

export function isInside(directory: string, path: string): boolean {
  const route = relative(directory, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

export const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** Whether the install shares its prefix with the operating system, so that everything finds it unaided. */
export const isSystemInstall = (install: Install): boolean => install.root === "/usr";

export function belongsTo(install: Install, path: string): boolean {
  const real = realPath(path);
  if (isSystemInstall(install) && isInside("/usr/local", real)) return false;
  // The parts of a pip or Spack view are links to other prefixes.
  const parts = [
    install.root,
    install.compiler,
    ...install.libraryDirectories,
    ...Object.values(install.cmakePackages),
  ];
  return (
    (!isSystemInstall(install) && isInside(install.root, path)) ||
    parts.some((part) => part !== undefined && isInside(realPath(part), real))
  );
}
