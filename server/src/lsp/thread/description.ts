import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { describeUnit, usesRocm } from "../../model/description";
import type { ProjectDescription, ProjectParams } from "../../protocol";
import type { Analysis } from "./analysis";

export async function describeFolder(
  { workspace, passOver }: Analysis,
  { folder }: ProjectParams,
): Promise<ProjectDescription> {
  const [unit] = (await workspace.projectAt(join(folder, "CMakeLists.txt")))?.units ?? [];
  const description = unit ? describeUnit(unit) : { usesRocm: false, targets: [] };
  if (description.usesRocm) return description;
  const { findFiles } = await import("../../workspace/search");
  for (const file of findFiles(folder, passOver)) {
    if ((await workspace.projectOf(file).catch(passOver))?.units.some(usesRocm))
      return { ...description, usesRocm: true };
    await nextTurn();
  }
  return description;
}
