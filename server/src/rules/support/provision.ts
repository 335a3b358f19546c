import { broughtAlong, componentsOfPackage, findComponent } from "../../catalog/components";
import type { Dependency, Unit, Unread, Use } from "../../model/model";
import { compatible, someTest, type Guard } from "../../values/guard";
import { contains } from "../../values/span";
import { artifactsNamed } from "./lookups";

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

/** A CMake variable is read at once, so only what was found before it counts. Links are resolved at the end. */
export function provisionFor(unit: Unit, use: Use): Provision {
  const { dependencies } = unit;
  const inTime = use.how === "variable" ? dependencies.filter(({ order }) => order < use.order) : dependencies;
  const inSight = inTime.filter(({ directory = "" }) => use.directory?.startsWith(directory) ?? true);
  const provision = provisionOf({ ...unit, dependencies: inSight }, use.component ?? "", use.guard);
  // A Spack recipe has many ways to ask whether a package is in its graph, before it looks that up.
  const mayBeTestedFor =
    unit.ecosystem === "spack" && use.how === "lookup" && someTest(use.guard, ({ kind }) => kind === "opaque");
  if (provision.by !== "nothing" || !mayBeTestedFor) return provision;
  const what = "what the condition around it tests for";
  return { by: "maybe", what, place: { ...use, what } };
}

export function isLacking(provision: Provision): provision is Extract<Provision, { by: "maybe" | "nothing" }> {
  return provision.by === "maybe" || provision.by === "nothing";
}

/** Whether the unit is the component that it uses, or makes a target or a library of that name. */
export function definesItself(unit: Unit, use: Use): boolean {
  const { ecosystem, name } = unit;
  const packaged = name.replace(/-(git|bin|split)$/, "");
  if (ecosystem !== "cmake")
    return componentsOfPackage(ecosystem, packaged).some(({ id }) => id === use.component) || makesLibrary(unit, use);
  const owner = use.component && findComponent(use.component);
  const isOwner = owner && [owner.cmakePackage, owner.library].includes(name.toLowerCase());
  return isOwner || artifactsNamed(unit, use.name.replace(/^-l/, "")).length > 0;
}

/** A recipe may compile a stand-in for a library, with `-o`. */
function makesLibrary({ flags, uses }: Unit, { component, how }: Use): boolean {
  if (how !== "library") return false;
  const outputs = new Set(flags.filter(({ previous }) => previous === "-o").map(({ word }) => word));
  return uses.some((use) => use.component === component && outputs.has(use.name));
}

/**
 * Whether a variable is expected from finding the package under its own name. HIP_INCLUDE_DIRS may be a user's to set,
 * and so may one that decides whether or how the package is searched for.
 */
export function isPackageVariable({ dependencies }: Unit, { name, component = "", span }: Use): boolean {
  const prefix = `${findComponent(component)?.cmakePackage}_`;
  const steersSearch = (find: Dependency) =>
    find.components.includes(component) &&
    (contains(find.span, span) || someTest(find.guard, ({ subject }) => subject.includes(prefix)));
  return name.startsWith(prefix) && !dependencies.some(steersSearch);
}

/** Why a package that the unit does find is of no help to a use; empty where it finds none. */
export function outOfSight(unit: Unit, use: Use): string {
  const isFound = use.directory && !isLacking(provisionOf({ ...unit, unread: [] }, use.component ?? "", use.guard));
  return isFound ? " in this directory, which does not see what others find" : "";
}
