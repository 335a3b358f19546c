import { basename, extname } from "node:path";
import type { Format } from "./format";

interface FileKind {
  name: string;
  /** Exact, or `*` and an extension. */
  fileNames: string[];
  /** Nothing after this text can matter, which saves much of the search for ROCm's words. */
  proseFrom?: string;
  /** A reader is loaded on first use, so that one file costs no more than its own format. */
  load(): Promise<{ format: Format }>;
}

const fileKinds: FileKind[] = [
  {
    name: "CMake",
    fileNames: ["CMakeLists.txt", "*.cmake", "CMakePresets.json", "CMakeUserPresets.json"],
    load: () => import("./cmake"),
  },
  {
    name: "RPM spec",
    fileNames: ["*.spec"],
    proseFrom: "\n%changelog",
    load: () => import("./rpm"),
  },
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

const kindsByName = new Map(fileKinds.flatMap((kind) => kind.fileNames.map((name) => [name, kind] as const)));

export const supportedNames = [...kindsByName.keys()];

export function kindOf(path: string): FileKind | undefined {
  const name = basename(path);
  return kindsByName.get(name) ?? kindsByName.get(`*${extname(name)}`);
}

export async function formatOf(path: string): Promise<Format | undefined> {
  return (await kindOf(path)?.load())?.format;
}
