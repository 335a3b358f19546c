import { commands, type ExtensionContext } from "vscode";
import type { Server } from "./server";

export function activateCheckWorkspace(context: ExtensionContext, server: Server): void {
  context.subscriptions.push(
    commands.registerCommand("rocm.checkWorkspace", () => server.executeCommand("rocm.server.checkWorkspace")),
  );
}
