import { QuickPickItemKind, ThemeIcon, window, type QuickPickItem, type WorkspaceFolder } from "vscode";
import { normalTarget, processorOf } from "../build";
import { inFolder } from "../folders";
import type { Selection } from "../selection";
import type { Server } from "../server";
import { featureVariants, targetGroups, type TargetRow, type TargetSources } from "./targetRows";

type Item = QuickPickItem & { row?: TargetRow };

/** Whether the user accepted a choice. */
export async function pickTargets(folder: WorkspaceFolder, server: Server, selection: Selection): Promise<boolean> {
  const [catalog, gpus, project, { install }, current] = await Promise.all([
    server.request("rocm/gpus", {}),
    selection.machineGpus(folder),
    selection.project(folder),
    selection.install(folder.uri),
    selection.targets(folder),
  ]);
  const machine = "gpus" in gpus ? gpus.gpus : [];
  const named = project.targets.map(normalTarget);
  // An integrated GPU beside a discrete one is seldom the one meant.
  const suggested = machine.filter((gpu) => !gpu.integrated || machine.every(({ integrated }) => integrated));
  let selected = current.length > 0 ? current.map(normalTarget) : suggested.map(({ target }) => target);

  for (;;) {
    const answer = await showTargets(inFolder(folder, "Select GPU Target"), {
      catalog,
      machine,
      named,
      selected,
      install,
    });
    if (!answer) return false;
    if (!answer.refine) {
      await selection.setTargets(folder, answer.ticked);
      return true;
    }
    selected = await pickFeatures(answer.refine, answer.ticked);
  }
}

function showTargets(title: string, sources: TargetSources) {
  const picker = window.createQuickPick<Item>();
  picker.title = title;
  picker.placeholder = "Search by target or product, such as gfx942, MI300 or 7900";
  picker.canSelectMany = true;
  picker.matchOnDescription = true;
  picker.items = targetGroups(sources).flatMap(({ title: label, rows }) => [
    { label, kind: QuickPickItemKind.Separator },
    ...rows.map(itemFor),
  ]);
  picker.selectedItems = picker.items.filter(({ row }) => row && sources.selected.includes(row.target));

  const targetsOf = (items: readonly Item[]) => items.flatMap(({ row }) => row?.target ?? []);
  return new Promise<{ ticked: string[]; refine?: TargetRow } | undefined>((resolve) => {
    picker.onDidAccept(() => {
      // Typing a name and pressing Enter ticks nothing, yet plainly means that row.
      const typed = picker.value !== "" && picker.selectedItems.length === 0;
      resolve({ ticked: targetsOf(typed ? picker.activeItems : picker.selectedItems) });
    });
    picker.onDidTriggerItemButton(({ item }) => resolve({ ticked: targetsOf(picker.selectedItems), refine: item.row }));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}

function itemFor(row: TargetRow): Item {
  return {
    row,
    label: row.target,
    description: row.description,
    detail: row.detail && `$(${row.buildable ? "info" : "warning"}) ${row.detail}`,
    buttons:
      row.features.length > 0
        ? [{ iconPath: new ThemeIcon("gear"), tooltip: `Choose ${row.features.join(" and ")}` }]
        : [],
  };
}

async function pickFeatures({ target, features }: TargetRow, ticked: string[]): Promise<string[]> {
  const processor = processorOf(target);
  const items = featureVariants(processor, features).map(({ target: label, description }) => ({
    label,
    description,
    picked: label !== processor && ticked.includes(label),
  }));
  const picked = await window.showQuickPick(items, {
    title: `Features of ${processor}`,
    placeHolder: "Targets of one processor must all name the same features",
    canPickMany: true,
  });
  if (!picked?.length) return ticked;
  return [...ticked.filter((other) => processorOf(other) !== processor), ...picked.map(({ label }) => label)];
}
