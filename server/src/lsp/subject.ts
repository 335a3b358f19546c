import { MarkupKind, type MarkupContent, type TextDocumentIdentifier } from "vscode-languageserver";
import type { Subject } from "../editing/subject";
import { formatOf } from "../formats";
import { limits } from "../values/limits";
import { normalised } from "../workspace/disk";
import type { Project } from "../workspace/project";
import { Snapshot } from "../workspace/snapshot";
import { pathOf, type Session } from "./session";

/** Also for a file that has no word of ROCm itself, in a project whose root has. */
export async function projectHolding({ workspace, disk }: Session, path: string): Promise<Project | undefined> {
  const format = await formatOf(path);
  for (const file of [path, ...(format?.rootsOf?.(path, new Snapshot(disk)) ?? [])]) {
    const project = await workspace.projectOf(file);
    if (project?.files.sources.has(path)) return project;
  }
  return undefined;
}

/** An open document with its format's editing help, which needs no evaluation. */
export async function documentOf(session: Session, { uri }: TextDocumentIdentifier): Promise<Subject | undefined> {
  const path = pathOf(uri);
  const text = path && session.open.get(path)?.getText();
  if (!path || text === undefined || text.length > limits.fileBytes) return undefined;
  const file = { path, text: normalised(text) };
  const editing = (await formatOf(path))?.editing?.(file);
  return editing && { file, editing };
}

export async function subjectOf(session: Session, document: TextDocumentIdentifier): Promise<Subject | undefined> {
  const subject = await documentOf(session, document);
  if (!subject) return undefined;
  const { path, text } = subject.file;
  const { install } = await session.settings.selectionFor(path);
  const project = await projectHolding(session, path);
  // An edit that came meanwhile makes the project's offsets useless for this request.
  const isSame = project?.files.sources.get(path)?.text === text;
  return { ...subject, install, units: isSame ? project?.units : undefined };
}

/** Spares a project of several files a new evaluation. The names in its units are of use, but not their offsets. */
export async function lastKnownSubjectOf(
  session: Session,
  document: TextDocumentIdentifier,
): Promise<Subject | undefined> {
  const subject = await documentOf(session, document);
  const project = subject && session.workspace.lastProjectWith(subject.file.path);
  if (!project || project.files.sources.size === 1) return subjectOf(session, document);
  const { install } = await session.settings.selectionFor(subject.file.path);
  return { ...subject, install, units: project.units };
}

/** Markdown reads well enough as it is in an editor that shows only plain text. */
export function markup(value: string, accepted: MarkupKind[] = [MarkupKind.Markdown]): MarkupContent {
  return { kind: accepted.includes(MarkupKind.Markdown) ? MarkupKind.Markdown : MarkupKind.PlainText, value };
}
