import type { WorkDoneProgressServerReporter } from "vscode-languageserver";
import type { Session } from "./session";
import { Thread } from "./thread";
import type { Results } from "./thread/findings";

export const nothingFound: Results = { findings: new Map(), configErrors: new Map() };

/**
 * Checks every supported file of the workspace folders, and keeps the results up to date. It has a thread of its own,
 * so that it holds up nothing about the open files.
 */
export class WorkspaceCheck {
  readonly thread: Thread;
  private found?: Results;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: Session) {
    this.thread = new Thread(session);
  }

  /** None once its thread has ended, since nothing would keep them up to date. */
  get results(): Results {
    return (this.thread.isRunning && this.found) || nothingFound;
  }

  /** Searches and checks, with progress. Cancelling keeps what was found. */
  async run(): Promise<{ files: number }> {
    const reporter = await this.session.connection.window.createWorkDoneProgress();
    reporter.begin("Checking the workspace for ROCm mistakes", 0, undefined, true);
    return this.inTurn(() => this.search(reporter)).finally(() => reporter.done());
  }

  /** Says whether there was anything to catch up with. */
  update(): Promise<boolean> {
    return this.inTurn(async () => {
      if (!this.thread.hasNews) return false;
      this.found = await this.thread.ask("checkSearchedFiles", [...this.session.folders]);
      return true;
    });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  private async search(reporter: WorkDoneProgressServerReporter): Promise<{ files: number }> {
    if (!this.thread.isRunning) this.found = undefined;
    const listening = this.thread.onProgress(({ done, total }) =>
      reporter.report(Math.floor((100 * done) / total), `${done} of ${total} files`),
    );
    const found = await this.thread
      .ask("searchAndCheck", [...this.session.folders], reporter.token)
      .finally(() => listening.dispose());
    this.found = found ?? this.found;
    return { files: found?.files ?? 0 };
  }
}
