import { walkSync } from "@nodelib/fs.walk";
import { readdirSync, type Dirent } from "node:fs";
import { resolve } from "node:path";
import { kindOf } from "../formats";
import type { Configs } from "./config";
import { configName, realDisk } from "./disk";
import { gitIgnoreFor } from "./gitIgnore";

const neverSearched = [".git", "node_modules", "CMakeFiles"];

/**
 * The supported files in a folder, without build directories and what git ignores. Symlinks are not followed.
 * `unreadable` hears of each folder that cannot be listed.
 */
export function findFiles(folder: string, unreadable: (error: Error) => void, configs?: Configs): string[] {
  const root = resolve(folder);
  // A listing says which files a folder has. Asking the disk for each would take longer than the walk itself.
  const withoutGitIgnore = new Set<string>();
  function list(directory: string): Dirent[] {
    const entries = readdirSync(directory, { withFileTypes: true });
    const has = (name: string) => entries.some((entry) => entry.name === name);
    if (!has(".gitignore")) withoutGitIgnore.add(directory);
    if (!has(configName)) configs?.withoutOwn.add(directory);
    const isBuildDirectory = directory !== root && has("CMakeCache.txt") && !has("CMakeLists.txt");
    return isBuildDirectory ? [] : entries;
  }
  const isIgnored = gitIgnoreFor(root, realDisk, withoutGitIgnore);
  const entries = walkSync(root, {
    fs: { readdirSync: list as unknown as typeof readdirSync },
    deepFilter: ({ name, path }) => !neverSearched.includes(name) && !isIgnored(path, true),
    entryFilter: ({ name, path, dirent }) => dirent.isFile() && !!kindOf(name) && !isIgnored(path, false),
    errorFilter: (error) => (unreadable(error), true),
  });
  return entries.map(({ path }) => path).sort();
}
