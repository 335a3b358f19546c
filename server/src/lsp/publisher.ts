import { CancellationTokenSource, type CancellationToken, type Diagnostic } from "vscode-languageserver";
import { withoutRepeats } from "../workspace/findings";
import type { Located } from "../workspace/positions";
import { configDiagnostic, diagnosticOf } from "./diagnostics";
import { uriOf } from "./paths";
import type { Session } from "./session";
import { nothingFound, type WorkspaceCheck } from "./workspaceCheck";

/** Keeps the editor's diagnostics in step with the projects of the open files and with the workspace check. */
export class Publisher {
  private readonly published = new Map<string, string>();
  private upToDate = new CancellationTokenSource();
  private running: Promise<unknown> = Promise.resolve();
  private waiting?: Promise<void>;

  constructor(
    private readonly session: Session,
    private readonly workspaceCheck: WorkspaceCheck,
  ) {}

  /** One refresh runs at a time. The calls that come meanwhile share the next, which sees all their changes at once. */
  refresh(): Promise<void> {
    if (this.waiting) return this.waiting;
    const { token } = this.upToDate;
    const round: Promise<void> = (this.waiting = this.running.then(() => {
      if (this.waiting === round) this.waiting = undefined;
      return this.checkAndPublish(token);
    }));
    this.running = round.catch(() => {});
    return round;
  }

  /** Makes the refreshes so far stop, since what they work on is outdated. */
  abandon(): void {
    this.upToDate.cancel();
    this.upToDate = new CancellationTokenSource();
    this.waiting = undefined;
  }

  private async checkAndPublish(cancellation: CancellationToken): Promise<void> {
    const { open, thread } = this.session;
    const isIdle = open.size === 0 && !thread.isRunning;
    const own = isIdle ? nothingFound : await thread.ask("checkFiles", [...open.keys()], cancellation);
    if (cancellation.isCancellationRequested) return;
    // The thread has failed, and a refresh that waits would start it on the same files.
    if (!own) return this.abandon();
    const { findings, configErrors } = this.workspaceCheck.results;
    this.publish(new Map([...findings, ...own.findings]), new Map([...configErrors, ...own.configErrors]));
  }

  private publish(findings: Map<string, Located[]>, configErrors: Map<string, string>): void {
    const { session } = this;
    const byFile = new Map<string, Diagnostic[]>();
    // An open file gets an answer even when it has no findings.
    for (const path of [...this.published.keys(), ...session.open.keys()]) byFile.set(path, []);
    for (const finding of withoutRepeats([...findings.values()].flat())) {
      const diagnostics = byFile.get(finding.span.file) ?? [];
      diagnostics.push(diagnosticOf(finding, session.open, session.editor));
      byFile.set(finding.span.file, diagnostics);
    }
    for (const [path, reason] of configErrors) byFile.set(path, [configDiagnostic(reason)]);

    for (const [path, diagnostics] of byFile) {
      const version = session.open.get(path)?.version;
      const state = JSON.stringify([version, diagnostics]);
      if (this.published.get(path) === state) continue;
      void session.connection.sendDiagnostics({ uri: uriOf(path, session.open), version, diagnostics });
      if (diagnostics.length > 0 || version !== undefined) this.published.set(path, state);
      else this.published.delete(path);
    }
  }
}
