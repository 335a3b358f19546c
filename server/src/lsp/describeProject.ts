import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { describeUnit, usesRocm } from "../model/description";
import type { ProjectDescription, ProjectParams } from "../protocol";
import { findFiles } from "../workspace/search";
import type { Feature, Session } from "./session";

async function describe({ workspace }: Session, folder: string): Promise<ProjectDescription> {
  const [unit] = (await workspace.projectAt(join(folder, "CMakeLists.txt")))?.units ?? [];
  const description = unit ? describeUnit(unit) : { usesRocm: false, targets: [] };
  if (description.usesRocm) return description;
  for (const file of await findFiles(folder)) {
    if ((await workspace.projectOf(file))?.units.some(usesRocm)) return { ...description, usesRocm: true };
    await nextTurn();
  }
  return description;
}

export const describeProject: Feature = (session) => {
  session.connection.onRequest("rocm/describeProject", ({ folder }: ProjectParams) => describe(session, folder));
  return {};
};
