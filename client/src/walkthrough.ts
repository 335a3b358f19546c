import { commands, type ExtensionContext } from "vscode";
import type { Builds } from "./builds";
import { activeFolder } from "./folders";
import { log } from "./log";
import type { Selection } from "./selection";
import type { Server } from "./server";

/** Ticks the walkthrough's steps by their results, since a command may be dismissed or fail, or never be needed. */
export function activateWalkthrough(
  context: ExtensionContext,
  server: Server,
  selection: Selection,
  builds: Builds,
): void {
  async function tick(step: string): Promise<void> {
    await commands.executeCommand("setContext", `rocm.walkthrough.${step}`, true);
    // VS Code overlooks a context that was set before it loaded its walkthroughs. This command is not part of its
    // API, and throws at that time too, but only after it has stored the tick.
    const id = `${context.extension.id}#start#${step}`;
    await commands.executeCommand("welcome.markStepComplete", id).then(undefined, () => undefined);
  }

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
    builds.onDidFinish(({ job, outcome }) => job.action === "build" && outcome.status === "succeeded" && tick("build")),
  );
}
