import { dirname, sep } from "node:path";
import { kindOf } from "../formats";
import type { Format } from "../formats/format";
import type { Files, SourceFile } from "../languages/source";
import type { Unit } from "../model/model";
import { Recorder } from "../model/recorder";
import type { Finding } from "../rules/rule";
import { Budget } from "../values/budget";
import { Flow } from "../values/flow";
import { LimitExceeded, limits } from "../values/limits";
import { normalised, type Disk } from "./disk";
import { oversizeNotice, stopNotice, wideningNotices } from "./notices";
import { mayConcernRocm } from "./relevance";

/** The files as one evaluation saw them. It notes every request, so it knows which changes concern it. */
export class Snapshot implements Files {
  readonly sources = new Map<string, SourceFile>();
  private readonly asked = new Set<string>();
  private readonly listed = new Set<string>();

  /** Hears of each file that concerns ROCm and is too large to be read. */
  onOversized?: (path: string) => void;

  /** `unchanged` holds files that need not be read, or parsed, again. */
  constructor(
    private readonly disk: Disk,
    private unchanged?: ReadonlyMap<string, SourceFile>,
  ) {}

  read(path: string): SourceFile | undefined {
    this.asked.add(path);
    let file = this.sources.get(path) ?? this.unchanged?.get(path);
    if (!file) {
      const text = attempt(() => this.disk.read(path, limits.fileBytes));
      if (text === undefined || text.length > limits.fileBytes) return void this.noteIfOversized(path);
      file = { path, text: normalised(text) };
    }
    this.sources.set(path, file);
    return file;
  }

  exists(path: string): boolean {
    this.asked.add(path);
    return this.disk.exists(path);
  }

  list(directory: string): string[] {
    this.listed.add(directory);
    return attempt(() => this.disk.list(directory)) ?? [];
  }

  dependsOn(path: string, mayBeFolder: boolean): boolean {
    if (this.sources.has(path) || this.asked.has(path) || this.listed.has(dirname(path))) return true;
    const isInside = (other: string) => (other + sep).startsWith(path + sep);
    return mayBeFolder && [...this.sources.keys(), ...this.asked, ...this.listed].some(isInside);
  }

  /** Lets go of the earlier evaluation's files. */
  close(): void {
    this.unchanged = undefined;
  }

  private noteIfOversized(path: string): void {
    if (kindOf(path) && mayConcernRocm(attempt(() => this.disk.read(path)) ?? "")) this.onOversized?.(path);
  }
}

/** To a reader, a file that cannot be read is one more thing that is unknown. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The result of evaluating a root file with all that it reaches. It does not depend on any ROCm version. */
export interface Project {
  root: SourceFile;
  format: Format;
  files: Snapshot;
  units: Unit[];
  /** The limits and faults that the evaluation met. */
  notices: Finding[];
}

export function evaluate(root: SourceFile, format: Format, files: Snapshot): Project {
  const [budget, flow] = [new Budget(), new Flow()];
  const project: Project = { root, format, files, units: [], notices: [] };
  const place = () => budget.place ?? { file: root.path, start: 0, end: 0 };
  files.sources.set(root.path, root);
  files.onOversized = (path) => project.notices.push(oversizeNotice(path, place()));
  try {
    if (Buffer.byteLength(root.text) > limits.fileBytes) throw new LimitExceeded("fileBytes");
    format.read(root, {
      files,
      budget,
      flow,
      startUnit(header) {
        const recorder = new Recorder(header, flow, budget);
        project.units.push(recorder.unit);
        return recorder;
      },
    });
    if (budget.stop) throw budget.stop.error;
  } catch (error) {
    const stop = error instanceof LimitExceeded ? budget.stop : undefined;
    const span = stop?.place ?? place();
    project.notices.push(stopNotice(stop?.error ?? error, span));
    for (const unit of project.units) {
      unit.unread.push({ span, guard: true, order: Infinity, what: "the part that was not evaluated" });
    }
  }
  project.notices.push(...project.units.flatMap(wideningNotices));
  files.close();
  return project;
}
