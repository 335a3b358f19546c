import { homedir } from "node:os";
import { commands, Uri, window, workspace, type ExtensionContext } from "vscode";
import { command } from "../commands";
import { objectionTo, writeProject } from "./files";

export function activateNewProject(context: ExtensionContext): void {
  context.subscriptions.push(command("rocm.newProject", () => newProject(context.asAbsolutePath("examples/saxpy"))));
}

async function newProject(example: string): Promise<void> {
  const [open] = workspace.workspaceFolders ?? [];
  const [parent] =
    (await window.showOpenDialog({
      title: "Where to put the new project's folder",
      openLabel: "Create Here",
      canSelectFiles: false,
      canSelectFolders: true,
      defaultUri: open ? Uri.joinPath(open.uri, "..") : Uri.file(homedir()),
    })) ?? [];
  if (!parent) return;
  const name = await window.showInputBox({
    title: "New HIP Project",
    prompt: "The name of the project and of its folder",
    value: "hip-project",
    ignoreFocusOut: true,
    validateInput: (typed) => objectionTo(parent.fsPath, typed),
  });
  if (name === undefined) return;
  await offerToOpen(Uri.file(await writeProject(example, parent.fsPath, name)), name);
}

async function offerToOpen(root: Uri, name: string): Promise<void> {
  const ways = [
    { title: "Open", open: () => commands.executeCommand("vscode.openFolder", root, { forceReuseWindow: true }) },
    {
      title: "Open in New Window",
      open: () => commands.executeCommand("vscode.openFolder", root, { forceNewWindow: true }),
    },
    {
      title: "Add to Workspace",
      open: () => workspace.updateWorkspaceFolders(workspace.workspaceFolders?.length ?? 0, 0, { uri: root }),
    },
  ];
  const way = await window.showInformationMessage(`Created ${name}. Open it, then run "ROCm: Build".`, ...ways);
  await way?.open();
}
