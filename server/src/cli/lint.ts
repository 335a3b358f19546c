import { statSync } from "node:fs";
import { resolve } from "node:path";
import { kindOf, supportedNames } from "../formats";
import type { Finding, Selection } from "../rules/rule";
import { checkProject } from "../workspace/check";
import { Configs } from "../workspace/config";
import { realDisk, skimRegularFile } from "../workspace/disk";
import { withoutRepeats } from "../workspace/findings";
import { isInside } from "../workspace/paths";
import type { Project } from "../workspace/project";
import { Workspace } from "../workspace/workspace";
import { prepareForLongRun } from "./longRuns";
import { withProgress } from "./progress";
import { entryOf, type Entry, type Report } from "./report";

const fewFiles = 20;

/** Only regular files. */
async function filesAt(path: string, configs: Configs, unreadable: (error: Error) => void): Promise<string[]> {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status) throw new Error(`${path}: no such file or folder`);
  if (status.isDirectory()) return (await import("../workspace/search")).findFiles(path, unreadable, configs);
  if (!status.isFile()) throw new Error(`${path}: not a regular file`);
  if (kindOf(path)) return [resolve(path)];
  throw new Error(`${path}: not a supported file (${supportedNames.join(", ")})`);
}

export async function filesToCheck(
  paths: string[],
  configs: Configs,
  unreadable: (error: Error) => void,
): Promise<Set<string>> {
  const found = (await Promise.all(paths.map((path) => filesAt(path, configs, unreadable)))).flat();
  return new Set(found.filter((file) => !configs.of(file).excludes(file)));
}

/** What cannot be read is told to `unreadable`, and the rest is still checked. */
export async function lint(paths: string[], selection: Selection, unreadable: (error: Error) => void): Promise<Report> {
  const configs = new Configs(realDisk);
  const files = await filesToCheck(paths, configs, unreadable);
  if (files.size > fewFiles) await prepareForLongRun(files);
  const workspace = new Workspace({ ...realDisk, skim: skimRegularFile });
  const checked = new WeakSet<Project>();
  const findings: (Finding & { entry: Entry })[] = [];
  // A project may include files of any name, which no search finds.
  const isAskedFor = (file: string) =>
    files.has(file) || (!kindOf(file) && paths.some((path) => isInside(resolve(path), file)));

  for (const file of withProgress(files)) {
    const project = await workspace.projectOf(file).catch(unreadable);
    if (!project || checked.has(project)) continue;
    checked.add(project);
    for (const finding of checkProject(project, selection, (path) => configs.of(path))) {
      if (isAskedFor(finding.span.file)) findings.push({ ...finding, entry: entryOf(project, finding) });
    }
    // Only a project of several files can be asked for again.
    workspace.keepOnly(({ format }) => format.rootsOf !== undefined);
  }

  const entries = withoutRepeats(findings).map(({ entry }) => entry);
  const byPlace = (a: Entry, b: Entry) =>
    a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
  return { files: files.size, findings: entries.sort(byPlace) };
}
