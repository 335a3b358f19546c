import { commands, type ExtensionContext } from "vscode";
import type { Builds } from "./builds";
import { activeFolder } from "./folders";
import { log } from "./log";
import type { Selection } from "./selection";
import type { Server } from "./server";

const tick = (step: string) => commands.executeCommand("setContext", `rocm.walkthrough.${step}`, true);

/** Ticks the walkthrough's steps by their results, since a command may be dismissed or fail, or never be needed. */
export function activateWalkthrough(
  context: ExtensionContext,
  server: Server,
  selection: Selection,
  builds: Builds,
): void {
  async function tickChoices(): Promise<void> {
    const folder = activeFolder();
    if (!folder || !(await selection.isRocmProject(folder))) return;
    await tick("project");
    if ((await selection.install(folder.uri)).install?.lacks.length === 0) await tick("install");
    if ((await selection.targets(folder)).length > 0) await tick("target");
  }

  const update = () => tickChoices().catch((error: Error) => log.error(error));
  context.subscriptions.push(
    server.onDidStart(update),
    selection.onDidChange(update),
    builds.onDidFinish(({ action, outcome }) => action === "build" && outcome.status === "succeeded" && tick("build")),
  );
}
