import { setImmediate as nextTurn } from "node:timers/promises";
import type { CancellationToken } from "vscode-languageserver";
import { kindOf } from "../../formats";
import { isFolder } from "../../install/files";
import { isInside } from "../../workspace/paths";
import { located, type Located } from "../../workspace/positions";
import type { Analysis } from "./analysis";
import { progress } from "./messages";

export interface Results {
  /** By the root file of each project. */
  findings: Map<string, Located[]>;
  /** Why each broken config could not be used, by path. */
  configErrors: Map<string, string>;
}

/** Adds the findings of a file's project, and says whether it has one. */
async function check(analysis: Analysis, file: string, results: Results): Promise<boolean> {
  const project = await analysis.workspace.projectOf(file).catch(analysis.passOver);
  if (!project) return false;
  const { path } = project.root;
  if (results.findings.has(path)) return true;
  const { checker, selection } = await analysis.checkerFor(project);
  const findings = checker.findingsOf(project, selection).map((finding) => located(project, finding));
  results.findings.set(path, findings);
  results.configErrors = checker.configErrors;
  return true;
}

export async function checkFiles(analysis: Analysis, files: string[], cancellation: CancellationToken) {
  const results: Results = { findings: new Map(), configErrors: new Map() };
  for (const file of files) {
    await check(analysis, file, results);
    if (cancellation.isCancellationRequested) return undefined;
  }
  analysis.workspace.forgetUnused(files);
  return results;
}

async function search(analysis: Analysis, folders: string[]): Promise<string[]> {
  const { findFiles } = await import("../../workspace/search");
  const checker = await analysis.currentChecker();
  analysis.touched = new Set();
  return folders
    .flatMap((folder) => findFiles(folder, analysis.passOver))
    .filter((file) => !checker.configOf(file).excludes(file));
}

/** Cancelling keeps what was found. */
export async function searchAndCheck(analysis: Analysis, folders: string[], cancellation: CancellationToken) {
  const files = await search(analysis, folders);
  const checker = await analysis.currentChecker();
  analysis.searchedFiles.clear();
  const results: Results = { findings: new Map(), configErrors: checker.configErrors };
  let done = 0;
  for (const file of files) {
    if (await check(analysis, file, results)) analysis.searchedFiles.add(file);
    if (++done % Math.ceil(files.length / 100) > 0) continue;
    void analysis.server.sendNotification(progress, { done, total: files.length });
    await nextTurn();
    if (cancellation.isCancellationRequested) break;
  }
  analysis.workspace.forgetUnused([]);
  return { ...results, files: done };
}

export async function checkSearchedFiles(analysis: Analysis, folders: string[], cancellation: CancellationToken) {
  const { searchedFiles, touched = [] } = analysis;
  const isIn = (paths: string[], file: string) => paths.some((path) => isInside(path, file));
  for (const file of searchedFiles) if (!isIn(folders, file)) searchedFiles.delete(file);
  // Only a search knows which new files are to be left out.
  const unseen = [...touched].filter((path) => !searchedFiles.has(path) && (kindOf(path) || isFolder(path)));
  analysis.touched?.clear();
  if (unseen.length > 0)
    for (const file of await search(analysis, folders)) if (isIn(unseen, file)) searchedFiles.add(file);

  const { configErrors } = await analysis.currentChecker();
  const results = await checkFiles(analysis, [...searchedFiles], cancellation);
  return results && { ...results, configErrors };
}
