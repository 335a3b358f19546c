import type { Editing } from "../editing/editing";
import type { Files, SourceFile } from "../languages/source";
import type { Grammar } from "../languages/treeSitter";
import type { Recorder, UnitHeader } from "../model/recorder";
import type { Budget } from "../values/budget";
import type { Flow } from "../values/flow";

/** What a reader works with. */
export interface Reading {
  files: Files;
  budget: Budget;
  flow: Flow;
  /** Starts a unit. What it holds when a limit ends the reading is still checked. */
  startUnit(header: UnitHeader): Recorder;
  focus?: EditedFile;
}

/** The file that is being edited. A reader that can follow an edit of it without starting over offers to do so. */
export interface EditedFile {
  path: string;
  /** Set once an offer is in sight. A further edit of the file then is no reason to give up the reading. */
  isFollowed: boolean;
  offerShortcut(shortcut: Shortcut): void;
}

/** Reads a project again, where only the file in focus has changed. False where the edit needs a whole reading. */
export type Shortcut = (reading: Reading) => boolean;

/** How to read a kind of file. */
export interface Format {
  grammars: Grammar[];
  /** Narrows the quick test that lets most files go unparsed; called only for text with one of ROCm's words. */
  concernsRocm?(file: SourceFile): boolean;
  /**
   * The files from which evaluation may reach this one, outermost first. The first whose reading asks for the file is
   * its project. Where none does, the file itself is read.
   */
  rootsOf?(path: string, files: Files): string[];
  read(file: SourceFile, reading: Reading): void;
  /** What starts a comment. */
  commentMarker: string;
  /** Where the statement that starts at `offset` ends, for an ignore comment that stands above it. */
  statementEnd(file: SourceFile, offset: number): number;
  /** How completion, fixes and colours work in one of its files. */
  editing?(file: SourceFile): Editing;
}
