import {
  CompletionItemKind,
  CompletionItemTag,
  CompletionTriggerKind,
  type ClientCapabilities,
  type CompletionItem,
  type CompletionList,
  type CompletionParams,
} from "vscode-languageserver";
import type { Completion } from "../editing/completion";
import type { Subject } from "../editing/subject";
import { linesOf } from "../workspace/positions";
import type { Feature } from "./session";
import { markup, unevaluatedSubjectOf } from "./subject";
import type { Analysis } from "./thread/analysis";

const kinds: Record<Completion["kind"], CompletionItemKind> = {
  target: CompletionItemKind.EnumMember,
  feature: CompletionItemKind.Property,
  package: CompletionItemKind.Module,
  importedTarget: CompletionItemKind.Reference,
  cmakeVariable: CompletionItemKind.Variable,
  environmentVariable: CompletionItemKind.Variable,
};

async function completionsFor(
  subject: Subject | undefined,
  { position, context }: CompletionParams,
  client: ClientCapabilities,
): Promise<CompletionList | undefined> {
  if (!subject) return undefined;
  const { documentationFormat: formats, insertReplaceSupport } = client.textDocument?.completion?.completionItem ?? {};
  const { completionsAt } = await import("../editing/completion");
  const lines = linesOf(subject.file);
  const offset = lines.offsetAt(position);
  const isUnprompted = context?.triggerKind === CompletionTriggerKind.TriggerCharacter;
  const items = completionsAt(subject, offset, isUnprompted).map((each, rank): CompletionItem => {
    const typed = subject.file.text.slice(each.start, offset);
    const words = [each.text, ...(each.keywords ?? [])];
    const insert = { start: lines.positionAt(each.start), end: position };
    const replace = { ...insert, end: lines.positionAt(each.end) };
    return {
      label: each.text,
      labelDetails: { description: each.detail },
      detail: each.detail,
      kind: kinds[each.kind],
      documentation: markup(each.markdown, formats),
      tags: each.deprecated ? [CompletionItemTag.Deprecated] : undefined,
      sortText: String(rank).padStart(3, "0"),
      // Editors filter again by this, and some only by how it starts.
      filterText: (each.text.startsWith(typed) ? words : [typed, ...words]).join(" "),
      textEdit: { ...(insertReplaceSupport ? { insert, replace } : { range: insert }), newText: each.text },
    };
  });
  // What is offered depends on what is typed: "h" is too little where "hi" is enough.
  return { isIncomplete: true, items };
}

export async function completionsIn(analysis: Analysis, params: CompletionParams) {
  return completionsFor(await analysis.lastKnownSubjectOf(params.textDocument), params, analysis.setup.client);
}

export const completion: Feature = (session) => {
  const { connection, thread, client } = session;
  connection.onCompletion((params, cancellation) =>
    thread.unlessBusy(thread.ask("completionsIn", params, cancellation), async () =>
      completionsFor(await unevaluatedSubjectOf(session, params.textDocument), params, client),
    ),
  );
  return { completionProvider: { triggerCharacters: [":", ";", "=", '"', "."] } };
};
