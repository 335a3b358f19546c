import type { MessagePort, Worker } from "node:worker_threads";
import { NotificationType, RequestType, type ClientCapabilities } from "vscode-languageserver";
import { createMessageConnection, PortMessageReader, PortMessageWriter } from "vscode-languageserver/node";
import type { EditorTraits } from "../../protocol";
import type { Selection } from "../../rules/rule";

/** What a thread starts with. */
export interface Setup {
  client: ClientCapabilities;
  editor?: EditorTraits;
  /** Tells of each edit at once. Unlike the connection, it can be read in the middle of an evaluation. */
  edits: MessagePort;
}

export interface EditNotice {
  path: string;
  /** The `serial` of the news that will bring its text. */
  serial: number;
}

/** What has happened since the last question. */
export interface News {
  serial: number;
  changes: Change[];
  /** Settings or a config changed: the projects stand, but their findings do not. */
  isReconfigured: boolean;
  /** Files may have changed that `changes` lacks. */
  mayBeIncomplete: boolean;
}

export interface Change {
  path: string;
  madeOrRemoved: boolean;
  /** Absent for a file that is not open. */
  document?: { uri: string; text: string };
}

/** The reply is null where the question was cancelled, or an edit ended the evaluation that it needed. */
export const question = new RequestType<
  { news: News; name: string; params: unknown },
  { answer: unknown } | null,
  void
>("question");
export const selectionFor = new RequestType<{ path: string }, Selection, void>("selectionFor");
/** An evaluation is taking long, and nothing will be answered before it ends. */
export const busy = new NotificationType<void>("busy");
export const progress = new NotificationType<Progress>("progress");
export const warning = new NotificationType<{ message: string }>("warning");

export interface Progress {
  done: number;
  total: number;
}

export function connectThrough(port: MessagePort | Worker) {
  return createMessageConnection(new PortMessageReader(port), new PortMessageWriter(port));
}
