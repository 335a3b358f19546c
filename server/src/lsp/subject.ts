import { MarkupKind, type MarkupContent, type TextDocumentIdentifier } from "vscode-languageserver";
import type { Subject } from "../editing/subject";
import { formatOf } from "../formats";
import { limits } from "../values/limits";
import { normalised } from "../workspace/disk";
import { mayConcernRocm } from "../workspace/relevance";
import { pathOf } from "./paths";
import type { Session } from "./session";

/** An open document with its format's editing help, which needs no evaluation. */
export async function documentOf(
  { uri }: TextDocumentIdentifier,
  openText: (path: string) => string | undefined,
): Promise<Subject | undefined> {
  const path = pathOf(uri);
  const text = path && openText(path);
  if (!path || text === undefined || text.length > limits.fileBytes) return undefined;
  const file = { path, text: normalised(text) };
  const editing = (await formatOf(path))?.editing?.(file);
  return editing && { file, editing };
}

/** What can be said without waiting for the thread: a document as if the evaluation of its project had found no facts. */
export async function unevaluatedSubjectOf(
  session: Session,
  document: TextDocumentIdentifier,
): Promise<Subject | undefined> {
  const subject = await documentOf(document, session.openText);
  if (!subject) return undefined;
  const { file } = subject;
  const { install } = await session.settings.selectionFor(file.path);
  const concernsRocm = mayConcernRocm(file.text) && (await formatOf(file.path))?.concernsRocm?.(file) !== false;
  return { ...subject, install, units: concernsRocm ? [] : undefined };
}

/** Markdown reads well enough as it is in an editor that shows only plain text. */
export function markup(value: string, accepted: MarkupKind[] = [MarkupKind.Markdown]): MarkupContent {
  return { kind: accepted.includes(MarkupKind.Markdown) ? MarkupKind.Markdown : MarkupKind.PlainText, value };
}
