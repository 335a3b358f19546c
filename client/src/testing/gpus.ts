import { basename } from "node:path";
import { ConfigurationTarget, window, workspace, type WorkspaceFolder } from "vscode";
import { Refusal } from "../build";
import { notify } from "../commands";
import type { Mismatch } from "../ctest/compatibility";
import { describeGpus, findGpu } from "../ctest/devices";
import { inFolder } from "../folders";
import type { Selection } from "../selection";
import type { Server } from "../server";
import { readSetting } from "../settings";

export type MismatchAnswer = { rebuildFor: string[] } | "useServed" | "runAnyway";

/** Asks what to do about binaries that hold no code for a GPU. Undefined when the user cancels. */
export async function askAboutMismatch(mismatch: Mismatch, selected: string[]): Promise<MismatchAnswer | undefined> {
  const { binaries, served, unserved } = mismatch;
  const gpus = [...served, ...unserved];
  const wanted = gpus.every((gpu) => gpu.integrated) ? gpus : gpus.filter((gpu) => !gpu.integrated);
  const rebuildFor = [...new Set(wanted.map(({ target }) => target))].sort();

  const answers: { title: string; answer: MismatchAnswer }[] = [{ title: "Run Anyway", answer: "runAnyway" }];
  if (served.length > 0) answers.unshift({ title: `Use Only ${describeGpus(served)}`, answer: "useServed" });
  if (rebuildFor.join() !== selected.join()) {
    answers.unshift({ title: `Rebuild for ${rebuildFor.join(", ")}`, answer: { rebuildFor } });
  }
  const holdings = binaries
    .slice(0, 5)
    .map(({ path, targets }) => `"${basename(path)}" was built for ${targets.join(", ")}.`);
  const detail = [...holdings, "A kernel launch would fail with hipErrorNoBinaryForGpu."].join("\n");
  const message = `The tests hold no code for ${describeGpus(unserved)}.`;
  return (await window.showWarningMessage(message, { modal: true, detail }, ...answers))?.answer;
}

export async function pickDevices(folder: WorkspaceFolder, server: Server, selection: Selection): Promise<void> {
  const machine = await selection.machineGpus(folder);
  if ("unreadable" in machine) {
    throw new Refusal(`This machine's GPUs are unknown: ${machine.unreadable}`, { setting: "rocm.test.devices" });
  }
  if (machine.gpus.length === 0) {
    return notify("Information", "This machine has no AMD GPU. A launcher such as srun can run tests on another.", [
      "Open Setting",
      "workbench.action.openSettings",
      "rocm.test.launcher",
    ]);
  }

  const catalog = await server.request("rocm/gpus", {});
  const chosen = readSetting("test.devices", folder.uri).map((entry) => findGpu(machine.gpus, entry));
  const items = machine.gpus.map((gpu) => ({
    label: describeGpus([gpu]),
    description: [gpu.integrated && "integrated", gpu.uuid].filter(Boolean).join(", "),
    detail: catalog.find(({ name }) => name === (gpu.overriddenFrom ?? gpu.target))?.products.join(", "),
    picked: chosen.includes(gpu),
    index: gpu.index,
  }));
  const picked = await window.showQuickPick(items, {
    title: inFolder(folder, "GPUs for Tests"),
    placeHolder: "Choose none to use every visible GPU",
    canPickMany: true,
  });
  if (!picked) return;
  const devices = picked.length > 0 ? picked.map(({ index }) => index) : undefined;
  await workspace
    .getConfiguration("rocm", folder.uri)
    .update("test.devices", devices, ConfigurationTarget.WorkspaceFolder);
}
