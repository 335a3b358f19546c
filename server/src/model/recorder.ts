import type { Budget } from "../values/budget";
import type { Flow } from "../values/flow";
import { and, type Guard } from "../values/guard";
import type { Span } from "../values/span";
import type { Fact, Unit } from "./model";

export type UnitHeader = Pick<Unit, "name" | "span" | "ecosystem">;

/** Where something is said, and under which condition beyond the current one. */
export interface Place {
  span: Span;
  guard?: Guard;
}

/**
 * Collects the facts of one unit. Readers report what a file does through the `record...` functions of this folder,
 * which decide what it means for ROCm, in one place for all formats.
 */
export class Recorder {
  readonly unit: Unit;
  private order = 0;

  constructor(
    header: UnitHeader,
    private readonly flow: Pick<Flow, "guard">,
    readonly budget: Budget,
  ) {
    this.unit = {
      ...header,
      unread: [],
      versions: [],
      releases: [],
      claims: [],
      comparisons: [],
      dependencies: [],
      uses: [],
      gpuLists: [],
      settings: [],
      flags: [],
      paths: [],
      programs: [],
      artifacts: [],
      reads: new Set(),
      carriers: [],
    };
  }

  /**
   * The common part of a fact, under the condition that the reader is in. Spread it after a field of your own: Node 20
   * is slow to add fields to an object that starts with a spread.
   */
  fact({ span, guard = true }: Place): Fact {
    return { span, guard: and(this.flow.guard, guard), order: this.order++ };
  }

  /** Notes something that we could not read and that may supply any component. */
  unread(what: string, place: Place, isPackage?: boolean): void {
    this.unit.unread.push({ what, ...this.fact(place), isPackage });
  }
}

export function within(place: Place, guard: Guard): Place {
  return guard === true ? place : { span: place.span, guard: and(place.guard ?? true, guard) };
}
