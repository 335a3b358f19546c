import type { Artifact, Fact, Unit } from "../../model/model";
import type { Recorder } from "../../model/recorder";
import { InstallPaths } from "./installPaths";
import type { Notes } from "./notes";
import { Sources } from "./sources";
import { TargetLists } from "./targetLists";
import type { Target } from "./targets";

/** A unit being put together from notes. Their revisions work on this, in the order in which they were made. */
export class Draft {
  readonly unit: Unit;
  readonly targetLists = new TargetLists();
  readonly installPaths = new InstallPaths();
  readonly sources = new Sources();
  /** The names of the project's targets, custom ones too. */
  readonly ownNames = new Set<string>();
  /** For each X_FOUND, the order of the last search for X. */
  readonly searches = new Map<string, number>();
  private readonly artifacts = new Map<string, Artifact[]>();
  private readonly copies = new Map<Fact, Fact>();

  constructor(
    readonly recorder: Recorder,
    notes: Notes[],
  ) {
    const unit = (this.unit = recorder.unit);
    for (const { facts } of notes) recorder.adopt(facts);
    for (const { revisions } of notes) for (const revise of revisions) revise(this);
    const revised = <T extends Fact>(fact: T) => (this.copies.get(fact) ?? fact) as T;
    unit.gpuLists = unit.gpuLists.map(revised);
    unit.claims = unit.claims.map(revised);
    unit.paths = unit.paths.map(revised);
    // A test of X_FOUND before a search only spares a second one.
    unit.uses = unit.uses.filter(({ name, order }) => order >= (this.searches.get(name) ?? 0));
  }

  /** A GPU list, a claim or a path as this draft's own, to be changed at will. */
  own<T extends Fact>(fact: T): T {
    const copy = { ...fact };
    this.copies.set(fact, copy);
    return copy;
  }

  addArtifact(artifact: Artifact): void {
    this.unit.artifacts.push(artifact);
    this.artifacts.set(artifact.name, [...(this.artifacts.get(artifact.name) ?? []), artifact]);
  }

  artifactOf({ name, index }: Target): Artifact | undefined {
    return this.artifacts.get(name)?.[index];
  }
}
