import { homedir } from "node:os";
import {
  ConfigurationTarget,
  EventEmitter,
  workspace,
  type ExtensionContext,
  type Uri,
  type WorkspaceFolder,
} from "vscode";
import type { Install, InstallsResult, MachineGpusResult, ProjectDescription } from "../../server/src/protocol";
import { resolveSetting, userEnvironment } from "./build";
import { hasCMakeLists } from "./folders";
import { log } from "./log";
import type { Server } from "./server";
import { readSetting } from "./settings";

export interface InstallChoice extends InstallsResult {
  /** The place that the settings name. Without an `install`, there is none there. */
  named?: string;
  /** The named install, or else the machine's only usable one. */
  install?: Install;
}

/** The install and GPU targets of each workspace folder. They are kept in its settings. */
export class Selection {
  private readonly changed = new EventEmitter<void>();
  private readonly lastRoots = new Map<string | undefined, string | undefined>();
  readonly onDidChange = this.changed.event;

  constructor(
    context: ExtensionContext,
    private readonly server: Server,
  ) {
    server.installPath = async (scope) => {
      const { named, install } = await this.install(scope);
      return install?.root ?? named;
    };
    context.subscriptions.push(
      this.changed,
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("rocm") && this.changed.fire()),
    );
  }

  /** Looks afresh each time, since installs come and go while the editor is open. */
  async install(scope?: Uri): Promise<InstallChoice> {
    const setting = readSetting("installPath", scope);
    const named = setting ? resolveSetting(scope?.fsPath ?? homedir(), setting) : undefined;
    const found = await this.server.request("rocm/installs", { extraRoots: named ? [named] : [] });
    const candidates = found.installs.filter(({ namedAs, lacks }) =>
      named ? namedAs?.includes(named) : lacks.length === 0,
    );
    const install = candidates.length === 1 ? candidates[0] : undefined;

    const key = scope?.toString();
    const moved = this.lastRoots.has(key) && this.lastRoots.get(key) !== install?.root;
    this.lastRoots.set(key, install?.root);
    if (moved) this.server.settingsChanged();
    return { ...found, named, install };
  }

  /** Aliases such as "fiji" give way to the names that binaries carry. */
  async targets(folder: WorkspaceFolder, written = readSetting("gpuTargets", folder.uri)): Promise<string[]> {
    const gpus = await this.server.request("rocm/gpus", {});
    return written.map((target) => gpus.find(({ aliases }) => aliases.includes(target))?.name ?? target);
  }

  async setInstall(folder: WorkspaceFolder, root: string): Promise<void> {
    await workspace
      .getConfiguration("rocm", folder.uri)
      .update("installPath", root, ConfigurationTarget.WorkspaceFolder);
  }

  async setTargets(folder: WorkspaceFolder, targets: string[]): Promise<void> {
    await workspace
      .getConfiguration("rocm", folder.uri)
      .update("gpuTargets", targets, ConfigurationTarget.WorkspaceFolder);
  }

  machineGpus(folder: WorkspaceFolder): Promise<MachineGpusResult> {
    const environment = userEnvironment(readSetting("environment", folder.uri), process.env);
    return this.server.request("rocm/machineGpus", { environment });
  }

  /** A project that cannot be described is unknown, and can still be built. */
  async project(folder: WorkspaceFolder): Promise<ProjectDescription> {
    try {
      return await this.server.request("rocm/describeProject", { folder: folder.uri.fsPath });
    } catch (error) {
      log.error(error as Error);
      return { usesRocm: false, targets: [] };
    }
  }

  async isRocmProject(folder: WorkspaceFolder): Promise<boolean> {
    const targets = workspace.getConfiguration("rocm", folder.uri).inspect("gpuTargets");
    if (targets?.workspaceFolderValue !== undefined) return true;
    return (hasCMakeLists(folder) || this.server.isRunning) && (await this.project(folder)).usesRocm;
  }
}
