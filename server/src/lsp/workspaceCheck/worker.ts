import { setImmediate as nextTurn } from "node:timers/promises";
import { parentPort } from "node:worker_threads";
import { Checker } from "../../workspace/checker";
import { withUnsaved } from "../../workspace/disk";
import { located, type Located } from "../../workspace/positions";
import { findFiles } from "../../workspace/search";
import { Workspace } from "../../workspace/workspace";
import { check, connectThrough, progress, selectionFor, warning } from "./messages";

if (!parentPort) throw new Error("This file runs as a thread of the language server");
const server = connectThrough(parentPort);
const warn = (error: unknown) => void server.sendNotification(warning, { message: `Not checked: ${String(error)}` });

let open = new Map<string, string>();
const disk = withUnsaved((path) => open.get(path));
const workspace = new Workspace(disk);
let checker = new Checker(disk);
/** The files of the last search that concern ROCm. */
const relevant = new Set<string>();

function search(folders: string[]): string[] {
  relevant.clear();
  return folders.flatMap((folder) => findFiles(folder, warn)).filter((file) => !checker.configOf(file).excludes(file));
}

server.onRequest(check, async (news, cancellation) => {
  open = news.open;
  if (news.isReconfigured) checker = new Checker(disk);
  for (const [path, madeOrRemoved] of news.changes) workspace.changed(path, madeOrRemoved);
  const files = news.folders ? search(news.folders) : [...relevant];
  const findings = new Map<string, Located[]>();
  let done = 0;
  for (const file of files) {
    const project = await workspace.projectOf(file).catch(warn);
    if (project) relevant.add(file);
    if (project && !findings.has(project.root.path)) {
      const selection = await server.sendRequest(selectionFor, { path: project.root.path });
      const own = checker.findingsOf(project, selection).map((finding) => located(project, finding));
      findings.set(project.root.path, own);
    }
    if (++done % Math.ceil(files.length / 100) > 0) continue;
    void server.sendNotification(progress, { done, total: files.length });
    await nextTurn();
    if (cancellation.isCancellationRequested) break;
  }
  workspace.forgetUnused();
  return { files: done, findings, configErrors: checker.configErrors };
});
server.listen();
