import { basename, dirname, join } from "node:path";
import type { Files } from "../../languages/source";
import { lookTheSame, type Entries } from "../../values/journal";
import type { EditedFile } from "../format";
import type { Evaluation } from "./evaluation";
import type { Notes } from "./notes";

/** What running a subdirectory did. */
interface Outcome {
  notes: Notes;
  changes: Entries;
  filesRead: Set<string>;
}

interface Visit extends Outcome {
  /** Runs the subdirectory again from where it began. */
  runAgain(): void;
  steps: number;
}

/** The facts after the subdirectory are numbered from this far on, so that it may come to have more. */
const roomForFacts = 2 ** 28;

/**
 * The subdirectory around the file that is being edited. After an edit it alone is run again, from the state in which it
 * began. If all that the rest of the project went on to read is left as it was, the rest would do as it did before.
 */
export class Focus {
  /** The files of the evaluation, which notes what is read. */
  readonly files: Files = {
    read: (path) => (this.filesRead.add(path), this.source.read(path)),
    peek: (path) => this.source.peek(path),
    exists: (path) => this.source.exists(path),
    list: (directory) => this.source.list(directory),
  };
  /** What was recorded before the subdirectory and in it, once it has run. */
  readonly notes: Notes[] = [];
  private readonly directory: string;
  private filesRead = new Set<string>();
  private visit?: Visit;

  constructor(
    private readonly edited: EditedFile,
    private source: Files,
  ) {
    const { path } = edited;
    this.directory = dirname(path);
    const isOwner = (directory: string) => dirname(directory) === directory || source.exists(listIn(directory));
    while (basename(path) !== "CMakeLists.txt" && !isOwner(this.directory)) this.directory = dirname(this.directory);
  }

  /** Runs a subdirectory, and follows it if it is the one. */
  around(directory: string | undefined, evaluation: Evaluation, run: () => void): void {
    const { recorder, flow, budget } = evaluation;
    if (directory !== this.directory || this.notes.length > 0) return run();
    this.edited.isFollowed = !this.filesRead.has(this.edited.path);
    const { steps } = budget;
    const goBack = evaluation.bookmark();
    this.notes.push(recorder.takeNotes());
    flow.journal.begin();
    const outcome = this.outcomeOf(run, evaluation);
    this.notes.push(outcome.notes);
    this.visit = { ...outcome, steps: budget.steps - steps, runAgain: () => (goBack(), run()) };
    flow.journal.reads = new Map();
    recorder.order += roomForFacts;
  }

  /**
   * Call when the whole project has run. Gives what runs the subdirectory on the edited files, for the notes that take
   * the place of `this.notes`; there are none where the edit reaches further.
   */
  shortcut(evaluation: Evaluation): ((files: Files) => Notes[] | undefined) | undefined {
    const { visit, edited, filesRead: readElsewhere } = this;
    if (!visit?.filesRead.has(edited.path) || readElsewhere.has(edited.path)) return undefined;
    const { flow, budget } = evaluation;
    const readLater = flow.journal.rewind();
    const stepsElsewhere = budget.steps - visit.steps;
    return (files) => {
      this.source = files;
      // The last run may have ended at a limit.
      flow.journal.rewind();
      budget.restart(stepsElsewhere);
      const { notes, changes, filesRead } = this.outcomeOf(() => flow.unwinding(visit.runAgain), evaluation);
      flow.journal.rewind();
      // A file that is no longer reached has to be checked by itself.
      const reachesAll = [...visit.filesRead].every(
        (path) => filesRead.has(path) || readElsewhere.has(path) || !files.exists(path),
      );
      return reachesAll && lookTheSame(readLater, visit.changes, changes) ? this.notes.with(1, notes) : undefined;
    };
  }

  private outcomeOf(run: () => void, evaluation: Evaluation): Outcome {
    const { filesRead: outer } = this;
    const filesRead = (this.filesRead = new Set());
    run();
    this.filesRead = outer;
    return { filesRead, notes: evaluation.recorder.takeNotes(), changes: evaluation.flow.journal.changes() };
  }
}

const listIn = (directory: string) => join(directory, "CMakeLists.txt");
