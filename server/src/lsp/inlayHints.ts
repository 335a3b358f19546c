import { linesOf } from "../workspace/positions";
import type { Feature } from "./session";
import { subjectOf } from "./subject";

export const inlayHints: Feature = (session) => {
  const { connection, settings, client } = session;
  connection.languages.inlayHint.on(async ({ textDocument, range }, cancellation) => {
    await session.pace.afterLastEdit();
    if (cancellation.isCancellationRequested) return [];
    const subject = await subjectOf(session, textDocument);
    if (!subject || !(await settings.settingsFor(subject.file.path)).inlayHints) return [];
    const { inlayHintsOf } = await import("../editing/inlayHints");
    const lines = linesOf(subject.file);
    const [start, end] = [lines.offsetAt(range.start), lines.offsetAt(range.end)];
    return inlayHintsOf(subject)
      .filter(({ offset }) => start <= offset && offset <= end)
      .map(({ offset, label, tooltip }) => ({ position: lines.positionAt(offset), label, tooltip, paddingLeft: true }));
  });
  if (client.workspace?.inlayHint?.refreshSupport) {
    settings.onChange(() =>
      connection.languages.inlayHint.refresh().catch((error) => connection.console.warn(String(error))),
    );
  }
  return { inlayHintProvider: true };
};
