import type { Unit } from "../../model/model";
import { emptyUnit, Recorder, type Place, type UnitHeader } from "../../model/recorder";
import type { Budget } from "../../values/budget";
import type { Flow } from "../../values/flow";
import { Table } from "../../values/journal";
import type { Draft } from "./draft";

/** A change to what has been recorded, such as a link being added to a target. */
export type Revision = (draft: Draft) => void;

/** What a stretch of the evaluation recorded. It never changes, so it can go into any number of drafts. */
export interface Notes {
  facts: Unit;
  revisions: Revision[];
}

/** Facts are only ever added. Whatever bears on an earlier one waits for the end, as a revision. */
export class NoteTaker extends Recorder {
  /** Counts what may have brought a package. */
  providers = 0;
  /** What has been met so far. */
  readonly met: Table<"project" | "target" | "something unread", true>;
  private revisions: Revision[] = [];

  constructor(
    private readonly header: UnitHeader,
    flow: Flow,
    budget: Budget,
  ) {
    super(header, flow, budget);
    this.met = new Table(flow.journal);
  }

  override unread(what: string, place: Place, isPackage?: boolean): void {
    super.unread(what, place, isPackage);
    this.met.put("something unread", true);
    this.providers++;
  }

  revise(revision: Revision): void {
    this.revisions.push(revision);
  }

  /** Hands over what has been recorded, and starts afresh. */
  takeNotes(): Notes {
    const notes = { facts: this.unit, revisions: this.revisions };
    this.unit = emptyUnit(this.header);
    this.revisions = [];
    return notes;
  }
}
