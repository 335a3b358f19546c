import {
  StatusBarAlignment,
  ThemeColor,
  window,
  workspace,
  type ExtensionContext,
  type StatusBarItem,
  type WorkspaceFolder,
} from "vscode";
import { describeLacks, installName } from "./build";
import { needsServer } from "./documents";
import { activeFolder, inFolder } from "./folders";
import { log } from "./log";
import type { InstallChoice, Selection } from "./selection";
import type { Server } from "./server";

interface Status {
  text: string;
  tooltip: string;
  warning?: boolean;
}

function installStatus({ install, named, installs }: InstallChoice): Status {
  if (install) {
    const where = `${installName(install)} at ${install.root}`;
    const warning = install.lacks.length > 0;
    return {
      text: installName(install),
      tooltip: warning ? `${where} lacks ${describeLacks(install)}.` : where,
      warning,
    };
  }
  if (named) return { text: "ROCm missing", tooltip: `There is no ROCm install at ${named}.`, warning: true };
  return installs.length > 0
    ? { text: "Select ROCm", tooltip: "No ROCm install is selected." }
    : { text: "No ROCm", tooltip: "No ROCm install was found. Files are still checked." };
}

function targetStatus(targets: string[], reasons: string[]): Status {
  if (targets.length === 0) return { text: "Select GPU", tooltip: "No GPU target is selected." };
  const text = targets.length > 3 ? `${targets.slice(0, 2).join(", ")} +${targets.length - 2}` : targets.join(", ");
  return { text, tooltip: [`GPU targets: ${targets.join(", ")}`, ...reasons].join("\n"), warning: reasons.length > 0 };
}

function createItem(command: string, name: string, icon: string, priority: number) {
  const item: StatusBarItem = window.createStatusBarItem(command, StatusBarAlignment.Left, priority);
  item.name = name;
  const show = (folder: WorkspaceFolder, { text, tooltip, warning }: Status) => {
    item.text = `$(${warning ? "warning" : icon}) ${text.replaceAll("$(", "\\$(")}`;
    item.tooltip = inFolder(folder, tooltip);
    item.accessibilityInformation = { label: item.tooltip, role: "button" };
    item.backgroundColor = warning ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    item.command = { title: name, command, arguments: [folder.uri] };
    item.show();
  };
  return { item, show };
}

export function activateStatusBar(context: ExtensionContext, server: Server, selection: Selection): void {
  const installItem = createItem("rocm.selectInstall", "ROCm Install", "package", 11);
  const targetItem = createItem("rocm.selectTarget", "ROCm GPU Target", "chip", 10);
  let lastActive: WorkspaceFolder | undefined;
  let latest = 0;

  /** The folder last worked in; before any, the first that is a ROCm project. */
  async function shownFolder(): Promise<WorkspaceFolder | undefined> {
    lastActive = activeFolder() ?? (lastActive && workspace.getWorkspaceFolder(lastActive.uri));
    for (const folder of lastActive ? [lastActive] : (workspace.workspaceFolders ?? [])) {
      if (await selection.isRocmProject(folder)) return folder;
    }
    return undefined;
  }

  async function update(): Promise<void> {
    const turn = ++latest;
    const folder = await shownFolder();
    if (!folder) {
      if (turn === latest) for (const { item } of [installItem, targetItem]) item.hide();
      return;
    }
    const [choice, targets] = await Promise.all([selection.install(folder.uri), selection.targets(folder)]);
    const reasons = await server.request("rocm/checkTargets", { targets, installRoot: choice.install?.root });
    if (turn !== latest) return;
    installItem.show(folder, installStatus(choice));
    targetItem.show(folder, targetStatus(targets, reasons));
  }

  const refresh = () => void update().catch((error: Error) => log.error(error));
  refresh();
  context.subscriptions.push(
    installItem.item,
    targetItem.item,
    server.onDidStart(refresh),
    selection.onDidChange(refresh),
    workspace.onDidChangeWorkspaceFolders(refresh),
    workspace.onDidSaveTextDocument((document) => needsServer(document) && refresh()),
    workspace.onDidOpenTextDocument((document) => needsServer(document) && refresh()),
    window.onDidChangeActiveTextEditor(() => (activeFolder() ?? lastActive) !== lastActive && refresh()),
    window.onDidChangeWindowState(({ focused }) => focused && refresh()),
  );
}
