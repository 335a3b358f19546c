import {
  TextDocuments,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { EditorTraits } from "../protocol";
import type { Selection } from "../rules/rule";
import type { Checker } from "../workspace/checker";
import { withUnsaved } from "../workspace/disk";
import type { Project } from "../workspace/project";
import { Workspace } from "../workspace/workspace";
import { Pace } from "./pace";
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
  readonly disk = withUnsaved((path) => this.open.get(path)?.getText());
  readonly workspace = new Workspace(this.disk);
  readonly pace = new Pace();
  readonly settings: SettingsStore;
  /** What `workspace/executeCommand` can run. */
  readonly commands = new Map<string, (...args: unknown[]) => unknown>();
  private checker?: Promise<Checker>;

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

  /** The rules are loaded only once a project concerns ROCm. */
  async checkerFor({ root }: Project): Promise<{ checker: Checker; selection: Selection }> {
    const checker = await (this.checker ??= import("../workspace/checker").then(
      ({ Checker }) => new Checker(this.disk),
    ));
    return { checker, selection: await this.settings.selectionFor(root.path) };
  }

  /** Settings or a config changed: the projects stand, but their findings do not. */
  forgetFindings(): void {
    this.checker = undefined;
  }
}
