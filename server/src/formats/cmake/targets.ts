import { componentOfTarget } from "../../catalog/components";
import type { Artifact } from "../../model/model";
import { opaque, setting } from "../../values/conditions";
import { and, anyOf, implies, or, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { HOLE, outline } from "../../values/strings";
import type { Plain, Text } from "../../values/text";
import type { Scope } from "./variables";

/** A source file of a target, as it was named. */
export interface Source {
  artifact: Artifact;
  /** Absent when unknown. */
  path?: string;
  name: string;
  directory: string;
  span: Span;
  guard: Guard;
}

/** The name by which a target is known, also where a part of it is unknown. */
export function targetName(form: Plain): string {
  return outline(form).replaceAll(HOLE, "…");
}

/** The targets that a project defines. */
export class Targets {
  readonly sources: Source[] = [];
  /** The directories that set the language of a source whose name is unknown. */
  readonly unsureOfLanguages = new Set<string>();
  /** What commands such as add_compile_options give to the targets that are defined later within `scope`. */
  readonly handedDown: { scope: Scope; guard: Guard; apply: (target: string) => void }[] = [];
  /** The directories around each target's definition. */
  readonly homes = new Map<Artifact, string>();
  /** The sources that are given -fgpu-rdc by themselves. */
  readonly relocatable: { paths: Set<string>; flag: Text; span: Span; guard: Guard }[] = [];
  private readonly artifacts = new Map<string, Artifact[]>();
  /** Where each name is a target, be it a custom one. */
  private readonly defined = new Map<string, Guard>();
  private readonly tested = new Set<string>();

  define(name: string, guard: Guard, artifact?: Artifact): void {
    this.defined.set(name, or(this.defined.get(name) ?? false, guard));
    if (artifact) this.artifacts.set(name, [...(this.artifacts.get(name) ?? []), artifact]);
  }

  /** The names of the targets that have sources in a directory's list. */
  builtIn(directory: string): Set<string> {
    return new Set(
      this.sources.filter((source) => source.directory === directory).map(({ artifact }) => artifact.name),
    );
  }

  isOwn(name: string): boolean {
    return this.defined.has(name);
  }

  /** The definitions of a name that can exist where `guard` holds. */
  named(name: string, guard: Guard): Artifact[] {
    return (this.artifacts.get(name) ?? []).filter((artifact) => and(artifact.guard, guard) !== false);
  }

  /** The guard of `if(TARGET name)`. */
  exists(name: string): Guard {
    if (name.includes("::")) this.tested.add(name);
    return or(this.defined.get(name) ?? false, definedElsewhere(name));
  }

  /** Whether `guard` holds only where the project has seen that this target, or another of its package, exists. */
  isTestedFor(name: string, guard: Guard): boolean {
    if (this.tested.size === 0) return false;
    const component = componentOfTarget(name);
    const kin = [...this.tested].filter(
      (each) => each === name || (component && componentOfTarget(each) === component),
    );
    return kin.length > 0 && implies(guard, anyOf(kin.map(definedElsewhere))) !== false;
  }
}

function definedElsewhere(name: string): Guard {
  return name.includes("::") ? opaque(`TARGET ${name}`) : setting(`TARGET ${name}`, false);
}
