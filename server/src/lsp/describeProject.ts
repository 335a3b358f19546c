import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ProjectDescription, ProjectParams } from "../protocol";
import type { Feature, Session } from "./session";

async function describe({ workspace, connection }: Session, folder: string): Promise<ProjectDescription> {
  const { describeUnit, usesRocm } = await import("../model/description");
  const [unit] = (await workspace.projectAt(join(folder, "CMakeLists.txt")))?.units ?? [];
  const description = unit ? describeUnit(unit) : { usesRocm: false, targets: [] };
  if (description.usesRocm) return description;
  const { findFiles } = await import("../workspace/search");
  const warn = (error: Error) => connection.console.warn(error.message);
  for (const file of findFiles(folder, warn)) {
    if ((await workspace.projectOf(file).catch(warn))?.units.some(usesRocm)) return { ...description, usesRocm: true };
    await nextTurn();
  }
  return description;
}

export const describeProject: Feature = (session) => {
  session.connection.onRequest("rocm/describeProject", ({ folder }: ProjectParams) => describe(session, folder));
  return {};
};
