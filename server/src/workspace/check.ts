import type { SourceFile } from "../languages/source";
import type { Unit } from "../model/model";
import { rules } from "../rules";
import type { Finding, Problem, Rule, Selection } from "../rules/rule";
import { atReach, scenariosOf } from "../rules/support/scenarios";
import { isApproximate } from "../values/guard";
import type { Span } from "../values/span";
import type { Config } from "./config";
import { withoutRepeats } from "./findings";
import { isIgnored } from "./ignoreComments";
import { faultNotice } from "./notices";
import type { Project } from "./project";

function findingOf({ meetsWhere = true, ...problem }: Problem, { code }: Rule): Finding | [] {
  if (meetsWhere === false) return [];
  const severity = isApproximate(meetsWhere) ? atReach("possible", problem.severity) : problem.severity;
  if (severity !== "information" && !isApproximate(meetsWhere)) return { ...problem, code };
  // What may well be right is not rewritten unseen.
  const remedies = problem.remedies?.map((each) => (each.intent === "replace" ? { ...each, certain: false } : each));
  return { ...problem, code, severity, remedies };
}

function checkUnit(unit: Unit, chosen: Selection, config: Config): Finding[] {
  const selection = { ...chosen, rocm: chosen.rocm ?? chosen.install?.rocmVersion ?? config.rocm };
  const context = { ...selection, scenarios: scenariosOf(unit, selection), extraTargets: config.extraTargets ?? [] };
  return rules.flatMap((rule) => {
    if (config.rules?.[rule.code] === "off") return [];
    try {
      return Array.from(rule.check(unit, context)).flatMap((problem) => findingOf(problem, rule));
    } catch (error) {
      return faultNotice(error, unit.span, `The rule ${rule.code}`);
    }
  });
}

/** A related location on the finding's own line tells nothing new. */
function onOneLine({ text }: SourceFile, a: Span, b: Span): boolean {
  return a.file === b.file && text.lastIndexOf("\n", Math.max(a.end, b.end) - 1) < Math.min(a.start, b.start);
}

/** The findings in all files of a project, each file by its own config. */
export function checkProject(project: Project, selection: Selection, configOf: (file: string) => Config): Finding[] {
  const { sources } = project.files;
  const configs = new Set([...sources.keys()].map(configOf));
  const findings = [...configs].flatMap((config) =>
    [...project.notices, ...project.units.flatMap((unit) => checkUnit(unit, selection, config))].flatMap((finding) => {
      const { code, span } = finding;
      const source = sources.get(span.file);
      const severity = config.rules?.[code] ?? finding.severity;
      if (!source || configOf(span.file) !== config || severity === "off") return [];
      if (config.excludes(span.file) || isIgnored(source, project.format, code, span.start)) return [];
      return { ...finding, severity, related: finding.related?.filter((each) => !onOneLine(source, span, each.span)) };
    }),
  );
  return withoutRepeats(findings);
}
