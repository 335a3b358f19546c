import { CodeActionKind, CodeActionTriggerKind } from "vscode-languageserver";
import { pathOf } from "./paths";
import type { Feature } from "./session";

export const fixAllKind = `${CodeActionKind.SourceFixAll}.rocm`;

export const codeActions: Feature = (session) => {
  session.connection.onCodeAction(async (params, cancellation) => {
    const { triggerKind, only } = params.context;
    if (triggerKind === CodeActionTriggerKind.Automatic && !only) await session.pace.afterLastEdit();
    const path = pathOf(params.textDocument.uri);
    if (!path) return [];
    const text = session.openText(path);
    const request = { path, range: params.range, only, folder: session.settings.folderOf(path) };
    const actions = await session.thread.ask("actionsFor", request, cancellation);
    // Edits for text that has changed meanwhile would land in the wrong places.
    return actions && session.openText(path) === text ? actions : [];
  });
  return { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, fixAllKind] } };
};
