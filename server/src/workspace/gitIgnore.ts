import ignore, { type Ignore } from "ignore";
import { dirname, join, sep } from "node:path";
import type { Disk } from "./disk";

interface Rules {
  /** The folder of a `.gitignore`, with a separator at its end. */
  base: string;
  patterns: Ignore;
  /** True for every path that a pattern matches. It takes far less time than trying hundreds of patterns. */
  mayMatch(path: string): boolean;
}

/** A loose regular expression for how the paths end that a pattern matches: `*.py[cod]` gives `\.py.`. */
function endingOf(pattern: string): string {
  const simple = pattern.replace(/^!|\/$/g, "").replace(/\\.|\[!?[\w.-]+\]/g, (sign) => (sign === "\\#" ? "#" : "?"));
  if (/[[\\]/.test(simple)) return "";
  const runs = simple.split(/\*+/);
  const isOpen = simple.endsWith("*");
  const last = runs.at(isOpen ? -2 : -1) ?? "";
  const source = last.replace(/^\//, "").replace(/\W/g, (sign) => ("?/".includes(sign) ? "." : `\\${sign}`));
  return isOpen ? `${source}.*` : source;
}

function parseRules(directory: string, text: string): Rules {
  const lines = text.split("\n").filter((line) => line.trim() !== "" && !line.startsWith("#"));
  const endings = new RegExp(`(?<=${lines.map((line) => endingOf(line.trim())).join("|")})`, "sy");
  return {
    base: join(directory, sep),
    patterns: ignore({ ignorecase: false }).add(text),
    mayMatch(path) {
      endings.lastIndex = path.length;
      return endings.test(path);
    },
  };
}

/**
 * What the `.gitignore` files in and above a folder leave out of it. Asking for an ignored folder overrides those above.
 * The disk is not asked about the directories in `withoutOwn`.
 */
export function gitIgnoreFor(
  folder: string,
  disk: Pick<Disk, "read" | "exists">,
  withoutOwn: ReadonlySet<string> = new Set(),
): (path: string, isFolder: boolean) => boolean {
  const known = new Map<string, Rules[]>();

  /** Innermost first. */
  function rulesIn(directory: string): Rules[] {
    let rules = known.get(directory);
    if (rules) return rules;
    const isAbove = directory.length <= folder.length;
    const isTop = dirname(directory) === directory || (isAbove && disk.exists(join(directory, ".git")));
    const text = !withoutOwn.has(directory) && disk.read(join(directory, ".gitignore"));
    const own = text ? [parseRules(directory, text)] : [];
    const inherits = !isTop && (directory !== folder || !isIgnored(folder, true));
    rules = [...own, ...(inherits ? rulesIn(dirname(directory)) : [])];
    known.set(directory, rules);
    return rules;
  }

  function isIgnored(path: string, isFolder: boolean): boolean {
    for (const { base, patterns, mayMatch } of rulesIn(dirname(path))) {
      if (!mayMatch(path)) continue;
      const { ignored, unignored } = patterns.test(path.slice(base.length) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  return isIgnored;
}
