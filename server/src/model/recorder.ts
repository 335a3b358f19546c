import type { Budget } from "../values/budget";
import type { Flow } from "../values/flow";
import { and, type Guard } from "../values/guard";
import type { Span } from "../values/span";
import { HeldFacts } from "./heldFacts";
import type { Fact, Unit } from "./model";

export type UnitHeader = Pick<Unit, "name" | "span" | "ecosystem">;

/** Where something is said, and under which condition beyond the current one. */
export interface Place {
  span: Span;
  guard?: Guard;
}

export function emptyUnit(header: UnitHeader): Unit {
  return {
    name: header.name,
    span: header.span,
    ecosystem: header.ecosystem,
    unread: [],
    versions: [],
    releases: [],
    claims: [],
    conflicts: [],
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
 * Collects the facts of one unit. Readers report what a file does through the `record...` functions of this folder,
 * which decide what it means for ROCm, in one place for all formats.
 */
export class Recorder {
  unit: Unit;
  /** That of the next fact. */
  order = 0;
  /** The variables that say which ROCm a recipe is for. */
  readonly releaseVariables = new HeldFacts();

  constructor(
    header: UnitHeader,
    readonly flow: Pick<Flow, "guard">,
    readonly budget: Budget,
  ) {
    this.unit = emptyUnit(header);
  }

  /**
   * The common part of a fact, under the condition that the reader is in. Spread it after a field of your own: Node 20
   * is slow to add fields to an object that starts with a spread.
   */
  fact({ span, guard = true }: Place): Fact {
    return { span, guard: and(this.flow.guard, guard), order: this.order++ };
  }

  /** Adds the facts that another recorder has collected, which come before all that are yet to be recorded. */
  adopt(other: Unit): void {
    for (const [name, facts] of Object.entries(other)) {
      if (!Array.isArray(facts)) continue;
      const own = this.unit[name as keyof Unit] as Fact[];
      for (const fact of facts as Fact[]) own.push(fact);
      this.order = Math.max(this.order, (own.at(-1)?.order ?? -1) + 1);
    }
    for (const name of other.reads) this.unit.reads.add(name);
  }

  /** Notes something that we could not read and that may supply any component. */
  unread(what: string, place: Place, isPackage?: boolean): void {
    this.unit.unread.push({ what, ...this.fact(place), isPackage });
  }
}

export function within(place: Place, guard: Guard): Place {
  return guard === true ? place : { span: place.span, guard: and(place.guard ?? true, guard) };
}
