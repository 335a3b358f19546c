import { sep } from "node:path";

/** Whether an absolute path is the folder itself or lies below it. */
export function isInside(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep))
  );
}
