import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { CancellationToken, type MessageConnection, type WorkDoneProgressServerReporter } from "vscode-languageserver";
import type { Session } from "../session";
import { check, connectThrough, progress, selectionFor, warning, type News, type Results } from "./messages";

/** Set by the build: the directory that holds the bundles. */
declare const BUNDLE_DIRECTORY: string;

const nothingFound: Results = { findings: new Map(), configErrors: new Map() };
const noNews = (): Pick<News, "changes" | "isReconfigured"> => ({ changes: new Map(), isReconfigured: false });

/**
 * Checks every supported file of the workspace folders, and keeps the results up to date. A large project takes seconds
 * to evaluate, so this happens in a thread of its own, where it holds up no hover.
 */
export class WorkspaceCheck {
  results = nothingFound;
  private thread?: { worker: Worker; connection: MessageConnection };
  private news = noNews();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: Session) {}

  get isActive(): boolean {
    return this.thread !== undefined;
  }

  changed(path: string, madeOrRemoved: boolean): void {
    if (this.thread) this.news.changes.set(path, madeOrRemoved || this.news.changes.get(path) === true);
  }

  reconfigured(): void {
    this.news.isReconfigured = true;
  }

  /** Searches and checks, with progress. Cancelling keeps what was found. */
  async run(): Promise<{ files: number }> {
    const reporter = await this.session.connection.window.createWorkDoneProgress();
    reporter.begin("Checking the workspace for ROCm mistakes", 0, undefined, true);
    return this.inTurn(async () => ({ files: await this.ask(reporter) })).finally(() => reporter.done());
  }

  /** Says whether there was anything to catch up with. */
  update(): Promise<boolean> {
    return this.inTurn(async () => {
      const isOutdated = this.isActive && (this.news.changes.size > 0 || this.news.isReconfigured);
      if (isOutdated) await this.ask();
      return isOutdated;
    });
  }

  stop(): void {
    this.thread?.connection.dispose();
    void this.thread?.worker.terminate();
    this.thread = undefined;
    this.results = nothingFound;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  /** Only a check that the user started has a reporter, and searches the folders. */
  private async ask(reporter?: WorkDoneProgressServerReporter): Promise<number> {
    const { connection } = (this.thread ??= this.start());
    const open = new Map(Array.from(this.session.open, ([path, document]) => [path, document.getText()]));
    const news = { ...this.news, open, folders: reporter && [...this.session.folders] };
    this.news = noNews();
    connection.onNotification(progress, ({ done, total }) =>
      reporter?.report(Math.floor((100 * done) / total), `${done} of ${total} files`),
    );
    const { files, ...results } = await connection.sendRequest(check, news, reporter?.token ?? CancellationToken.None);
    this.results = results;
    return files;
  }

  private start() {
    const { connection: editor, settings } = this.session;
    const worker = new Worker(join(BUNDLE_DIRECTORY, "workspaceCheck.js"));
    const connection = connectThrough(worker);
    worker.on("error", (error) => {
      editor.window.showErrorMessage(`The ROCm check of the workspace failed: ${error.message}`);
      this.stop();
    });
    connection.onRequest(selectionFor, ({ path }) => settings.selectionFor(path));
    connection.onNotification(warning, ({ message }) => editor.console.warn(message));
    connection.listen();
    return { worker, connection };
  }
}
