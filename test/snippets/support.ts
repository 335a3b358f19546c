import { readFileSync } from "node:fs";

const { snippets } = JSON.parse(readFileSync("package.json", "utf8")).contributes;

/** Every snippet that the manifest contributes, with its language. */
export const allSnippets = snippets.flatMap(({ language, path }) =>
  Object.values(JSON.parse(readFileSync(path, "utf8"))).map((snippet) => ({ ...snippet, language })),
);

const construct = /\\([$}\\])|\$(\d+)|\$\{(\d+):([^}]*)\}|\$\{(\d+)\|([^,|]*)[^}]*\}|\$\{?\w+/g;

/** The text that a snippet leaves when `typed` is entered at its tab stops and the others keep their defaults. */
export function expand(language, prefix, typed = {}) {
  const body = allSnippets.find((each) => each.language === language && each.prefix === prefix).body.join("\n");
  const values = { 0: "", ...typed };
  return body.replace(construct, (whole, escaped, mirror, stop, placeholder, choice, first) => {
    const value = escaped ?? (values[mirror ?? stop ?? choice] ??= placeholder ?? first);
    if (value === undefined) throw new Error(`${prefix} has ${whole}, which VS Code would take for a variable`);
    return value;
  });
}
