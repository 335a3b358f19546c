import { setImmediate as nextTurn } from "node:timers/promises";
import type { Diagnostic } from "vscode-languageserver";
import type { Finding } from "../rules/rule";
import { withoutRepeats } from "../workspace/check";
import type { Project } from "../workspace/project";
import { configDiagnostic, diagnosticOf } from "./diagnostics";
import type { Session } from "./session";

/** Keeps the editor's diagnostics in step with the projects of the open files and of the checked ones. */
export class Publisher {
  /** The files of a workspace check that concern ROCm. They stay in Problems, and up to date, while closed. */
  readonly checked = new Set<string>();
  private readonly projects = new Map<string, Project>();
  private readonly published = new Map<string, string>();
  private round = 0;

  constructor(private readonly session: Session) {}

  /** A file's project may now be another one, or none. Without a path, every file's may. */
  reassign(path?: string): void {
    if (path === undefined) this.projects.clear();
    else this.projects.delete(path);
  }

  /** Lets other requests in between projects, and gives way to a later call. */
  async refresh(): Promise<void> {
    const round = ++this.round;
    const findings = new Map<Project, Finding[]>();
    for (const path of new Set([...this.session.open.keys(), ...this.checked])) {
      const project = await this.projectOf(path);
      if (project && !findings.has(project)) findings.set(project, await this.session.findingsOf(project));
      if (round !== this.round) return;
    }
    this.publish(findings);
    this.session.workspace.keepOnly((project) => findings.has(project));
  }

  /** Makes a running refresh stop, since what it works on is outdated. */
  abandon(): void {
    this.round++;
  }

  async projectOf(path: string): Promise<Project | undefined> {
    const known = this.projects.get(path);
    if (known && this.session.workspace.isCurrent(known)) return known;
    this.projects.delete(path);
    await nextTurn();
    try {
      const project = await this.session.workspace.projectOf(path);
      if (project) this.projects.set(path, project);
      return project;
    } catch (error) {
      this.session.connection.console.warn(`${path} was not checked: ${String(error)}`);
      return undefined;
    }
  }

  private publish(findings: Map<Project, Finding[]>): void {
    const { session } = this;
    const byFile = new Map<string, Diagnostic[]>();
    // An open file gets an answer even when it has no findings.
    for (const path of [...this.published.keys(), ...session.open.keys()]) byFile.set(path, []);
    const all = [...findings].flatMap(([project, each]) => each.map((finding) => ({ ...finding, project })));
    for (const finding of withoutRepeats(all)) {
      const diagnostics = byFile.get(finding.span.file) ?? [];
      diagnostics.push(diagnosticOf(session, finding.project, finding));
      byFile.set(finding.span.file, diagnostics);
    }
    for (const [path, error] of session.configErrors) byFile.set(path, [configDiagnostic(error)]);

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
