import { sep } from "node:path";
import { formatOf, kindOf } from "../formats";
import type { Format } from "../formats/format";
import type { SourceFile } from "../languages/source";
import { loadGrammar } from "../languages/treeSitter";
import { normalised, type Disk } from "./disk";
import { evaluate, Snapshot, type Project } from "./project";
import { mayConcernRocm } from "./relevance";

/** Finds the project that a file belongs to, and keeps each project until something that it read changes. */
export class Workspace {
  private readonly projects = new Map<string, Project>();
  /** For each outdated project, its files that did not change. */
  private readonly reusable = new Map<string, Map<string, SourceFile>>();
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

  /** A file was edited, or a file or a folder was made or removed. Says whether that outdates a project. */
  changed(path: string, mayBeFolder = false): boolean {
    const before = this.projects.size;
    for (const [root, { files }] of this.projects) {
      if (!files.dependsOn(path, mayBeFolder)) continue;
      this.projects.delete(root);
      this.reusable.set(root, new Map(files.sources));
    }
    for (const sources of this.reusable.values()) {
      sources.delete(path);
      if (mayBeFolder) for (const file of sources.keys()) if (file.startsWith(path + sep)) sources.delete(file);
    }
    return this.projects.size < before;
  }

  /** Frees the projects that `wanted` rejects. */
  keepOnly(wanted: (project: Project) => boolean): void {
    for (const [root, project] of this.projects) if (!wanted(project)) this.projects.delete(root);
    this.reusable.clear();
  }

  /** Frees the projects that nothing has asked for since the last call. */
  forgetUnused(): void {
    this.keepOnly(({ root }) => this.used.has(root.path));
    this.used.clear();
  }

  private evaluated(root: string, format: Format): Project | undefined {
    this.used.add(root);
    const known = this.projects.get(root);
    if (known) return known;
    const unchanged = this.reusable.get(root);
    this.reusable.delete(root);
    const file = unchanged?.get(root) ?? this.readRoot(root);
    if (!file) return undefined;
    const project = evaluate(file, format, new Snapshot(this.disk, unchanged));
    this.projects.set(root, project);
    return project;
  }

  private readRoot(path: string): SourceFile | undefined {
    const text = this.disk.read(path);
    return text === undefined ? undefined : { path, text: normalised(text) };
  }
}
