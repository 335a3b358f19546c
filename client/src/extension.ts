import type { ExtensionContext } from "vscode";
import { activateCheckWorkspace } from "./checkWorkspace";
import { log } from "./log";
import { Server } from "./server";

export function activate(context: ExtensionContext): void {
  const server = new Server(context);
  activateCheckWorkspace(context, server);
  context.subscriptions.push(log);
}
