import { CodeActionKind, CodeActionTriggerKind } from "vscode-languageserver";
import type { Feature } from "./session";

export const fixAllKind = `${CodeActionKind.SourceFixAll}.rocm`;

export const codeActions: Feature = (session) => {
  session.connection.onCodeAction(async (params, cancellation) => {
    const { triggerKind, only } = params.context;
    if (triggerKind === CodeActionTriggerKind.Automatic && !only) await session.pace.afterLastEdit();
    if (cancellation.isCancellationRequested) return [];
    const { actionsFor } = await import("./fixActions");
    return actionsFor(session, params, cancellation);
  });
  return { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, fixAllKind] } };
};
