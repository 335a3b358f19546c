import { join } from "node:path";
import { MessageChannel, Worker, type MessagePort } from "node:worker_threads";
import { CancellationToken, Emitter, type MessageConnection } from "vscode-languageserver";
import type { Session } from "../session";
import { busy, connectThrough, progress, question, selectionFor, warning } from "./messages";
import type { EditNotice, News, Progress, Setup } from "./messages";
import type { Questions } from "./worker";

/** Set by the build: the directory that holds the bundles. */
declare const BUNDLE_DIRECTORY: string;

// By default each thread reserves so much address space for code that two would not start under a low `ulimit -v`.
const resourceLimits = { codeRangeSizeMb: 64 };

type Params<Name extends keyof Questions> = Parameters<Questions[Name]>[1];
type Answer<Name extends keyof Questions> = Awaited<ReturnType<Questions[Name]>>;

/**
 * A thread that evaluates projects and answers questions about them. A large project takes seconds, during which the
 * server itself stays free. The thread starts with the first question, and anew after it has failed.
 */
export class Thread {
  private readonly progressed = new Emitter<Progress>();
  readonly onProgress = this.progressed.event;
  private readonly becameBusy = new Emitter<void>();
  /** Whether it ended with an error, and has not been started since. */
  hasFailed = false;
  private isBusy = false;
  private running?: { worker: Worker; connection: MessageConnection; edits: MessagePort };
  private serial = 0;
  /** Each path that has changed since the last question, and whether it was made or removed. */
  private readonly changes = new Map<string, boolean>();
  private isReconfigured = false;
  private mayBeIncomplete = false;

  constructor(private readonly session: Session) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  get hasNews(): boolean {
    return this.isRunning && (this.changes.size > 0 || this.isReconfigured || this.mayBeIncomplete);
  }

  changed(path: string, madeOrRemoved: boolean): void {
    if (!this.running) return;
    const isMadeOrRemoved = madeOrRemoved || this.changes.get(path) === true;
    // The last in order is taken for the file being edited.
    this.changes.delete(path);
    this.changes.set(path, isMadeOrRemoved);
  }

  /** Ends the evaluation that is under way, if the edit makes it useless. */
  interrupt(path: string): void {
    this.running?.edits.postMessage({ path, serial: this.serial + 1 } satisfies EditNotice);
  }

  reconfigured(): void {
    this.isReconfigured = true;
  }

  distrustFiles(): void {
    this.mayBeIncomplete = true;
  }

  /** A question that an edit interrupts is asked again at the next pause. Undefined if it is cancelled, or the thread ends. */
  async ask<Name extends keyof Questions>(
    name: Name,
    params: Params<Name>,
    cancellation = CancellationToken.None,
  ): Promise<Answer<Name> | undefined> {
    while (!cancellation.isCancellationRequested) {
      const running = (this.running ??= this.start());
      const reply = await running.connection
        .sendRequest(question, { news: this.takeNews(), name, params }, cancellation)
        .catch((error) => (this.running === running ? Promise.reject(error) : { answer: undefined }))
        .finally(() => (this.isBusy = false));
      if (reply) return reply.answer as Answer<Name>;
      await this.session.pace.afterLastEdit();
    }
    return undefined;
  }

  /** The answer to a question, or what `standIn` gives if the thread is held up by a long evaluation. */
  unlessBusy<T>(answer: Promise<T>, standIn: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const listening = this.becameBusy.event(tryStandIn);
      function tryStandIn() {
        listening.dispose();
        standIn().then(resolve, reject);
      }
      if (this.isBusy) tryStandIn();
      answer.then(resolve, reject).finally(() => listening.dispose());
    });
  }

  stop(): void {
    this.running?.connection.dispose();
    void this.running?.worker.terminate();
    this.running = undefined;
  }

  private takeNews(): News {
    const changes = Array.from(this.changes, ([path, madeOrRemoved]) => {
      const open = this.session.open.get(path);
      return { path, madeOrRemoved, document: open && { uri: open.uri, text: open.getText() } };
    });
    const { isReconfigured, mayBeIncomplete } = this;
    const news = { serial: ++this.serial, changes, isReconfigured, mayBeIncomplete };
    this.changes.clear();
    this.isReconfigured = this.mayBeIncomplete = false;
    return news;
  }

  private start() {
    const { connection: toEditor, client, editor, settings, open } = this.session;
    const { port1: edits, port2 } = new MessageChannel();
    const workerData: Setup = { client, editor, edits: port2 };
    const worker = new Worker(join(BUNDLE_DIRECTORY, "worker.js"), {
      workerData,
      transferList: [port2],
      resourceLimits,
    });
    const connection = connectThrough(worker);
    worker.on("error", (error) => {
      toEditor.window.showErrorMessage(`A ROCm check failed: ${error.message}`);
      this.hasFailed = true;
      this.stop();
    });
    connection.onRequest(selectionFor, ({ path }) => settings.selectionFor(path));
    connection.onNotification(warning, ({ message }) => toEditor.console.warn(message));
    connection.onNotification(progress, (made) => this.progressed.fire(made));
    connection.onNotification(busy, () => {
      this.isBusy = true;
      this.becameBusy.fire();
    });
    connection.listen();
    // The server ends with its editor, whatever the thread is doing.
    worker.unref();
    this.hasFailed = false;
    for (const path of open.keys()) this.changes.set(path, false);
    return { worker, connection, edits };
  }
}
