import { setImmediate as nextTurn } from "node:timers/promises";
import type { CancellationToken } from "vscode-languageserver";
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

/** Cancelling keeps what was found. */
export async function searchAndCheck(analysis: Analysis, folders: string[], cancellation: CancellationToken) {
  const { findFiles } = await import("../../workspace/search");
  const checker = await analysis.currentChecker();
  const files = folders
    .flatMap((folder) => findFiles(folder, analysis.passOver))
    .filter((file) => !checker.configOf(file).excludes(file));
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

export async function checkSearchedFiles(analysis: Analysis, _: undefined, cancellation: CancellationToken) {
  const { configErrors } = await analysis.currentChecker();
  const results = await checkFiles(analysis, [...analysis.searchedFiles], cancellation);
  return results && { ...results, configErrors };
}
