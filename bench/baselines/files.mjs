import { readdirSync } from "node:fs";
import { join } from "node:path";

export const kinds = { cmake: /^CMakeLists\.txt$|\.cmake$/, specs: /\.spec$/, spack: /^package\.py$/ };

export function filesIn(folder, kind) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && kinds[kind].test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
}
