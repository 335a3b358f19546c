import { join } from "node:path";
import { Range, TextEdit, type WorkspaceEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { byFile, withLineEndsOf, type Edit } from "../../editing/edits";
import { withExtraTarget } from "../../editing/fixes/allowTarget";
import type { Checker } from "../../workspace/checker";
import { configName } from "../../workspace/disk";
import { rangeOf } from "../../workspace/positions";
import type { Project } from "../../workspace/project";
import { uriOf } from "../paths";
import type { Analysis } from "./analysis";

export function workspaceEditOf(analysis: Analysis, project: Project, edits: Edit[]): WorkspaceEdit {
  const changes = Array.from(byFile(edits), ([path, own]) => {
    const original = analysis.disk.read(path) ?? "";
    const textEdits = own.map(({ span, text }) =>
      TextEdit.replace(rangeOf(project, span), withLineEndsOf(original, text)),
    );
    return [uriOf(path, analysis.open), textEdits];
  });
  return { changes: Object.fromEntries(changes) };
}

/** Adds a target to the config that applies to a file, or to a new one in `folder`. A broken config is left alone. */
export function allowingEdit(
  analysis: Analysis,
  checker: Checker,
  file: string,
  folder: string,
  target: string,
): WorkspaceEdit | undefined {
  const { path } = checker.configOf(file);
  if (path === undefined) {
    const canCreate = analysis.setup.client.workspace?.workspaceEdit?.resourceOperations?.includes("create");
    const isBroken = [...checker.configErrors.keys()].some((config) =>
      file.startsWith(config.slice(0, -configName.length)),
    );
    if (!canCreate || isBroken) return undefined;
    const uri = uriOf(join(folder, configName), analysis.open);
    const edits = [TextEdit.insert({ line: 0, character: 0 }, withExtraTarget(undefined, target))];
    return {
      documentChanges: [
        { kind: "create", uri },
        { textDocument: { uri, version: null }, edits },
      ],
    };
  }
  const text = analysis.disk.read(path) ?? "";
  const whole = Range.create({ line: 0, character: 0 }, TextDocument.create("", "", 0, text).positionAt(text.length));
  return { changes: { [uriOf(path, analysis.open)]: [TextEdit.replace(whole, withExtraTarget(text, target))] } };
}
