import { window, workspace, type ExtensionContext, type WorkspaceFolder } from "vscode";
import { Refusal, refuseFolder } from "../build";
import type { Builds } from "../builds";
import { folderCommand, requireTrust } from "../commands";
import { hasCMakeLists, inFolder } from "../folders";
import { log } from "../log";
import type { Selection } from "../selection";
import type { Server } from "../server";
import { readSetting } from "../settings";
import { Explorer } from "./explorer";
import { pickDevices } from "./gpus";
import { withoutIcons } from "./tree";

const buildChoices = ["installPath", "gpuTargets", "buildType", "configurePreset", "configureArgs", "environment"].map(
  (name) => `rocm.${name}`,
);

/** Returns what must be awaited when the window closes, so that no test or job outlives it. */
export function activateTesting(context: ExtensionContext, server: Server, selection: Selection, builds: Builds) {
  // Made on demand, so that other projects get no Testing view from us.
  let explorer: Explorer | undefined;
  const theExplorer = () => (explorer ??= new Explorer({ server, selection, builds }, context.workspaceState));
  /** A folder stays once it is shown: a half-typed CMakeLists.txt should not take its tests away. */
  const shown = new WeakSet<WorkspaceFolder>();

  function show(): void {
    const folders = (workspace.workspaceFolders ?? []).filter((folder) => shown.has(folder));
    if (explorer || folders.length > 0) theExplorer().showFolders(folders);
  }

  async function findFolders(): Promise<void> {
    for (const folder of workspace.workspaceFolders ?? []) {
      if (!shown.has(folder) && hasCMakeLists(folder) && (await selection.isRocmProject(folder))) shown.add(folder);
    }
    show();
  }
  const update = () => void findFolders().catch((error: Error) => log.error(error));

  /** A command is taken at its word that the folder is a ROCm project. */
  function explorerFor(folder: WorkspaceFolder): Explorer {
    requireTrust();
    refuseFolder(folder.uri.fsPath);
    shown.add(folder);
    show();
    return theExplorer();
  }

  update();
  context.subscriptions.push(
    folderCommand("rocm.runTests", (folder) => runFromPalette(explorerFor(folder), folder)),
    folderCommand("rocm.runTestsWithLabel", (folder) => runLabel(explorerFor(folder), folder)),
    folderCommand("rocm.selectTestDevices", (folder) => pickDevices(folder, server, selection)),
    builds.onDidFinish((finished) => explorer?.follow(finished).catch((error: Error) => log.error(error))),
    workspace.onDidChangeWorkspaceFolders(update),
    workspace.onDidSaveTextDocument(({ fileName }) => fileName.endsWith("CMakeLists.txt") && update()),
    selection.onDidChange(update),
    workspace.onDidChangeConfiguration((event) => {
      for (const folder of workspace.workspaceFolders ?? []) {
        if (buildChoices.some((name) => event.affectsConfiguration(name, folder))) explorer?.outdate(folder);
      }
    }),
  );
  return async () => explorer?.close();
}

async function runFromPalette(explorer: Explorer, folder: WorkspaceFolder, label?: string): Promise<void> {
  const launcher = readSetting("test.launcher", folder.uri);
  const here = { label: "This machine", throughLauncher: false };
  const there = { label: "Through the launcher", description: withoutIcons(launcher.join(" ")), throughLauncher: true };
  const title = inFolder(folder, "Where should the tests run?");
  const place = launcher.length > 0 ? await window.showQuickPick([there, here], { title }) : here;
  if (!place) return;
  const labelled = explorer.testsOf(folder).filter(({ tags }) => tags.some(({ id }) => id === label));
  await explorer.start(folder, place.throughLauncher, label === undefined ? undefined : labelled);
}

async function runLabel(explorer: Explorer, folder: WorkspaceFolder): Promise<void> {
  if (explorer.testsOf(folder).length === 0) await explorer.refresh(undefined, [folder]);
  const counts = new Map<string, number>();
  for (const { id } of explorer.testsOf(folder).flatMap(({ tags }) => tags)) counts.set(id, (counts.get(id) ?? 0) + 1);
  if (counts.size === 0) throw new Refusal(inFolder(folder, "No test that has been found has a LABELS property."));
  const items = [...counts].sort().map(([id, count]) => ({
    id,
    label: withoutIcons(id),
    description: count === 1 ? "1 test" : `${count} tests`,
  }));
  const picked = await window.showQuickPick(items, { title: inFolder(folder, "Run the tests with this label") });
  if (picked) await runFromPalette(explorer, folder, picked.id);
}
