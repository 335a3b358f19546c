import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";

const includeLine = /^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]/gm;
const searchOption = /^(?:-I|-iquote|-isystem)(.*)$/;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function includeDirectories(args: string[], workingDirectory: string): string[] {
  return args.flatMap((arg, index) => {
    const attached = searchOption.exec(arg)?.[1];
    return attached === undefined ? [] : resolve(workingDirectory, attached || (args[index + 1] ?? ""));
  });
}

/** The files that `file` includes, on any branch of the preprocessor. A file that the build has yet to make has none. */
export async function includedBy(file: string, directories: string[]): Promise<string[]> {
  const text = await readFile(file, "utf8").catch(() => "");
  return [...text.matchAll(includeLine)].flatMap(([, bracket, name = ""]) => {
    const searched = bracket === '"' ? [dirname(file), ...directories] : directories;
    return searched.map((directory) => resolve(directory, name)).find(isFile) ?? [];
  });
}
