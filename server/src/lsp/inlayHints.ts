import type { InlayHint, InlayHintParams } from "vscode-languageserver";
import { linesOf } from "../workspace/positions";
import { pathOf } from "./paths";
import type { Feature } from "./session";
import type { Analysis } from "./thread/analysis";

export async function inlayHintsIn(analysis: Analysis, { textDocument, range }: InlayHintParams): Promise<InlayHint[]> {
  const subject = await analysis.subjectOf(textDocument);
  if (!subject) return [];
  const { inlayHintsOf } = await import("../editing/inlayHints");
  const lines = linesOf(subject.file);
  const [start, end] = [lines.offsetAt(range.start), lines.offsetAt(range.end)];
  return inlayHintsOf(subject)
    .filter(({ offset }) => start <= offset && offset <= end)
    .map(({ offset, label, tooltip }) => ({ position: lines.positionAt(offset), label, tooltip, paddingLeft: true }));
}

export const inlayHints: Feature = ({ connection, settings, client, pace, thread }) => {
  connection.languages.inlayHint.on(async (params, cancellation) => {
    await pace.afterLastEdit();
    const path = pathOf(params.textDocument.uri);
    if (!path || !(await settings.settingsFor(path)).inlayHints) return [];
    return (await thread.ask("inlayHintsIn", params, cancellation)) ?? [];
  });
  if (client.workspace?.inlayHint?.refreshSupport) {
    settings.onChange(() =>
      connection.languages.inlayHint.refresh().catch((error) => connection.console.warn(String(error))),
    );
  }
  return { inlayHintProvider: true };
};
