import ignore, { type Ignore } from "ignore";
import { dirname, join, sep } from "node:path";
import type { Disk } from "./disk";

interface Rules {
  /** The folder of a `.gitignore`, with a separator at its end. */
  base: string;
  patterns: Ignore;
}

/** What the `.gitignore` files in and above a folder leave out of it. Asking for an ignored folder overrides those above. */
export function gitIgnoreFor(
  folder: string,
  disk: Pick<Disk, "read" | "exists">,
): (path: string, isFolder: boolean) => boolean {
  const known = new Map<string, Rules[]>();

  /** Innermost first. */
  function rulesIn(directory: string): Rules[] {
    let rules = known.get(directory);
    if (rules) return rules;
    const isAbove = directory.length <= folder.length;
    const isTop = dirname(directory) === directory || (isAbove && disk.exists(join(directory, ".git")));
    const text = disk.read(join(directory, ".gitignore"));
    const own = text ? [{ base: join(directory, sep), patterns: ignore({ ignorecase: false }).add(text) }] : [];
    const inherits = !isTop && (directory !== folder || !isIgnored(folder, true));
    rules = [...own, ...(inherits ? rulesIn(dirname(directory)) : [])];
    known.set(directory, rules);
    return rules;
  }

  function isIgnored(path: string, isFolder: boolean): boolean {
    for (const { base, patterns } of rulesIn(dirname(path))) {
      const { ignored, unignored } = patterns.test(path.slice(base.length) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  return isIgnored;
}
