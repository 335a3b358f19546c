import { basename, dirname, join, resolve, sep } from "node:path";
import { supportedNames } from "../formats";

/** The supported files in a folder, without build directories and what git ignores. Symlinks are not followed. */
export async function findFiles(folder: string): Promise<string[]> {
  const { globby } = await import("globby");
  const names = [...supportedNames, "CMakeCache.txt"];
  const matches = await globby(`**/{${names.join(",")}}`, {
    cwd: folder,
    dot: true,
    gitignore: true,
    followSymbolicLinks: false,
    ignore: ["**/{.git,node_modules,CMakeFiles}/**"],
  });
  const paths = new Set(matches.map((match) => resolve(folder, match)));
  const isCache = (path: string) => basename(path) === "CMakeCache.txt";
  const buildDirectories = [...paths]
    .filter((path) => isCache(path) && !paths.has(join(dirname(path), "CMakeLists.txt")))
    .map((path) => dirname(path) + sep);
  return [...paths].filter((path) => !isCache(path) && !buildDirectories.some((each) => path.startsWith(each))).sort();
}
