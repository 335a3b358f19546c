import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { byFile } from "../editing/edits";
import { certainFixes } from "../editing/fixes";
import type { Selection } from "../rules/rule";
import { checkProject } from "../workspace/check";
import { Configs } from "../workspace/config";
import { realDisk } from "../workspace/disk";
import type { Project } from "../workspace/project";
import { Workspace } from "../workspace/workspace";
import { filesToCheck } from "./lint";
import { withProgress } from "./progress";
import { printable } from "./reporters/text";
import { rewrite } from "./rewrite";

/** A fix can reveal another, and two that overlap take a pass each. */
const mostPasses = 5;

/** The check that follows reports what cannot be read. */
const leftToTheCheck = () => undefined;

/** Applies the certain fixes in the files that were asked for, and says so on standard error. */
export async function fix(paths: string[], selection: Selection): Promise<void> {
  const configs = new Configs(realDisk);
  const files = await filesToCheck(paths, configs, leftToTheCheck);
  const workspace = new Workspace(realDisk);
  const check = (project: Project) => checkProject(project, selection, (path) => configs.of(path));
  const finished = new WeakSet<Project>();

  async function fixOnce(project: Project): Promise<void> {
    const checked = { project, findings: check(project), disk: realDisk, check };
    const { edits, mended } = certainFixes(checked, (path) => files.has(path));
    if (edits.length === 0) finished.add(project);
    // A project may reach one file under two names.
    const written = new Set<string>();
    for (const [path, own] of byFile(edits)) {
      const source = project.files.sources.get(path);
      if (source && !written.has(realpathSync(path))) {
        const name = relative(".", path);
        await rewrite(source, own).catch((error: Error) => {
          throw new Error(`${name} was not fixed: ${error.message}`);
        });
        const codes = mended.filter(({ span }) => span.file === path).map(({ code }) => code);
        console.error(printable(`Fixed ${codes.length} in ${name}: ${[...new Set(codes)].join(", ")}`));
      }
      written.add(realpathSync(path));
      workspace.changed(path);
    }
  }

  for (const file of withProgress(files)) {
    for (let pass = 0; pass < mostPasses; pass++) {
      const project = await workspace.projectOf(file).catch(leftToTheCheck);
      if (!project || finished.has(project)) break;
      await fixOnce(project);
    }
    workspace.keepOnly(({ format }) => format.rootsOf !== undefined);
  }
}
