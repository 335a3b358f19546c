import { EventEmitter, Uri, window, workspace, type ExtensionContext, type WorkspaceFolder } from "vscode";
import type { Planner } from "../builds/planner";
import { folderCommand } from "../commands";
import type { Selection } from "../selection";
import { reportText } from "./text";

const uri = Uri.from({ scheme: "rocm-report", path: "ROCm Environment.txt" });

export function activateReport(context: ExtensionContext, selection: Selection, planner: Planner): void {
  const changed = new EventEmitter<Uri>();
  let text = "";

  async function show(folder: WorkspaceFolder): Promise<void> {
    const [found, gpus, project, plan] = await Promise.all([
      selection.install(folder.uri),
      selection.machineGpus(folder),
      selection.project(folder),
      planner.plan(folder).catch((error: Error) => error.message),
    ]);
    text = reportText({ folder: folder.uri.fsPath, found, selected: found.install, gpus, project, plan });
    changed.fire(uri);
    await window.showTextDocument(uri);
  }

  context.subscriptions.push(
    changed,
    workspace.registerTextDocumentContentProvider(uri.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: () => text,
    }),
    folderCommand("rocm.showEnvironmentReport", show),
  );
}
