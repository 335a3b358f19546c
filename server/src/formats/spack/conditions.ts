import { followsRocmVersion } from "../../catalog/components";
import { textOf } from "../../languages/python/conversions";
import type { Value } from "../../languages/python/values";
import { recordGpus } from "../../model/gpuLists";
import type { GpuRole } from "../../model/model";
import type { Place } from "../../model/recorder";
import { opaque, PACKAGE, ROCM, setting } from "../../values/conditions";
import { allOf, eitherGuard, not, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString, guardWhere, HOLE, outline, spanOf } from "../../values/strings";
import type { Plain } from "../../values/text";
import type { Recipe } from "./recipe";
import { parseSpec, type Spec, type SpecNode } from "./specSyntax";
import { TARGETS, variantIs } from "./variants";
import { inRanges } from "./versionRanges";

/** The subject under which guards test a dependency's version. */
export function subjectOf(dependency: string): string {
  return followsRocmVersion("spack", dependency) ? ROCM : `^${dependency}`;
}

export function asksForRocm({ variants }: SpecNode): boolean {
  return variants.some(({ name, value }) => name === TARGETS || (/^(rocm|hip)$/.test(name) && value === true));
}

export function targetsIn(node: SpecNode): Plain[] {
  return node.variants.flatMap(({ name, value }) => (name === TARGETS && typeof value !== "boolean" ? [value] : []));
}

/** Targets that the file names in a spec. Those from Spack's own list have no place in it. */
export function recordTargets(recipe: Recipe, targets: Plain, role: GpuRole, place: Place): void {
  const written = spanOf(targets);
  if (!written || (role === "compared" && !recipe.isNew(written, "compared"))) return;
  recordGpus(recipe.recorder, targets, { role, consumer: TARGETS, separators: "," }, place);
}

/** Where a spec holds for the package, or for its dependency `of`. */
export function satisfies(recipe: Recipe, spec: Value, span: Span, of?: string): Guard {
  const { python } = recipe;
  if (spec.kind === "boolean") return spec.guard;
  if (spec.kind === "none") return true;
  if (spec.kind === "either") {
    return eitherGuard(spec.condition, satisfies(recipe, spec.yes, span, of), satisfies(recipe, spec.no, span, of));
  }
  return guardWhere(textOf(python, spec), (form) => {
    const written = outline(form);
    const key = `${of ?? ""}\n${written}`;
    let guard = recipe.guards.get(key);
    if (guard !== undefined && !(written.includes(TARGETS) && hasWrittenTarget(form))) return guard;
    const parsed = parseSpec(form);
    for (const targets of [parsed.root, ...parsed.dependencies].flatMap(targetsIn)) {
      recordTargets(recipe, targets, "compared", { span });
    }
    guard ??= specGuard(recipe, parsed, of);
    if (!written.includes(HOLE)) recipe.guards.set(key, guard);
    return guard;
  });
}

/** Those from Spack's own list, over which loops run, have no place in the file. */
function hasWrittenTarget(spec: Plain): boolean {
  return spec.some((piece) => piece.kind === "literal" && piece.span && !piece.text.endsWith("="));
}

function specGuard(recipe: Recipe, { root, dependencies }: Spec, of?: string): Guard {
  // `"hip" in spec` asks for any package of the graph.
  const named = root.name ? outline(root.name) : of;
  const isOwn = named === undefined || named === recipe.recorder.unit.name;
  return allOf([
    isOwn ? ownGuard(recipe, root) : dependencyGuard(recipe, root, named),
    ...dependencies.map((node) => dependencyGuard(recipe, node, node.name && outline(node.name))),
  ]);
}

function ownGuard(recipe: Recipe, { versions, variants, vague }: SpecNode): Guard {
  const { flow } = recipe.python;
  const tests = variants.map(({ name, value }) => {
    if (typeof value === "boolean") return variantIs(recipe, name, value);
    const values = asString(value)?.split(",");
    return values ? allOf(values.map((each) => variantIs(recipe, name, each))) : flow.undecidable();
  });
  return allOf([!versions || inRanges(PACKAGE, outline(versions)), ...tests, !vague || flow.undecidable()]);
}

function dependencyGuard(recipe: Recipe, node: SpecNode, name: string | undefined): Guard {
  const { flow } = recipe.python;
  if (name === undefined || node.vague) return flow.undecidable();
  // rocmcc is the old name of that compiler.
  if (node.name) recipe.tested.add(name === "rocmcc" ? "llvm-amdgpu" : name);
  const tests = node.variants.map(({ name: variant, value }) => {
    if (typeof value !== "boolean") return opaque(`^${name} ${variant}=${outline(value)}`);
    const on = setting(`^${name} +${variant}`);
    return value ? on : not(on);
  });
  const subject = subjectOf(name);
  const inVersions = !node.versions || inRanges(subject, outline(node.versions));
  // Whoever tests a version of ROCm builds with ROCm.
  const isThere = !node.name || (subject === ROCM && !!node.versions) || setting(`^${name}`);
  const span = node.name && spanOf(node.name);
  // Where a package of the graph is built for ROCm, it may bring any component.
  if (span && subject !== ROCM && asksForRocm(node) && recipe.isNew(span, "tested")) {
    recipe.recorder.unread(`the dependency ${name}`, { span, guard: allOf([isThere, inVersions]) });
  }
  return allOf([isThere, inVersions, ...tests]);
}
