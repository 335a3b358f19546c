import { componentOfTarget } from "../../../catalog/components";
import type { Need, Renderer, Renderings, Site } from "../../../editing/editing";
import { lineAbove, lineBelow, replacement, type Edit } from "../../../editing/edits";
import { declarations, guardOfNeed, itemAfter } from "../../../editing/fixes/neighbours";
import type { Artifact } from "../../../model/model";
import { and, implies, type Guard } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { blocksAround, commandLike, statementAt, type Statement } from "./text";

const scopes = ["PRIVATE", "PUBLIC", "INTERFACE"];

/** The ways to find a package before `use`: after another search whose results reach it, or right above it. */
function* findings(site: Site, name: string, use: Statement, guard: Guard, isRequired = true): Iterable<Edit> {
  const { file } = site;
  const reachesUse = (offset: number) =>
    blocksAround(file, offset).every((block) => use.start < (block.at(-1)?.end ?? 0));
  const earlier = declarations(site).filter(
    (each) => each.span.end <= use.start && implies(guard, each.guard) && reachesUse(each.span.start),
  );
  const neighbour = earlier.findLast(({ components }) => components.length > 0) ?? earlier.at(-1);
  const search = neighbour && statementAt(file, neighbour.span.start);
  const isBare =
    neighbour?.components.length && neighbour.mode !== "module" && !search?.args.some(({ text }) => text === "CONFIG");
  const args = [name, ...(isBare ? [] : ["CONFIG"]), isRequired ? "REQUIRED" : "QUIET"];
  // Builds that do not need the package must not come to require it.
  const mayFollow = neighbour && (!isRequired || implies(neighbour.guard, guard));
  if (mayFollow && search?.name === "find_package")
    yield lineBelow(file, search, commandLike(file, search, "find_package", args));
  const first = (use.name === "elseif" && blocksAround(file, use.start).at(-1)?.[0]) || use;
  yield lineAbove(file, first.start, commandLike(file, use, "find_package", args));
}

export function* depend(site: Site, need: Need): Renderings {
  const use = statementAt(site.file, need.neededAt.start);
  if (!use) return;
  const guard = guardOfNeed(site, need);
  // A variable or a generator expression may bring the need in only some of the builds that run the statement.
  const isNeededByAll =
    guard === true ||
    use.args.some(({ text }) => need.component.targets.includes(text.replaceAll('"', ""))) ||
    !use.args.slice(1).some(({ text }) => text.includes("$"));
  // A package that is only asked about may be missing.
  const isRequired = isNeededByAll && !/^(else)?if$/.test(use.name);
  for (const edit of findings(site, need.name, use, guard, isRequired)) yield [edit];
}

/** The target that is made at `place`, unless a helper function or a loop makes others there too. */
function onlyArtifactAt({ unit }: Site, place: Span): Artifact | undefined {
  const made = unit.artifacts.filter(({ span }) => span.file === place.file && span.start === place.start);
  return made.length === 1 ? made[0] : undefined;
}

export const link: Renderer<"link"> = function* (site, { artifact: place, name, item }) {
  const { file, unit } = site;
  const artifact = onlyArtifactAt(site, place);
  const creation = statementAt(file, place.start);
  if (!artifact || !creation) return;
  const linkings = artifact.links.flatMap(({ span, guard }) => {
    const statement = span.file === file.path ? statementAt(file, span.start) : undefined;
    return statement?.name === "target_link_libraries" ? { ...statement, guard } : [];
  });
  const scopeOf = ({ args }: Statement) => args.findLast(({ text }) => scopes.includes(text))?.text;
  const shared = linkings.findLast(
    (each) =>
      implies(artifact.guard, each.guard) &&
      scopeOf(each) !== "INTERFACE" &&
      each.args[0]?.text === creation.args[0]?.text,
  );
  const last = shared?.args.at(-1);
  // CMake refuses a target that is linked both with and without a scope.
  const scope = linkings.every(scopeOf) ? ["PRIVATE"] : [];
  const command = commandLike(file, creation, "target_link_libraries", [
    creation.args[0]?.text ?? name,
    ...scope,
    item,
  ]);
  const linking = last ? itemAfter(file, last, item) : lineBelow(file, creation, command);
  const component = componentOfTarget(item);
  if (unit.dependencies.some(({ components }) => components.length > 0)) yield [linking];
  if (component?.cmakePackage)
    for (const find of findings(site, component.cmakePackage, creation, artifact.guard)) yield [find, linking];
};

/** Whether a statement gives an option in every build that runs it. */
function alwaysGives({ name, args }: Statement, option: string): boolean {
  const items = args.flatMap(({ text }) =>
    text.replace(/\$<\$<COMPILE_LANGUAGE:[\w,]+>:([^$>]*)>/g, "$1").split(/[";\s]/),
  );
  return /^(target_compile_options|set_\w*propert\w+)$/.test(name) && items.includes(option);
}

export const linkOptions: Renderer<"link-options"> = function* (
  site,
  { artifact: place, options, cause, neededWhere },
) {
  const { file } = site;
  const [artifact, creation] = [onlyArtifactAt(site, place), statementAt(file, place.start)];
  const name = creation?.args[0]?.text;
  if (!artifact || !name) return;
  const below = (statement: Statement) => [
    lineBelow(file, statement, commandLike(file, statement, "target_link_options", [name, "PRIVATE", ...options])),
  ];
  if (implies(artifact.guard, neededWhere)) return yield below(creation);

  // Other builds may have a linker that refuses the options, so they go under the condition of their cause.
  const compiling = cause.span.file === file.path ? statementAt(file, cause.span.start) : undefined;
  if (!compiling || compiling.start < creation.end || !alwaysGives(compiling, cause.word)) return;
  const meansSameTarget = !name.includes("$") || compiling.args[0]?.text === name;
  const runsOnce = blocksAround(file, compiling.start).every(
    ([first]) => first?.name === "if" || (first?.start ?? 0) < creation.start,
  );
  if (meansSameTarget && runsOnce && implies(cause.guard, and(artifact.guard, neededWhere))) yield below(compiling);
};

export const replaceOption: Renderer<"replace-option"> = function* ({ file }, { span, text }) {
  const word = statementAt(file, span.start)?.args.find(({ start, end }) => start <= span.start && span.end <= end);
  if (!word) return;
  const changed = file.text.slice(word.start, span.start) + text + file.text.slice(span.end, word.end);
  if (/^"[^"]*"$/.test(changed)) yield [replacement(file, word, changed)];
  else if (!/["[]/.test(changed)) yield [replacement(file, word, `"${changed}"`)];
};
