import type { ExtensionContext } from "vscode";
import { command } from "./commands";
import type { Server } from "./server";

export function activateCheckWorkspace(context: ExtensionContext, server: Server): void {
  context.subscriptions.push(command("rocm.checkWorkspace", () => server.executeCommand("rocm.server.checkWorkspace")));
}
