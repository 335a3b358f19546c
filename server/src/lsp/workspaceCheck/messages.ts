import type { MessagePort, Worker } from "node:worker_threads";
import { createMessageConnection, PortMessageReader, PortMessageWriter } from "vscode-languageserver/node";
import { NotificationType, RequestType } from "vscode-languageserver";
import type { Selection } from "../../rules/rule";
import type { Located } from "../../workspace/positions";

/** What has happened since the last check. */
export interface News {
  /** Folders to search anew. Without them, the files of the last search are checked again. */
  folders?: string[];
  /** The editor's texts, by path. */
  open: Map<string, string>;
  /** Each changed path, and whether it was made or removed. */
  changes: Map<string, boolean>;
  isReconfigured: boolean;
}

export interface Results {
  /** By the root file of each project. */
  findings: Map<string, Located[]>;
  configErrors: Map<string, string>;
}

export const check = new RequestType<News, Results & { files: number }, void>("check");
export const selectionFor = new RequestType<{ path: string }, Selection, void>("selectionFor");
export const progress = new NotificationType<{ done: number; total: number }>("progress");
export const warning = new NotificationType<{ message: string }>("warning");

export function connectThrough(port: MessagePort | Worker) {
  return createMessageConnection(new PortMessageReader(port), new PortMessageWriter(port));
}
