import { commands, window, workspace, type Disposable, type WorkspaceFolder } from "vscode";
import { Refusal, type NextStep } from "./build";
import { chooseFolder } from "./folders";
import { log } from "./log";

type Button = [title: string, command: string, ...args: unknown[]];

function buttonFor(step: NextStep, folder?: WorkspaceFolder): Button {
  if (typeof step === "object") return ["Open Setting", "workbench.action.openSettings", step.setting];
  const buttons: Record<typeof step, Button> = {
    selectInstall: ["Select Install", "rocm.selectInstall", folder?.uri],
    selectTarget: ["Select GPU Target", "rocm.selectTarget", folder?.uri],
    trust: ["Manage Workspace Trust", "workbench.trust.manage"],
    openFolder: ["Open Folder", "vscode.openFolder"],
  };
  return buttons[step];
}

/** Shows a notification without waiting for it to be closed. */
export function notify(level: "Information" | "Warning" | "Error", message: string, button?: Button): void {
  const [title, command, ...args] = button ?? [];
  // Notifications turn [text](target) into a link, and messages quote the project's own text.
  const plain = message.replaceAll("](", "]\u200b(");
  void window[`show${level}Message`](plain, ...(title ? [title] : [])).then((pressed) => {
    if (pressed && command) void commands.executeCommand(command, ...args);
  });
}

export function showFailure(error: unknown, folder?: WorkspaceFolder): void {
  if (error instanceof Refusal)
    return notify("Error", error.message, error.nextStep && buttonFor(error.nextStep, folder));
  log.error(error as Error);
  notify("Error", (error as Error).message);
}

export function requireTrust(): void {
  if (workspace.isTrusted) return;
  throw new Refusal(
    "Building runs the project's code with the install that it names. Trust this workspace first.",
    "trust",
  );
}

/** Registers a command whose failures are shown with their next step. */
export function command(id: string, handler: (...args: unknown[]) => unknown): Disposable {
  return commands.registerCommand(id, async (...args: unknown[]) => {
    try {
      await handler(...args);
    } catch (error) {
      showFailure(error);
    }
  });
}

/** A command on one workspace folder: that of the URI it is given, or else the one the user is working in. */
export function folderCommand(id: string, handler: (folder: WorkspaceFolder) => Promise<unknown>): Disposable {
  return command(id, async (uri) => {
    const folder = await chooseFolder(uri);
    if (folder) await handler(folder).catch((error) => showFailure(error, folder));
  });
}
