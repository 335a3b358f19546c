import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Connection } from "vscode-languageserver";
import { URI } from "vscode-uri";
import * as z from "zod/mini";
import type { Selection } from "../rules/rule";
import { isInside } from "../workspace/paths";

/** The part of the `rocm` section that the server reads. A value of the wrong type counts as unset. */
const schema = z.catch(z.object({ installPath: z.catch(z.string(), ""), inlayHints: z.catch(z.boolean(), true) }), {
  installPath: "",
  inlayHints: true,
});

export type Settings = z.infer<typeof schema>;

/** The `rocm` settings of each workspace folder, asked for once until they change. */
export class SettingsStore {
  private readonly byFolder = new Map<string | undefined, Promise<{ settings: Settings; selection: Selection }>>();
  private readonly listeners: (() => void)[] = [];
  private pushed: unknown;

  constructor(
    private readonly connection: Connection,
    private readonly canPull: boolean,
    private readonly folders: Set<string>,
  ) {}

  /** `pushed` is the section as sent by an editor that cannot be asked for it. */
  changed(pushed: unknown = this.pushed): void {
    this.pushed = pushed;
    this.byFolder.clear();
    for (const listener of this.listeners) listener();
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** The innermost workspace folder that holds a file. */
  folderOf(path: string): string | undefined {
    return [...this.folders].filter((each) => isInside(each, path)).sort((a, b) => b.length - a.length)[0];
  }

  async settingsFor(path: string): Promise<Settings> {
    return (await this.entryFor(path)).settings;
  }

  async selectionFor(path: string): Promise<Selection> {
    return (await this.entryFor(path)).selection;
  }

  private entryFor(path: string) {
    const folder = this.folderOf(path);
    const entry = this.byFolder.get(folder) ?? this.load(folder);
    this.byFolder.set(folder, entry);
    return entry;
  }

  private async load(folder: string | undefined) {
    const item = { section: "rocm", scopeUri: folder && URI.file(folder).toString() };
    const pulled: unknown = this.canPull ? await this.connection.workspace.getConfiguration(item) : undefined;
    const settings = schema.parse(pulled ?? this.pushed);
    if (!settings.installPath) return { settings, selection: {} };
    const { installMeantBy } = await import("../install/find");
    const path = settings.installPath
      .replace(/^\$\{workspaceFolder\}/, () => folder ?? ".")
      .replace(/^(~(?=\/|$)|\$\{userHome\})/, homedir);
    const install = installMeantBy(resolve(folder ?? "", path));
    if (!install) {
      this.connection.console.warn(`rocm.installPath: ${settings.installPath} is not a ROCm install`);
    }
    return { settings, selection: { install } };
  }
}
