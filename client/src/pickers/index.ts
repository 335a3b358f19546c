import type { ExtensionContext } from "vscode";
import { folderCommand } from "../commands";
import type { Selection } from "../selection";
import type { Server } from "../server";
import { pickInstall } from "./install";
import { pickTargets } from "./target";

export { pickInstall, pickTargets };

export function activatePickers(context: ExtensionContext, server: Server, selection: Selection): void {
  context.subscriptions.push(
    folderCommand("rocm.selectInstall", (folder) => pickInstall(folder, server, selection)),
    folderCommand("rocm.selectTarget", (folder) => pickTargets(folder, server, selection)),
  );
}
