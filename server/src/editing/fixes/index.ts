import { findComponent, packageNameOf } from "../../catalog/components";
import type { Unit } from "../../model/model";
import type { Finding, Remedy } from "../../rules/rule";
import { spanKey, type Span } from "../../values/span";
import type { Project } from "../../workspace/project";
import type { Editing, Renderer, Renderings, Site } from "../editing";
import { overlaps, type Edit } from "../edits";
import { ignoreHere, ignoreInFile } from "./ignoring";
import { quoteForShell } from "./quoting";
import { hasOtherReaders, isShared, replacedSpan, type Replacement } from "./replacing";
import { mends, type Checked } from "./trial";

export type { Checked };

export interface Fix {
  title: string;
  edits: Edit[];
  /** Whether nothing else can have been meant, so that it may be applied unseen. */
  certain: boolean;
}

interface Proposal {
  title: string;
  renderings: Renderings | undefined;
  certain?: boolean;
}

function siteOf(project: Project, unit: Unit, path: string): (Site & { editing: Editing }) | undefined {
  const file = project.files.sources.get(path);
  const editing = file && project.format.editing?.(file);
  return editing && { file, unit, editing, lexicon: editing.lexicon };
}

/** The units that say something at `span`. A recipe file may hold many packages. */
function unitsAt({ units }: Project, span: Span): Unit[] {
  const key = spanKey(span);
  return units.filter(({ uses, dependencies, gpuLists, settings, artifacts }) =>
    [uses, dependencies, gpuLists, settings, artifacts].some((facts) =>
      facts.some((each) => spanKey(each.span) === key),
    ),
  );
}

function proposeReplacement(project: Project, remedy: Replacement): Proposal[] {
  const { text, certain } = remedy;
  const source = project.files.sources.get(remedy.span.file)?.text ?? "";
  const span = replacedSpan(source, remedy);
  if (!span || isShared(project.units, span)) return [];
  const title =
    remedy.title ?? (text === "" ? `Remove ${source.slice(span.start, span.end).trim()}` : `Change to ${text}`);
  return [{ title, certain: certain && !hasOtherReaders(project.units, span), renderings: [[{ span, text }]] }];
}

function proposeOption(project: Project, remedy: Extract<Remedy, { intent: "replace-option" }>): Proposal[] {
  const [unit] = project.units;
  const site = unit && siteOf(project, unit, remedy.span.file);
  if (!site || isShared(project.units, remedy.span)) return [];
  return [{ title: `Change to ${remedy.text}`, renderings: site.editing.fixes?.[remedy.intent]?.(site, remedy) }];
}

function proposeDependency(project: Project, unit: Unit, id: string, neededAt: Span): Proposal[] {
  const { ecosystem } = unit;
  const component = findComponent(id);
  const name = component && (ecosystem === "cmake" ? component.cmakePackage : packageNameOf(component, ecosystem));
  // A recipe declares its packages in one place, wherever it uses them.
  const site = siteOf(project, unit, ecosystem === "cmake" ? neededAt.file : unit.span.file);
  if (!name || !site) return [];
  const title = ecosystem === "cmake" ? `Add find_package(${name})` : `Add a dependency on ${name}`;
  return [{ title, renderings: site.editing.depend?.(site, { component, name, neededAt }) }];
}

/** For the intents that a format renders: the fact that each concerns, and its title. */
function describe(remedy: Remedy): [Span, string] | undefined {
  switch (remedy.intent) {
    case "link":
      return [remedy.artifact, `Link ${remedy.name} with ${remedy.item}`];
    case "link-options":
      return [remedy.artifact, `Link with ${remedy.options.join(" ")}`];
    case "move-above":
      return [remedy.statement, "Move this setting above find_package"];
    case "protect-list":
      return [remedy.span, "Keep the list in one argument"];
    case "join-targets":
      return [remedy.span, `Join the targets with "${remedy.separator}"`];
    case "forward-targets":
      return [remedy.dependency, `Pass each target on to ${remedy.name}`];
    case "add-version":
      return [remedy.pin, `Add ${remedy.version} to the loop`];
    default:
      return undefined;
  }
}

function propose(project: Project, remedy: Remedy): Proposal[] {
  if (remedy.intent === "replace") return proposeReplacement(project, remedy);
  if (remedy.intent === "replace-option") return proposeOption(project, remedy);
  if (remedy.intent === "depend") {
    const { component, neededAt } = remedy;
    return unitsAt(project, neededAt).flatMap((unit) => proposeDependency(project, unit, component, neededAt));
  }
  const [span, title] = describe(remedy) ?? [];
  if (!span || !title) return [];
  return unitsAt(project, span).flatMap((unit) => {
    const site = siteOf(project, unit, span.file);
    const renderers: Editing["fixes"] = { "protect-list": quoteForShell, ...site?.editing.fixes };
    const render = renderers[remedy.intent] as Renderer<Remedy["intent"]> | undefined;
    return site && render ? { title, renderings: render(site, remedy), certain: remedy.intent === "protect-list" } : [];
  });
}

function proven(checked: Checked, finding: Finding, proposals: Proposal[]): Fix[] {
  const fixes = new Map<string, Fix>();
  for (const { title, renderings = [], certain = false } of proposals) {
    for (const edits of renderings) {
      if (fixes.has(title)) break;
      if (mends(checked, edits, [finding])) fixes.set(title, { title, edits, certain });
    }
  }
  return [...fixes.values()];
}

function proposalsFor(project: Project, { remedies = [] }: Finding): Proposal[] {
  return remedies.flatMap((remedy) => propose(project, remedy));
}

/** The edits that mend a finding, best first. Each was tried on a copy of the project. */
export function fixesFor(checked: Checked, finding: Finding): Fix[] {
  return proven(checked, finding, proposalsFor(checked.project, finding));
}

/** The comments that silence a finding. */
export function exemptionsFor(checked: Checked, finding: Finding): Fix[] {
  const { code, span } = finding;
  const [file, format] = [checked.project.files.sources.get(span.file), checked.project.format];
  const editing = file && format.editing?.(file);
  if (!editing?.lexicon.hasComments || !file) return [];
  // Lisp doubles the marker of a comment that has its line to itself.
  const comment = (directive: string) => `${format.commentMarker.replace(";", ";;")} rocm-lint: ${directive} ${code}`;
  return proven(checked, finding, [
    { title: `Ignore ${code} here`, renderings: ignoreHere(file, editing, span.start, comment("ignore")) },
    { title: `Ignore ${code} in this file`, renderings: ignoreInFile(file, editing.lexicon, comment("ignore-file")) },
  ]);
}

/** The certain fixes that can be applied together, in the files that `mayEdit` accepts. */
export function certainFixes(
  checked: Checked,
  mayEdit: (path: string) => boolean,
): { edits: Edit[]; mended: Finding[] } {
  const candidates: { finding: Finding; edits: Edit[] }[] = [];
  const clash = (a: Edit, b: Edit) => overlaps(a.span, b.span) || spanKey(a.span) === spanKey(b.span);
  for (const finding of checked.findings.filter(({ span }) => mayEdit(span.file))) {
    const [edits] = proposalsFor(checked.project, finding).find(({ certain }) => certain)?.renderings ?? [];
    if (!edits?.every(({ span }) => mayEdit(span.file))) continue;
    if (candidates.some((other) => other.edits.some((a) => edits.some((b) => clash(a, b))))) continue;
    candidates.push({ finding, edits });
  }
  const together = (some: typeof candidates) => ({
    edits: some.flatMap(({ edits }) => edits),
    mended: some.map(({ finding }) => finding),
  });
  const works = (some: typeof candidates) => mends(checked, together(some).edits, together(some).mended);
  if (candidates.length === 0 || works(candidates)) return together(candidates);
  return together(
    candidates.reduce<typeof candidates>((kept, next) => (works([...kept, next]) ? [...kept, next] : kept), []),
  );
}
