import {
  CompletionItemKind,
  CompletionItemTag,
  CompletionTriggerKind,
  type CompletionItem,
} from "vscode-languageserver";
import type { Completion } from "../editing/completion";
import { linesOf } from "../workspace/positions";
import type { Feature } from "./session";
import { lastKnownSubjectOf, markup } from "./subject";

const kinds: Record<Completion["kind"], CompletionItemKind> = {
  target: CompletionItemKind.EnumMember,
  feature: CompletionItemKind.Property,
  package: CompletionItemKind.Module,
  importedTarget: CompletionItemKind.Reference,
  cmakeVariable: CompletionItemKind.Variable,
  environmentVariable: CompletionItemKind.Variable,
};

export const completion: Feature = (session) => {
  const formats = session.client.textDocument?.completion?.completionItem?.documentationFormat;
  session.connection.onCompletion(async ({ textDocument, position, context }) => {
    const subject = await lastKnownSubjectOf(session, textDocument);
    if (!subject) return null;
    const { completionsAt } = await import("../editing/completion");
    const lines = linesOf(subject.file);
    const offset = lines.offsetAt(position);
    const isUnprompted = context?.triggerKind === CompletionTriggerKind.TriggerCharacter;
    const items = completionsAt(subject, offset, isUnprompted).map((each, rank): CompletionItem => {
      const typed = subject.file.text.slice(each.start, offset);
      const words = [each.text, ...(each.keywords ?? [])];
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
        textEdit: { range: { start: lines.positionAt(each.start), end: position }, newText: each.text },
      };
    });
    // What is offered depends on what is typed: "h" is too little where "hi" is enough.
    return { isIncomplete: true, items };
  });
  return { completionProvider: { triggerCharacters: [":", ";", "=", '"', "."] } };
};
