import { isBuildTool } from "../../model/commandLine";
import type { Fact, Unit } from "../../model/model";

/** Whether two values in a recipe surely reach one build, as they need not where it has several. */
export function areInOneRun({ ecosystem, programs, settings }: Unit, a: Fact, b: Fact): boolean {
  const [first, last] = [a.order, b.order]
    .sort((left, right) => left - right)
    .map((order) => settings.findLast((setting) => setting.order <= order));
  if (ecosystem === "cmake" || !first || !last) return true;
  const runs = programs.filter(({ name, order }) => isBuildTool(name) && first.order < order && order < last.order);
  // A program is recorded before its arguments.
  return runs.length <= (first.scope === "environment" && last.scope === "argument" ? 1 : 0);
}
