import { formatOf, kindOf } from "../formats";
import type { Format } from "../formats/format";
import type { SourceFile } from "../languages/source";
import { loadGrammar } from "../languages/treeSitter";
import { normalised, type Disk } from "./disk";
import { isInside } from "./paths";
import { evaluate, type Project } from "./project";
import { mayConcernRocm } from "./relevance";
import { Snapshot } from "./snapshot";

/** Finds the project that a file belongs to, and keeps each project until something that it read changes. */
export class Workspace {
  private readonly projects = new Map<string, Project>();
  /** For each outdated project, the paths that have changed since, and whether each was made or removed. */
  private readonly changes = new Map<string, Map<string, boolean>>();
  /** The file that was edited last. */
  private focus?: string;
  /** The roots that have been asked for since `forgetUnused`. */
  private readonly used = new Set<string>();

  constructor(readonly disk: Disk) {}

  /** Undefined for a file that is missing, has no format, or cannot concern ROCm. Throws if it cannot be read. */
  async projectOf(path: string): Promise<Project | undefined> {
    const kind = kindOf(path);
    if (!kind || !mayConcernRocm(this.disk.skim(path, kind.proseFrom) ?? "")) return undefined;
    const text = this.disk.read(path);
    if (text === undefined) return undefined;
    const { format } = await kind.load();
    if (format.concernsRocm?.({ path, text: normalised(text) }) === false) return undefined;
    await Promise.all(format.grammars.map(loadGrammar));
    for (const root of format.rootsOf?.(path, new Snapshot(this.disk)) ?? []) {
      const project = this.evaluated(root, format);
      if (project?.files.sources.has(path)) return project;
    }
    return this.evaluated(path, format);
  }

  /** The project that starts at `root`, whether or not that file itself mentions ROCm. */
  async projectAt(root: string): Promise<Project | undefined> {
    const format = await formatOf(root);
    if (!format) return undefined;
    await Promise.all(format.grammars.map(loadGrammar));
    return this.evaluated(root, format);
  }

  /** A project that held the file when it was evaluated, however much has changed since. */
  lastProjectWith(path: string): Project | undefined {
    return [...this.projects.values()].find(({ files }) => files.sources.has(path));
  }

  /** A file was edited, or a file or a folder was made or removed. */
  changed(path: string, madeOrRemoved = false): void {
    if (!madeOrRemoved && kindOf(path)) this.focus = path;
    for (const [root, { files }] of this.projects) {
      if (!files.dependsOn(path, madeOrRemoved)) continue;
      const changes = this.changes.get(root) ?? new Map<string, boolean>();
      this.changes.set(root, changes.set(path, madeOrRemoved || changes.get(path) === true));
    }
  }

  /** Finds the changes that nothing has told of, such as those outside the watched folders or behind a link. */
  compareWithDisk(): void {
    for (const [root, { files }] of this.projects) {
      const known = this.changes.get(root);
      for (const path of files.changedOnDisk()) if (!known?.has(path)) this.changed(path, true);
    }
  }

  /** Frees the projects that `wanted` rejects. */
  keepOnly(wanted: (project: Project) => boolean): void {
    for (const [root, project] of this.projects) if (!wanted(project)) this.forget(root);
  }

  /** Frees the projects that nothing has asked for since the last call, and that hold none of `files`. */
  forgetUnused(files: string[]): void {
    this.keepOnly(
      ({ root, files: { sources } }) => this.used.has(root.path) || files.some((file) => sources.has(file)),
    );
    this.used.clear();
  }

  private evaluated(root: string, format: Format): Project | undefined {
    this.used.add(root);
    const [known, changes] = [this.projects.get(root), this.changes.get(root)];
    if (known && !changes) return known;
    const project = (known && changes && this.afterEdits(known, changes)) ?? this.anew(root, format, known, changes);
    this.forget(root);
    if (project) this.projects.set(root, project);
    return project;
  }

  /** The project where files were only opened or saved, or where it can follow the one edit. */
  private afterEdits(project: Project, changes: Map<string, boolean>): Project | undefined {
    const edited: SourceFile[] = [];
    for (const [path, madeOrRemoved] of changes) {
      const old = project.files.sources.get(path);
      const file = old && !madeOrRemoved && new Snapshot(this.disk).read(path);
      if (!file) return undefined;
      if (file.text !== old.text) edited.push(file);
    }
    const [file, ...others] = edited;
    return !file ? project : others.length === 0 ? project.withEdit?.(file) : undefined;
  }

  /** The files of the `outdated` project that did not change are not read or parsed again. */
  private anew(root: string, format: Format, outdated?: Project, changes?: Map<string, boolean>): Project | undefined {
    const unchanged = new Map(outdated?.files.sources);
    for (const [path, mayBeFolder] of changes ?? []) {
      unchanged.delete(path);
      if (mayBeFolder) for (const file of unchanged.keys()) if (isInside(path, file)) unchanged.delete(file);
    }
    const file = unchanged.get(root) ?? this.readRoot(root);
    return file && evaluate(file, format, new Snapshot(this.disk, unchanged), this.focus);
  }

  private forget(root: string): void {
    this.projects.delete(root);
    this.changes.delete(root);
  }

  private readRoot(path: string): SourceFile | undefined {
    const text = this.disk.read(path);
    return text === undefined ? undefined : { path, text: normalised(text) };
  }
}
