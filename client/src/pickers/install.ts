import { QuickPickItemKind, window, type QuickPickItem, type WorkspaceFolder } from "vscode";
import type { Install } from "../../../server/src/protocol";
import { describeLacks, installName, Refusal } from "../build";
import { requireTrust } from "../commands";
import { inFolder } from "../folders";
import type { Selection } from "../selection";
import type { Server } from "../server";

function installItem(install: Install, current?: Install): QuickPickItem & { root: string } {
  const usable = install.lacks.length === 0;
  return {
    root: install.root,
    label: `$(${install.root === current?.root ? "check" : usable ? "package" : "warning"}) ${installName(install)}`,
    description: install.root,
    detail: usable ? `Found through ${install.foundBy.join(", ")}` : `Lacks ${describeLacks(install)}`,
  };
}

/** Whether the user chose one. */
export async function pickInstall(folder: WorkspaceFolder, server: Server, selection: Selection): Promise<boolean> {
  requireTrust();
  const { installs, install: current } = await selection.install(folder.uri);
  const group = (label: string, members: Install[]) => [
    { label, kind: QuickPickItemKind.Separator },
    ...members.map((install) => installItem(install, current)),
  ];
  const items: (QuickPickItem & { root?: string })[] = [
    ...group(
      "Can build",
      installs.filter(({ lacks }) => lacks.length === 0),
    ),
    ...group(
      "Incomplete",
      installs.filter(({ lacks }) => lacks.length > 0),
    ),
    { label: "", kind: QuickPickItemKind.Separator },
    { label: "$(folder-opened) Browse...", description: "for the root of another install", alwaysShow: true },
  ];
  const picked = await window.showQuickPick(items, {
    title: inFolder(folder, "Select ROCm Install"),
    placeHolder:
      installs.length > 0
        ? "The install to check against and build with"
        : "No ROCm install was found in the usual places",
    matchOnDescription: true,
  });
  const root = picked && (picked.root ?? (await browse(server)));
  if (root) await selection.setInstall(folder, root);
  return root !== undefined;
}

async function browse(server: Server): Promise<string | undefined> {
  const [uri] =
    (await window.showOpenDialog({ canSelectFiles: false, canSelectFolders: true, title: "Root of a ROCm Install" })) ??
    [];
  if (!uri) return undefined;
  const { installs } = await server.request("rocm/installs", { extraRoots: [uri.fsPath] });
  const install = installs.find(({ namedAs }) => namedAs?.includes(uri.fsPath));
  if (install) return install.root;
  throw new Refusal(
    `There is no ROCm install at ${uri.fsPath}. Choose the folder that holds its bin, include and lib.`,
    "selectInstall",
  );
}
