import { componentOfTarget } from "../../catalog/components";
import type { Artifact } from "../../model/model";
import { opaque, setting } from "../../values/conditions";
import type { Flow } from "../../values/flow";
import { anyOf, exclude, implies, not, or, testsOf, type Guard } from "../../values/guard";
import { Table } from "../../values/journal";
import type { Span } from "../../values/span";
import { HOLE, outline } from "../../values/strings";
import { concat, type Plain } from "../../values/text";
import type { Evaluation } from "./evaluation";

/** One definition of a library or an executable. It holds no place in a file, so that an edit leaves it the same. */
export interface Target {
  name: string;
  /** How many definitions of this name came before it. */
  index: number;
  guard: Guard;
  /** The directories around the definition. */
  home: string;
}

/** The name by which a target is known, also where a part of it is unknown. */
export function targetName(form: Plain): string {
  return outline(form).replaceAll(HOLE, "…");
}

/** What later statements can ask of the targets that a project defines. */
export class Targets {
  private readonly definitions: Table<string, Target[]>;
  /** Where each name is a target, be it a custom one. */
  private readonly defined: Table<string, Guard>;
  /** The imported targets that have been tested for, by package. */
  private readonly tested: Table<string, string[]>;

  constructor({ journal }: Flow) {
    this.definitions = new Table(journal);
    this.defined = new Table(journal);
    this.tested = new Table(journal);
  }

  /** Any target, such as a custom one. */
  defineName(name: string, { flow, recorder }: Evaluation): void {
    this.defined.put(name, or(this.defined.get(name) ?? false, flow.guard));
    recorder.revise(({ ownNames }) => ownNames.add(name));
  }

  define(name: string, kind: Artifact["kind"], span: Span, evaluation: Evaluation): Target {
    const { recorder, variables, directories: home } = evaluation;
    const { guard, order } = recorder.fact({ span });
    const earlier = this.definitions.get(name) ?? [];
    const target = { name, index: earlier.length, guard, home };
    this.definitions.put(name, [...earlier, target]);
    this.defineName(name, evaluation);
    recorder.met.put("target", true);
    const standards = concat(
      variables.lookUp("CMAKE_CXX_STANDARD").value,
      variables.lookUp("CMAKE_HIP_STANDARD").value,
    );
    recorder.revise((draft) =>
      draft.addArtifact({ kind, span, guard, order, name, sources: [], links: [], resets: [], standards }),
    );
    return target;
  }

  isOwn(name: string): boolean {
    return this.defined.get(name) !== undefined;
  }

  /** The definitions of a name that can exist where `guard` holds. */
  named(name: string, guard: Guard): Target[] {
    return (this.definitions.get(name) ?? []).filter((target) => !exclude(target.guard, guard));
  }

  /** The guard of `if(TARGET name)`. */
  exists(name: string): Guard {
    if (name.includes("::")) {
      const kin = this.tested.get(packageOf(name)) ?? [];
      if (!kin.includes(name)) this.tested.put(packageOf(name), [...kin, name]);
    }
    return or(this.defined.get(name) ?? false, definedElsewhere(name));
  }

  /**
   * Whether `guard` holds only where the project has seen that this target, or another of its package, exists. A name that
   * ROCm does not have also counts as tested where it stands in for the real one.
   */
  isTestedFor(name: string, guard: Guard): boolean {
    if (!name.includes("::")) return false;
    const inGuard = testsOf(guard).flatMap(({ subject }) => /^TARGET (.+::.+)/.exec(subject)?.[1] ?? []);
    const kin = [
      ...(this.tested.get(packageOf(name)) ?? []),
      ...inGuard.filter((each) => packageOf(each) === packageOf(name)),
    ];
    if (kin.length > 0 && implies(guard, anyOf(kin.map(definedElsewhere))) !== false) return true;
    const standsInFor = (other: string) =>
      other.endsWith(name.slice(name.indexOf("::"))) && implies(guard, not(definedElsewhere(other)));
    return !componentOfTarget(name) && inGuard.some(standsInFor);
  }
}

function packageOf(name: string): string {
  const component = componentOfTarget(name);
  return component ? `the package ${component.id}` : name;
}

export function definedElsewhere(name: string): Guard {
  return name.includes("::") ? opaque(`TARGET ${name}`) : setting(`TARGET ${name}`, false);
}
