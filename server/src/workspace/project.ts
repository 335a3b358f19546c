import type { EditedFile, Format, Reading, Shortcut } from "../formats/format";
import type { SourceFile } from "../languages/source";
import { dropWithdrawn } from "../model/heldFacts";
import type { Unit } from "../model/model";
import { Recorder } from "../model/recorder";
import type { Finding } from "../rules/rule";
import { Budget } from "../values/budget";
import { Flow } from "../values/flow";
import { LimitExceeded, limits, ReadingStopped } from "../values/limits";
import { oversizeNotice, stopNotice, wideningNotices } from "./notices";
import type { Snapshot } from "./snapshot";

/** The result of evaluating a root file with all that it reaches. It does not depend on any ROCm version. */
export interface Project {
  root: SourceFile;
  format: Format;
  files: Snapshot;
  units: Unit[];
  /** The limits and faults that the evaluation met. */
  notices: Finding[];
  /** Follows an edit of the file that was in focus without starting over. Undefined where that cannot be done. */
  withEdit?(file: SourceFile): Project | undefined;
}

/** Ends an evaluation that an edit has made useless. */
export class Outdated extends Error {}

/** `focus` is the file that is likely to be edited next. Throws `Outdated`, if the disk tells of edits. */
export function evaluate(root: SourceFile, format: Format, files: Snapshot, focus?: string): Project {
  let shortcut: Shortcut | undefined;
  const inFocus: EditedFile | undefined = focus
    ? { path: focus, isFollowed: false, offerShortcut: (offered) => (shortcut = offered) }
    : undefined;
  const shortcutCatchesUp = (path: string) => path === focus && !!inFocus?.isFollowed;
  const budget = new Budget(() => {
    if (!files.outdated().every(shortcutCatchesUp)) throw new Outdated();
  });
  const project = gather({ root, format, files }, budget, (reading) => {
    if (isOversized(root)) throw new LimitExceeded("fileBytes");
    format.read(root, { ...reading, focus: inFocus });
  });
  // The notice of a file that is too large comes from reading it, which the shortcut would pass over.
  if (!shortcut || files.hasOversized) return project;
  const withEdit = (file: SourceFile): Project | undefined => {
    if (file.path !== focus || isOversized(file) || files.peeked.has(focus)) return undefined;
    let isDone = false;
    const edited = gather(
      { root, format, files: files.with(file) },
      new Budget(),
      (reading) => (isDone = !!shortcut?.(reading)),
    );
    return isDone ? { ...edited, withEdit } : undefined;
  };
  return { ...project, withEdit };
}

function isOversized({ text }: SourceFile): boolean {
  return Buffer.byteLength(text) > limits.fileBytes;
}

function gather(
  { root, format, files }: Pick<Project, "root" | "format" | "files">,
  budget: Budget,
  read: (reading: Reading) => void,
): Project {
  const flow = new Flow();
  const project: Project = { root, format, files, units: [], notices: [] };
  const place = () => budget.place ?? { file: root.path, start: 0, end: 0 };
  files.sources.set(root.path, root);
  files.onOversized = (path) => project.notices.push(oversizeNotice(path, place()));
  try {
    read({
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
    if (error instanceof Outdated) throw error;
    const stop = error instanceof ReadingStopped ? budget.stop : undefined;
    const span = stop?.place ?? place();
    project.notices.push(stopNotice(stop?.error ?? error, span));
    for (const unit of project.units) {
      unit.unread.push({ span, guard: true, order: Infinity, what: "the part that was not evaluated" });
    }
  }
  project.units.forEach(dropWithdrawn);
  project.notices.push(...project.units.flatMap(wideningNotices));
  files.close();
  return project;
}
