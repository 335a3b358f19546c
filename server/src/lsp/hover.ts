import type { ClientCapabilities, Hover, HoverParams } from "vscode-languageserver";
import type { Subject } from "../editing/subject";
import { linesOf } from "../workspace/positions";
import type { Feature } from "./session";
import { markup, unevaluatedSubjectOf } from "./subject";
import type { Analysis } from "./thread/analysis";

async function hoverOn(
  subject: Subject | undefined,
  { position }: HoverParams,
  client: ClientCapabilities,
  way: "hoverAt" | "hoverFromText",
): Promise<Hover | undefined> {
  if (!subject) return undefined;
  const lines = linesOf(subject.file);
  const found = (await import("../editing/hover"))[way](subject, lines.offsetAt(position));
  if (!found) return undefined;
  return {
    contents: markup(found.markdown, client.textDocument?.hover?.contentFormat),
    range: { start: lines.positionAt(found.start), end: lines.positionAt(found.end) },
  };
}

export async function hoverIn(analysis: Analysis, params: HoverParams) {
  return hoverOn(await analysis.subjectOf(params.textDocument), params, analysis.setup.client, "hoverAt");
}

export const hover: Feature = (session) => {
  const { connection, thread, client } = session;
  connection.onHover(async (params, cancellation) => {
    const subject = await unevaluatedSubjectOf(session, params.textDocument);
    return (await hoverOn(subject, params, client, "hoverFromText")) ?? thread.ask("hoverIn", params, cancellation);
  });
  return { hoverProvider: true };
};
