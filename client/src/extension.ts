import type { ExtensionContext } from "vscode";
import { Builds } from "./builds";
import { activateCheckWorkspace } from "./checkWorkspace";
import { activateClangd } from "./clangd";
import { log } from "./log";
import { activateNewProject } from "./newProject";
import { activatePickers } from "./pickers";
import { activateReport } from "./report";
import { Selection } from "./selection";
import { Server } from "./server";
import { activateStatusBar } from "./statusBar";
import { activateTesting } from "./testing";
import { activateWalkthrough } from "./walkthrough";

let closeTesting: (() => Promise<void>) | undefined;

export function activate(context: ExtensionContext): void {
  const server = new Server(context);
  const selection = new Selection(context, server);
  const builds = new Builds(context, server, selection);
  activateStatusBar(context, server, selection);
  activatePickers(context, server, selection);
  activateReport(context, selection, builds.planner);
  closeTesting = activateTesting(context, server, selection, builds);
  activateCheckWorkspace(context, server);
  activateNewProject(context);
  activateClangd(context, builds);
  activateWalkthrough(context, server, selection, builds);
  context.subscriptions.push(log);
}

export async function deactivate(): Promise<void> {
  await closeTesting?.();
}
