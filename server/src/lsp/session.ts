import {
  TextDocuments,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { EditorTraits } from "../protocol";
import { Pace } from "./pace";
import { SettingsStore } from "./settings";
import { Thread } from "./thread";

/** Registers its handlers, and returns the capabilities that it adds. */
export type Feature = (session: Session) => ServerCapabilities;

/** What the features share: the editor's documents, the settings, and the thread that has the open files' projects. */
export class Session {
  readonly documents = new TextDocuments(TextDocument);
  /** The open files, by path. */
  readonly open = new Map<string, TextDocument>();
  readonly openText = (path: string) => this.open.get(path)?.getText();
  readonly thread = new Thread(this);
  readonly pace = new Pace();
  readonly settings: SettingsStore;
  /** What `workspace/executeCommand` can run. */
  readonly commands = new Map<string, (...args: unknown[]) => unknown>();

  constructor(
    readonly connection: Connection,
    readonly client: ClientCapabilities,
    readonly folders: Set<string>,
    readonly editor?: EditorTraits,
  ) {
    this.settings = new SettingsStore(connection, client.workspace?.configuration === true, folders);
  }
}
