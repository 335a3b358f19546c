import {
  TextDocuments,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { EditorTraits } from "../protocol";
import type { Finding } from "../rules/rule";
import { checkProject } from "../workspace/check";
import { ConfigError, Configs, defaultConfig, type Config } from "../workspace/config";
import { realDisk, type Disk } from "../workspace/disk";
import type { Project } from "../workspace/project";
import { Workspace } from "../workspace/workspace";
import { SettingsStore } from "./settings";

/** Registers its handlers, and returns the capabilities that it adds. */
export type Feature = (session: Session) => ServerCapabilities;

/** Undefined for a document that is no file, such as an old revision. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === "file" ? parsed.fsPath : undefined;
}

/** What the features share: the editor's documents over the disk, the projects and the settings. */
export class Session {
  readonly documents = new TextDocuments(TextDocument);
  /** The open files, by path. */
  readonly open = new Map<string, TextDocument>();
  readonly disk: Disk = {
    read: (path, maxBytes) => this.open.get(path)?.getText() ?? realDisk.read(path, maxBytes),
    exists: (path) => this.open.has(path) || realDisk.exists(path),
    list: realDisk.list,
  };
  readonly workspace = new Workspace(this.disk);
  readonly settings: SettingsStore;
  /** What `workspace/executeCommand` can run. */
  readonly commands = new Map<string, (...args: unknown[]) => unknown>();
  /** The configs that could not be used, by path. */
  readonly configErrors = new Map<string, ConfigError>();
  private configs = new Configs(this.disk);
  private findings = new WeakMap<Project, Promise<Finding[]>>();

  constructor(
    readonly connection: Connection,
    readonly client: ClientCapabilities,
    readonly folders: Set<string>,
    readonly editor?: EditorTraits,
  ) {
    this.settings = new SettingsStore(connection, client.workspace?.configuration === true, folders);
  }

  uriOf(path: string): string {
    return this.open.get(path)?.uri ?? URI.file(path).toString();
  }

  /** A broken config must not silence the checks, so the defaults stand in for it. */
  configOf(path: string): Config {
    try {
      return this.configs.of(path);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      this.configErrors.set(error.path, error);
      return defaultConfig;
    }
  }

  findingsOf(project: Project): Promise<Finding[]> {
    const findings =
      this.findings.get(project) ??
      this.settings
        .selectionFor(project.root.path)
        .then((selection) => checkProject(project, selection, (path) => this.configOf(path)));
    this.findings.set(project, findings);
    return findings;
  }

  /** Settings or a config changed: the projects stand, but their findings do not. */
  forgetFindings(): void {
    this.configs = new Configs(this.disk);
    this.configErrors.clear();
    this.findings = new WeakMap();
  }
}
