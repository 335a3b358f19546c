import { linesOf } from "../workspace/positions";
import type { Feature } from "./session";
import { markup, subjectOf } from "./subject";

export const hover: Feature = (session) => {
  session.connection.onHover(async ({ textDocument, position }, cancellation) => {
    const subject = !cancellation.isCancellationRequested && (await subjectOf(session, textDocument));
    if (!subject) return null;
    const { hoverAt } = await import("../editing/hover");
    const lines = linesOf(subject.file);
    const found = hoverAt(subject, lines.offsetAt(position));
    if (!found) return null;
    return {
      contents: markup(found.markdown, session.client.textDocument?.hover?.contentFormat),
      range: { start: lines.positionAt(found.start), end: lines.positionAt(found.end) },
    };
  });
  return { hoverProvider: true };
};
