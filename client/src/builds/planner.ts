import type { WorkspaceFolder } from "vscode";
import type { Install } from "../../../server/src/protocol";
import { planBuild, Refusal, refuseFolder, refuseInstall, type BuildPlan } from "../build";
import { requireTrust } from "../commands";
import { pickInstall, pickTargets } from "../pickers";
import type { InstallChoice, Selection } from "../selection";
import type { Server } from "../server";
import { readSetting, readSettings } from "../settings";

/** What a task may choose for itself. */
export interface Overrides {
  gpuTargets?: string[];
  buildType?: string;
}

/** Turns a folder's settings into a plan. Every process that the extension starts comes after its check of trust. */
export class Planner {
  constructor(
    private readonly server: Server,
    private readonly selection: Selection,
    private readonly storageDirectory: string,
  ) {}

  /** Asks for what is not chosen yet. Undefined when the user dismisses a question. */
  async askAndPlan(folder: WorkspaceFolder, overrides: Overrides = {}): Promise<BuildPlan | undefined> {
    const { server, selection } = this;
    requireTrust();
    refuseFolder(folder.uri.fsPath);
    const { install, named, installs } = await selection.install(folder.uri);
    const isOpen = !install && !named && installs.some(({ lacks }) => lacks.length === 0);
    if (isOpen && !(await pickInstall(folder, server, selection))) return undefined;
    refuseInstall(requireInstall(await selection.install(folder.uri)));

    const targets = overrides.gpuTargets ?? readSetting("gpuTargets", folder.uri);
    if (targets.length === 0 && !(await pickTargets(folder, server, selection))) return undefined;
    return this.plan(folder, overrides);
  }

  /** Throws a Refusal where something is missing. */
  async plan(folder: WorkspaceFolder, overrides: Overrides = {}): Promise<BuildPlan> {
    requireTrust();
    refuseFolder(folder.uri.fsPath);
    const settings = readSettings(folder.uri);
    const choice = await this.selection.install(folder.uri);
    const install = requireInstall(choice);
    refuseInstall(install);

    const gpuTargets = await this.selection.targets(folder, overrides.gpuTargets);
    const reasons = await this.server.request("rocm/checkTargets", { targets: gpuTargets, installRoot: install.root });
    if (reasons.length > 0) throw new Refusal(reasons.join(" "), "selectTarget");

    return planBuild({
      folder: folder.uri.fsPath,
      install,
      project: await this.selection.project(folder),
      settings: { ...settings, gpuTargets, buildType: overrides.buildType ?? settings.buildType },
      inherited: process.env,
      rocmPackages: choice.rocmPackages,
      storageDirectory: this.storageDirectory,
    });
  }
}

function requireInstall({ install, named, installs }: InstallChoice): Install {
  if (install) return install;
  if (named)
    throw new Refusal(
      `There is no ROCm install at ${named}, which rocm.installPath names. Select another.`,
      "selectInstall",
    );
  const [first] = installs;
  if (!first) throw new Refusal("No ROCm install was found. Install ROCm, or browse to where it is.", "selectInstall");
  if (installs.every(({ lacks }) => lacks.length > 0)) refuseInstall(first);
  throw new Refusal("This machine has several ROCm installs, and none is selected.", "selectInstall");
}
