import { SemanticTokensBuilder } from "vscode-languageserver";
import { tokenTypes } from "../editing/editing";
import { lineEnd } from "../editing/edits";
import { linesOf } from "../workspace/positions";
import type { Feature } from "./session";
import { documentOf } from "./subject";

export const semanticTokens: Feature = (session) => {
  session.connection.languages.semanticTokens.on(async ({ textDocument }) => {
    const builder = new SemanticTokensBuilder();
    const { file, editing } = (await documentOf(textDocument, session.openText)) ?? {};
    const colours = editing?.colours;
    if (!file || !colours || session.editor?.colouredLanguages.includes(colours.language)) return builder.build();
    const { withRocmWords } = await import("../editing/colours");
    for (const { type, start, end } of withRocmWords(file.text, colours.tokens(file))) {
      // Few editors take a token of several lines.
      for (let from = start; from < end; from = lineEnd(file.text, from) + 1) {
        const { line, character } = linesOf(file).positionAt(from);
        const length = Math.min(end, lineEnd(file.text, from)) - from;
        if (length > 0) builder.push(line, character, length, tokenTypes.indexOf(type), 0);
      }
    }
    return builder.build();
  });
  return { semanticTokensProvider: { legend: { tokenTypes: [...tokenTypes], tokenModifiers: [] }, full: true } };
};
