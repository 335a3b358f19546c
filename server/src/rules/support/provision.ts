import { broughtAlong } from "../../catalog/components";
import type { Dependency, Unit, Unread } from "../../model/model";
import { compatible, type Guard } from "../../values/guard";

/** Where a unit gets a component from. What is provided on any branch that may be taken counts as provided. */
export type Provision =
  | { by: "declaration" | "dependency"; dependency: Dependency }
  /** `what` completes "... may supply it". */
  | { by: "maybe"; what: string; place: Dependency | Unread }
  | { by: "nothing" };

export function provisionOf(unit: Unit, component: string, guard: Guard): Provision {
  const applies = (fact: { guard: Guard }) => compatible(fact.guard, guard) !== false;
  const bringing = (dependency: Dependency) =>
    dependency.components.flatMap((id) => broughtAlong(id, unit.ecosystem)).filter(({ id }) => id === component);
  const dependencies = unit.dependencies.filter(
    (each) => each.components.length > 0 && each.phase === "build" && applies(each),
  );

  const declared = dependencies.find(({ components }) => components.includes(component));
  if (declared) return { by: "declaration", dependency: declared };
  // FindHIP.cmake finds none of what HIP's own package does.
  const packages = dependencies.filter(({ mode }) => mode !== "module");
  const bringer = packages.find((each) => bringing(each).some(({ certain }) => certain));
  if (bringer) return { by: "dependency", dependency: bringer };
  const possible = packages.find((each) => bringing(each).length > 0);
  if (possible) return { by: "maybe", what: possible.name, place: possible };
  const unread = unit.unread.find(applies);
  return unread ? { by: "maybe", what: unread.what, place: unread } : { by: "nothing" };
}
