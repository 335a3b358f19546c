import { applyEdits, modify, parse } from "jsonc-parser";

/** The text of a valid `.rocm-lint.json`, or of a new one, with one more of its `extraTargets`. */
export function withExtraTarget(config: string | undefined, target: string): string {
  if (config === undefined) return `{\n  "extraTargets": [${JSON.stringify(target)}]\n}\n`;
  const indent = /^[ \t]+(?=")/m.exec(config)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const edits = parse(config).extraTargets
    ? modify(config, ["extraTargets", -1], target, { formattingOptions })
    : modify(config, ["extraTargets"], [target], { formattingOptions });
  return applyEdits(config, edits);
}
