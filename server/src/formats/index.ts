import { basename } from "node:path";
import { cmake } from "./cmake";
import type { Format } from "./format";
import { nix } from "./nix";
import { guix } from "./guix";
import { rpm } from "./rpm";
import { pkgbuild } from "./pkgbuild";
import { ebuild } from "./ebuild";
import { spack } from "./spack";
import { conda } from "./conda";
import { easybuild } from "./easybuild";

export const formats: Format[] = [cmake, guix, rpm, pkgbuild, ebuild, nix, spack, conda, easybuild];

export function formatOf(path: string): Format | undefined {
  const name = basename(path);
  return formats.find(({ fileNames }) =>
    fileNames.some((pattern) => (pattern.startsWith("*") ? name.endsWith(pattern.slice(1)) : name === pattern)),
  );
}
