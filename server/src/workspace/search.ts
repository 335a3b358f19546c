import { walkSync } from "@nodelib/fs.walk";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { kindOf } from "../formats";
import { realDisk } from "./disk";
import { gitIgnoreFor } from "./gitIgnore";

const neverSearched = [".git", "node_modules", "CMakeFiles"];

function isBuildDirectory(path: string): boolean {
  return existsSync(join(path, "CMakeCache.txt")) && !existsSync(join(path, "CMakeLists.txt"));
}

/**
 * The supported files in a folder, without build directories and what git ignores. Symlinks are not followed.
 * `unreadable` hears of each folder that cannot be listed.
 */
export function findFiles(folder: string, unreadable: (error: Error) => void): string[] {
  const root = resolve(folder);
  const isIgnored = gitIgnoreFor(root, realDisk);
  const entries = walkSync(root, {
    deepFilter: ({ name, path }) => !neverSearched.includes(name) && !isIgnored(path, true) && !isBuildDirectory(path),
    entryFilter: ({ name, path, dirent }) => dirent.isFile() && !!kindOf(name) && !isIgnored(path, false),
    errorFilter: (error) => (unreadable(error), true),
  });
  return entries.map(({ path }) => path).sort();
}
