import { basename } from "node:path";
import type { Format } from "./format";

interface FileKind {
  name: string;
  /** Exact, or `*` and an ending. */
  fileNames: string[];
  /** A reader is loaded on first use, so that one file costs no more than its own format. */
  load(): Promise<{ format: Format }>;
}

export const fileKinds: FileKind[] = [
  {
    name: "CMake",
    fileNames: ["CMakeLists.txt", "*.cmake", "CMakePresets.json", "CMakeUserPresets.json"],
    load: () => import("./cmake"),
  },
  { name: "RPM spec", fileNames: ["*.spec"], load: () => import("./rpm") },
  { name: "Spack", fileNames: ["package.py"], load: () => import("./spack") },
  { name: "Guix", fileNames: ["*.scm"], load: () => import("./guix") },
  { name: "PKGBUILD", fileNames: ["PKGBUILD"], load: () => import("./pkgbuild") },
  { name: "ebuild", fileNames: ["*.ebuild"], load: () => import("./ebuild") },
  {
    name: "conda",
    fileNames: ["recipe.yaml", "meta.yaml", "conda_build_config.yaml", "variants.yaml", "build.sh"],
    load: () => import("./conda"),
  },
  { name: "EasyBuild", fileNames: ["*.eb"], load: () => import("./easybuild") },
  { name: "Nix", fileNames: ["*.nix"], load: () => import("./nix") },
];

export const supportedNames = fileKinds.flatMap(({ fileNames }) => fileNames);

export function kindOf(path: string): FileKind | undefined {
  const name = basename(path);
  return fileKinds.find(({ fileNames }) =>
    fileNames.some((pattern) => (pattern.startsWith("*") ? name.endsWith(pattern.slice(1)) : name === pattern)),
  );
}

export async function formatOf(path: string): Promise<Format | undefined> {
  return (await kindOf(path)?.load())?.format;
}
