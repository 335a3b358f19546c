import { dirname } from "node:path";
import { kindOf } from "../formats";
import type { Files, SourceFile } from "../languages/source";
import { limits } from "../values/limits";
import { normalised, type Disk } from "./disk";
import { isInside } from "./paths";
import { mayConcernRocm } from "./relevance";

/** The files as one evaluation saw them. It notes every request, so it knows which changes concern it. */
export class Snapshot implements Files {
  sources = new Map<string, SourceFile>();
  /** The files that were only looked at, or were missing then. */
  peeked = new Map<string, SourceFile | undefined>();
  private missing = new Set<string>();
  private tested = new Map<string, boolean>();
  private listed = new Map<string, string[]>();

  hasOversized = false;
  /** Hears of each file that concerns ROCm and is too large to be read. */
  onOversized?: (path: string) => void;

  /** `unchanged` holds files that need not be read, or parsed, again. */
  constructor(
    private readonly disk: Disk,
    private unchanged?: ReadonlyMap<string, SourceFile>,
  ) {}

  read(path: string): SourceFile | undefined {
    if (this.missing.has(path)) return undefined;
    const file = this.load(path);
    if (file) this.sources.set(path, file);
    else this.noteMissing(path);
    return file;
  }

  peek(path: string): SourceFile | undefined {
    if (!this.peeked.has(path)) this.peeked.set(path, this.load(path));
    return this.peeked.get(path);
  }

  exists(path: string): boolean {
    const exists = this.disk.exists(path);
    this.tested.set(path, exists);
    return exists;
  }

  list(directory: string): string[] {
    const names = attempt(() => this.disk.list(directory)) ?? [];
    this.listed.set(directory, names);
    return names;
  }

  dependsOn(path: string, mayBeFolder: boolean): boolean {
    const asked = [this.sources, this.peeked, this.missing, this.tested];
    if (asked.some((paths) => paths.has(path)) || this.listed.has(dirname(path))) return true;
    const isBelow = (other: string) => isInside(path, other);
    return mayBeFolder && [...asked, this.listed].some((paths) => [...paths.keys()].some(isBelow));
  }

  /** The paths that would now give another answer, found by asking again. */
  changedOnDisk(): string[] {
    const now = new Snapshot(this.disk);
    return [
      ...[...this.sources.keys(), ...this.missing].filter(
        (path) => now.read(path)?.text !== this.sources.get(path)?.text,
      ),
      ...[...this.peeked.keys()].filter((path) => now.peek(path)?.text !== this.peeked.get(path)?.text),
      ...[...this.tested.keys()].filter((path) => now.exists(path) !== this.tested.get(path)),
      ...[...this.listed.keys()].filter((path) => now.list(path).join() !== this.listed.get(path)?.join()),
    ];
  }

  /** The files that have been read, and that the user has edited since. */
  outdated(): string[] {
    return this.disk.editedMeanwhile?.().filter((path) => this.sources.has(path)) ?? [];
  }

  /** A copy in which one file has another text. */
  with(file: SourceFile): Snapshot {
    const copy = new Snapshot(this.disk);
    copy.sources = new Map(this.sources).set(file.path, file);
    copy.peeked = new Map(this.peeked);
    [copy.missing, copy.tested, copy.listed] = [new Set(this.missing), new Map(this.tested), new Map(this.listed)];
    return copy;
  }

  /** Lets go of the earlier evaluation's files. */
  close(): void {
    this.unchanged = undefined;
  }

  private load(path: string): SourceFile | undefined {
    const known = this.sources.get(path) ?? this.unchanged?.get(path);
    if (known) return known;
    const text = attempt(() => this.disk.read(path, limits.fileBytes));
    return text === undefined || text.length > limits.fileBytes ? undefined : { path, text: normalised(text) };
  }

  private noteMissing(path: string): void {
    this.missing.add(path);
    if (!kindOf(path) || !mayConcernRocm(attempt(() => this.disk.read(path)) ?? "")) return;
    this.hasOversized = true;
    this.onOversized?.(path);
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
