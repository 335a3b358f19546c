import { URI } from "vscode-uri";

export type OpenFiles = ReadonlyMap<string, { uri: string }>;

/** Undefined for a document that is no file, such as an old revision. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === "file" ? parsed.fsPath.replace(/(?<=[^:/\\])[/\\]+$/, "") : undefined;
}

/** An open file keeps the URI under which the editor knows it. */
export function uriOf(path: string, open: OpenFiles): string {
  return open.get(path)?.uri ?? URI.file(path).toString();
}
