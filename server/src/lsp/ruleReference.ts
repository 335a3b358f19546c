import { join } from "node:path";
import type { CodeDescription } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { realDisk } from "../workspace/disk";

/** Set by the build: the directory that holds the bundles. */
declare const BUNDLE_DIRECTORY: string;

const path = join(BUNDLE_DIRECTORY, "..", "docs", "rules.md");
let lines: string[] | undefined;

/** A code's entry in the installed rule reference. VS Code opens a file as text, where only a line can be linked to. */
export function referenceOf(code: string, byLine: boolean): CodeDescription | undefined {
  lines ??= realDisk.read(path)?.split(/\r?\n/) ?? [];
  const index = lines.indexOf(`## ${code}`);
  if (index < 0) return undefined;
  return {
    href: URI.file(path)
      .with({ fragment: byLine ? `L${index + 1}` : code })
      .toString(),
  };
}
