import { existsSync } from "node:fs";
import { join } from "node:path";
import { Uri, window, workspace, type WorkspaceFolder } from "vscode";
import { Refusal } from "./build";

export const isMultiRoot = (): boolean => (workspace.workspaceFolders?.length ?? 0) > 1;

export const hasCMakeLists = (folder: WorkspaceFolder): boolean =>
  existsSync(join(folder.uri.fsPath, "CMakeLists.txt"));

/** A title or message that says which folder it is about, where there are several. */
export const inFolder = (folder: WorkspaceFolder, text: string): string =>
  isMultiRoot() ? `${folder.name}: ${text}` : text;

export function activeFolder(): WorkspaceFolder | undefined {
  const uri = window.activeTextEditor?.document.uri;
  return isMultiRoot() ? uri && workspace.getWorkspaceFolder(uri) : workspace.workspaceFolders?.[0];
}

/** Undefined when the user dismisses the question. */
export async function chooseFolder(hint?: unknown): Promise<WorkspaceFolder | undefined> {
  if (!workspace.workspaceFolders?.length) throw new Refusal("Open the project's folder first.", "openFolder");
  const named = hint instanceof Uri ? workspace.getWorkspaceFolder(hint) : undefined;
  return named ?? activeFolder() ?? window.showWorkspaceFolderPick();
}
