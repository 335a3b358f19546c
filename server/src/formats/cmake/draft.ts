import { HeldFacts, type ValueFacts } from "../../model/heldFacts";
import type { Artifact, Fact, Unit } from "../../model/model";
import type { Recorder } from "../../model/recorder";
import type { Notes } from "./notes";
import { Probes } from "./probes";
import { Sources } from "./sources";
import type { Target } from "./targets";
import type { Scope } from "./variables";

/** What a project relies on that stops when it is at the top, or that asks for ROCm's targets and finds no package. */
export const PARENT = "the project that adds this one";

/** A unit being put together from notes. Their revisions work on this, in the order in which they were made. */
export class Draft {
  readonly unit: Unit;
  readonly held = new HeldFacts<Scope>();
  /** Apart from the variables, since there may be one for each target. */
  readonly heldProperties = new HeldFacts();
  readonly sources = new Sources();
  readonly probes = new Probes();
  /** The names of the project's targets, custom ones too. */
  readonly ownNames = new Set<string>();
  /** For each X_FOUND, the order at which it last got a value. */
  readonly searches = new Map<string, number>();
  /** Where the project first asks whether a target of ROCm exists. */
  testOfRocmTarget?: Fact;
  private readonly artifacts = new Map<string, Artifact[]>();
  private readonly copies = new Map<Fact, Fact>();

  constructor(
    readonly recorder: Recorder,
    notes: Notes[],
  ) {
    const unit = (this.unit = recorder.unit);
    for (const { facts } of notes) recorder.adopt(facts);
    for (const { revisions } of notes) for (const revise of revisions) revise(this);
    if (this.testOfRocmTarget && !unit.dependencies.some(({ components }) => components.length > 0))
      unit.unread.push({ ...this.testOfRocmTarget, guard: true, what: PARENT });
    for (const sought of this.probes.optional(unit))
      this.copies.set(sought, { ...sought, isOptional: true } as typeof sought);
    const revised = <T extends Fact>(fact: T) => (this.copies.get(fact) ?? fact) as T;
    unit.gpuLists = unit.gpuLists.map(revised);
    unit.settings = unit.settings.map(revised);
    unit.flags = unit.flags.map(revised);
    unit.claims = unit.claims.map(revised);
    unit.paths = unit.paths.map(revised);
    unit.programs = unit.programs.map(revised);
    // A test of X_FOUND before a search only spares a second one.
    unit.uses = unit.uses.map(revised).filter(({ name, order }) => order >= (this.searches.get(name) ?? 0));
  }

  /** Copies that may be changed, since notes never are. */
  copiesOf({ gpuLists, others }: ValueFacts): ValueFacts {
    const own = <T extends Fact>(fact: T) => {
      const copy = { ...fact };
      this.copies.set(fact, copy);
      return copy;
    };
    return { gpuLists: gpuLists.map(own), others: others.map(own) };
  }

  addArtifact(artifact: Artifact): void {
    this.unit.artifacts.push(artifact);
    this.artifacts.set(artifact.name, [...(this.artifacts.get(artifact.name) ?? []), artifact]);
  }

  artifactOf({ name, index }: Target): Artifact | undefined {
    return this.artifacts.get(name)?.[index];
  }
}
