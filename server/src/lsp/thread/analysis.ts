import { receiveMessageOnPort } from "node:worker_threads";
import type { MessageConnection, TextDocumentIdentifier } from "vscode-languageserver";
import type { Subject } from "../../editing/subject";
import { formatOf, kindOf } from "../../formats";
import type { Selection } from "../../rules/rule";
import type { Checker } from "../../workspace/checker";
import { withUnsaved, type Disk } from "../../workspace/disk";
import { Outdated, type Project } from "../../workspace/project";
import { Snapshot } from "../../workspace/snapshot";
import { Workspace } from "../../workspace/workspace";
import { documentOf } from "../subject";
import { busy, selectionFor, warning, type EditNotice, type News, type Setup } from "./messages";

/** What the answers of a thread share: the editor's texts over the disk, and the projects. */
export class Analysis {
  /** The open files, by path. */
  readonly open = new Map<string, { uri: string; text: string }>();
  readonly disk: Disk = {
    ...withUnsaved((path) => this.open.get(path)?.text),
    editedMeanwhile: () => {
      // Only a long evaluation asks.
      void this.server.sendNotification(busy);
      this.collectEdits();
      return this.edits.map(({ path }) => path);
    },
  };
  readonly workspace = new Workspace(this.disk);
  /** The files of the last search that concern ROCm. */
  readonly searchedFiles = new Set<string>();
  /** The files and folders that a search has not seen as they are now. Absent where there has been no search. */
  touched?: Set<string>;
  private checker?: Promise<Checker>;
  private serial = 0;
  /** Those whose texts have not come yet. */
  private edits: EditNotice[] = [];

  constructor(
    readonly server: MessageConnection,
    readonly setup: Setup,
  ) {}

  hear({ serial, changes, isReconfigured, mayBeIncomplete }: News): void {
    this.serial = serial;
    this.collectEdits();
    if (isReconfigured) this.checker = undefined;
    for (const { path, madeOrRemoved, document } of changes) {
      if (document) this.open.set(path, document);
      else this.open.delete(path);
      this.workspace.changed(path, madeOrRemoved);
      if (madeOrRemoved || kindOf(path)) this.touched?.add(path);
    }
    if (mayBeIncomplete) this.workspace.compareWithDisk();
  }

  selectionFor(path: string): Promise<Selection> {
    return this.server.sendRequest(selectionFor, { path });
  }

  /** The rules are loaded on first use. */
  currentChecker(): Promise<Checker> {
    return (this.checker ??= import("../../workspace/checker").then(({ Checker }) => new Checker(this.disk)));
  }

  /** The checker comes first: if the settings change meanwhile, findings for the old ones go with the old checker. */
  async checkerFor({ root }: Project): Promise<{ checker: Checker; selection: Selection }> {
    const checker = await this.currentChecker();
    return { checker, selection: await this.selectionFor(root.path) };
  }

  /** For a file or a folder that cannot be read, which must not cost the others their check. */
  readonly passOver = (error: unknown): undefined => {
    if (error instanceof Outdated) throw error;
    void this.server.sendNotification(warning, { message: `Not checked: ${String(error)}` });
  };

  /** Also for a file that has no word of ROCm itself, in a project whose root has. */
  async projectHolding(path: string): Promise<Project | undefined> {
    const format = await formatOf(path);
    for (const file of [path, ...(format?.rootsOf?.(path, new Snapshot(this.disk)) ?? [])]) {
      const project = await this.workspace.projectOf(file);
      if (project?.files.sources.has(path)) return project;
    }
    return undefined;
  }

  async subjectOf(document: TextDocumentIdentifier): Promise<Subject | undefined> {
    const subject = await documentOf(document, (path) => this.open.get(path)?.text);
    if (!subject) return undefined;
    const { path, text } = subject.file;
    const { install } = await this.selectionFor(path);
    const project = await this.projectHolding(path);
    // An edit that came meanwhile makes the project's offsets useless for this request.
    const isSame = project?.files.sources.get(path)?.text === text;
    return { ...subject, install, units: isSame ? project?.units : undefined };
  }

  /** Spares a project of several files a new evaluation. The names in its units are of use, but not their offsets. */
  async lastKnownSubjectOf(document: TextDocumentIdentifier): Promise<Subject | undefined> {
    const subject = await documentOf(document, (path) => this.open.get(path)?.text);
    const project = subject && this.workspace.lastProjectWith(subject.file.path);
    if (!project || project.files.sources.size === 1) return this.subjectOf(document);
    const { install } = await this.selectionFor(subject.file.path);
    return { ...subject, install, units: project.units };
  }

  private collectEdits(): void {
    for (let next; (next = receiveMessageOnPort(this.setup.edits));) this.edits.push(next.message);
    this.edits = this.edits.filter(({ serial }) => serial > this.serial);
  }
}
