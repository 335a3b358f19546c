import { findFiles } from "../workspace/search";
import type { Publisher } from "./publisher";
import type { Session } from "./session";

export const checkWorkspaceCommand = "rocm.server.checkWorkspace";

/** Checks every supported file of the workspace folders, with progress. Cancelling keeps what was found. */
export async function checkWorkspace(session: Session, publisher: Publisher): Promise<{ files: number }> {
  const progress = await session.connection.window.createWorkDoneProgress();
  progress.begin("Checking the workspace for ROCm mistakes", 0, undefined, true);
  let [done, shown] = [0, 0];
  try {
    const found = await Promise.all([...session.folders].map(findFiles));
    const files = found.flat().filter((file) => !session.configOf(file).excludes(file));
    publisher.checked.clear();
    for (const file of files) {
      if (progress.token.isCancellationRequested) break;
      const project = await publisher.projectOf(file);
      if (project) {
        publisher.checked.add(file);
        await session.findingsOf(project);
      }
      const percent = Math.floor((100 * ++done) / files.length);
      if (percent > shown) progress.report((shown = percent), `${done} of ${files.length} files`);
    }
    await publisher.refresh();
  } finally {
    progress.done();
  }
  return { files: done };
}
