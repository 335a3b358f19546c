import { componentsOfPackage } from "../../catalog/components";
import { spackTargets } from "../../catalog/gpus";
import { textOf } from "../../languages/python/conversions";
import { argument, stringOf, unknownValue } from "../../languages/python/values";
import { recordDependency } from "../../model/dependencies";
import type { Dependency } from "../../model/model";
import { within, type Place } from "../../model/recorder";
import { isRocmTest } from "../../model/versions";
import { PACKAGE } from "../../values/conditions";
import { allOf, and, forgetting, implies, isExact, not, testsOf, type Guard } from "../../values/guard";
import { outline, spanOf } from "../../values/strings";
import { alternatives, empty } from "../../values/text";
import { asksForRocm, recordTargets, satisfies, targetsIn } from "./conditions";
import type { Directive, Recipe } from "./recipe";
import { parseSpec, type SpecNode } from "./specSyntax";
import { TARGETS } from "./variants";
import { requestOf } from "./versionRanges";

/** ROCm's packages that have the variant amdgpu_target whatever is asked of them. */
const builtForTargets = new Set(
  `composable-kernel hip-tensor hipblas hipblaslt hipcub hipdnn hipfft hiprand hipsolver hipsparse hipsparselt migraphx
  miopen-hip rccl rocalution rocblas rocdecode rocfft rocprim rocrand rocsolver rocsparse rocthrust rocwmma`.split(
    /\s+/,
  ),
);

/** How the names of ROCm's packages start, for those that the catalog lacks. */
const rocmPackageName =
  /^(roc(?!ksdb)|hip|amd(?!blis|fftw|libflame|libm|scalapack)|aomp|aotriton|composable-kernel|mivisionx|rpp$)/;

function targetsOf(recipe: Recipe, name: string, node: SpecNode, isRocm: boolean): Dependency["targets"] {
  // What is not known of a spec may pass them on.
  if (targetsIn(node).length > 0 || node.vague) return "forwarded";
  const isForCuda = node.variants.some((each) => each.name === "cuda" && each.value === true);
  const hasOwn = (builtForTargets.has(name) && !isForCuda) || (!isRocm && asksForRocm(node));
  return hasOwn && recipe.variants.has(TARGETS) ? "free" : undefined;
}

export function declareDependency(recipe: Recipe, { call, implicit, conditions }: Directive, where: Guard): void {
  const blocks = conditions.slice(0, -1).filter((each) => stringOf(each)?.includes(":"));
  const declaredFor = allOf(blocks.map((each) => satisfies(recipe, each, call.span)));
  const written = textOf(recipe.python, argument(call, 0, "spec") ?? unknownValue());
  for (const { guard, value } of alternatives(written)) {
    const { root, dependencies } = parseSpec(value);
    const place = { span: call.span, guard: and(where, guard) };
    if (!root.name) recipe.recorder.unread("a dependency whose name is not known", place);
    for (const node of [root, ...dependencies]) declareNode(recipe, node, place, { implicit, declaredFor });
  }
}

function declareNode(
  recipe: Recipe,
  node: SpecNode,
  given: Required<Place>,
  more: Pick<Dependency, "implicit" | "declaredFor">,
): void {
  if (!node.name) return;
  const { recorder } = recipe;
  const name = outline(node.name);
  let place = given;
  for (const targets of targetsIn(node)) {
    recordTargets(recipe, targets, "built", given);
    if (spanOf(targets) || !spackTargets.includes(outline(targets))) continue;
    // A loop over all of Spack's targets says the same for each, so it counts once, for any target.
    place = { ...given, guard: forgetting(given.guard, ({ subject }) => subject.startsWith(`${TARGETS}=`)) };
  }
  if (!recipe.isNew(place.span, `${name}@${outline(node.versions ?? empty)}`, place.guard)) return;

  const isKnown = componentsOfPackage("spack", name).length > 0;
  const version = isKnown && node.versions ? requestOf(node.versions) : undefined;
  const isRocm = isKnown || rocmPackageName.test(name);
  recordDependency(recorder, { name, version, targets: targetsOf(recipe, name, node, isRocm), ...more }, place);
  if (!isKnown && (isRocm || asksForRocm(node))) recorder.unread(`the dependency ${name}`, place);
}

/** `conflicts` and `requires`, which may tie a dependency's targets to the package's, or bound the ROCm version. */
export function declareConstraint(recipe: Recipe, { name, call, conditions }: Directive, where: Guard): void {
  const { span } = call;
  const specs =
    name === "conflicts" ? [argument(call, 0, "conflict_spec") ?? unknownValue()] : call.args.map(({ value }) => value);
  for (const { value } of [...specs, ...conditions].flatMap((each) => alternatives(textOf(recipe.python, each)))) {
    if (!outline(value).includes(TARGETS)) continue;
    for (const node of parseSpec(value).dependencies) {
      if (node.name && targetsIn(node).length > 0) recipe.tied.add(outline(node.name));
    }
  }
  const guards = specs.map((each) => satisfies(recipe, each, span));
  const rejected = name === "conflicts" ? guards : guards.map(not);
  recordRejected(recipe, rejected.reduce(and, where), { span });
}

/** A conflict with some versions of ROCm is a claim, unless another choice of variants avoids it. */
function recordRejected({ recorder }: Recipe, rejected: Guard, place: Place): void {
  const tests = testsOf(rejected);
  if (!isExact(rejected) || tests.length === 0) return;
  const isOfVersions = tests.every((test) => isRocmTest(test) || test.subject === PACKAGE || test.subject === "+rocm");
  if (!tests.some(isRocmTest) || !isOfVersions)
    return void recorder.unit.conflicts.push(recorder.fact(within(place, rejected)));
  const where = forgetting(rejected, isRocmTest);
  const versions = forgetting(rejected, (test) => !isRocmTest(test));
  if (!implies(and(where, versions), rejected)) return;
  recorder.unit.claims.push({
    kind: "dependency",
    ...recorder.fact(within(place, where)),
    subject: "This constraint",
    accepts: not(versions),
  });
}
