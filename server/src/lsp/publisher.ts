import { setImmediate as nextTurn } from "node:timers/promises";
import type { Diagnostic } from "vscode-languageserver";
import { withoutRepeats } from "../workspace/findings";
import { located, type Located } from "../workspace/positions";
import { configDiagnostic, diagnosticOf } from "./diagnostics";
import type { Session } from "./session";
import type { WorkspaceCheck } from "./workspaceCheck";

/** Keeps the editor's diagnostics in step with the projects of the open files and with the workspace check. */
export class Publisher {
  private readonly published = new Map<string, string>();
  private round = 0;

  constructor(
    private readonly session: Session,
    private readonly workspaceCheck: WorkspaceCheck,
  ) {}

  /** Lets other requests in between projects, and gives way to a later call. */
  async refresh(): Promise<void> {
    const { open, workspace, connection } = this.session;
    const round = ++this.round;
    const findings = new Map<string, Located[]>();
    let configErrors = new Map<string, string>();
    for (const path of [...open.keys()]) {
      const project = await workspace
        .projectOf(path)
        .catch((error) => connection.console.warn(`${path} was not checked: ${String(error)}`));
      if (project && !findings.has(project.root.path)) {
        const { checker, selection } = await this.session.checkerFor(project);
        const own = checker.findingsOf(project, selection).map((finding) => located(project, finding));
        findings.set(project.root.path, own);
        configErrors = checker.configErrors;
        await nextTurn();
      }
      if (round !== this.round) return;
    }
    const { results } = this.workspaceCheck;
    this.publish(new Map([...results.findings, ...findings]), new Map([...results.configErrors, ...configErrors]));
    workspace.forgetUnused();
  }

  /** Makes a running refresh stop, since what it works on is outdated. */
  abandon(): void {
    this.round++;
  }

  private publish(findings: Map<string, Located[]>, configErrors: Map<string, string>): void {
    const { session } = this;
    const byFile = new Map<string, Diagnostic[]>();
    // An open file gets an answer even when it has no findings.
    for (const path of [...this.published.keys(), ...session.open.keys()]) byFile.set(path, []);
    for (const finding of withoutRepeats([...findings.values()].flat())) {
      const diagnostics = byFile.get(finding.span.file) ?? [];
      diagnostics.push(diagnosticOf(session, finding));
      byFile.set(finding.span.file, diagnostics);
    }
    for (const [path, reason] of configErrors) byFile.set(path, [configDiagnostic(reason)]);

    for (const [path, diagnostics] of byFile) {
      const version = session.open.get(path)?.version;
      const state = JSON.stringify([version, diagnostics]);
      if (this.published.get(path) === state) continue;
      void session.connection.sendDiagnostics({ uri: session.uriOf(path), version, diagnostics });
      if (diagnostics.length > 0 || version !== undefined) this.published.set(path, state);
      else this.published.delete(path);
    }
  }
}
