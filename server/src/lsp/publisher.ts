import { CancellationTokenSource, type Diagnostic } from "vscode-languageserver";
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
  private rounds = { started: 0, published: 0 };

  constructor(
    private readonly session: Session,
    private readonly workspaceCheck: WorkspaceCheck,
  ) {}

  async refresh(): Promise<void> {
    const { open, thread } = this.session;
    const [{ token }, round] = [this.upToDate, ++this.rounds.started];
    const isIdle = open.size === 0 && !thread.isRunning;
    const own = isIdle ? nothingFound : await thread.ask("checkOpenFiles", [...open.keys()], token);
    if (!own || token.isCancellationRequested || round < this.rounds.published) return;
    this.rounds.published = round;
    const { findings, configErrors } = this.workspaceCheck.results;
    this.publish(new Map([...findings, ...own.findings]), new Map([...configErrors, ...own.configErrors]));
  }

  /** Makes the running refreshes stop, since what they work on is outdated. */
  abandon(): void {
    this.upToDate.cancel();
    this.upToDate = new CancellationTokenSource();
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
