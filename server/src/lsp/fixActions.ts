import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { CodeActionKind, type CancellationToken, type CodeAction, type CodeActionParams } from "vscode-languageserver";
import { certainFixes, exemptionsFor, fixesFor, type Checked, type Fix } from "../editing/fixes";
import type { Finding } from "../rules/rule";
import type { Checker } from "../workspace/checker";
import { normalised } from "../workspace/disk";
import { linesOf, located } from "../workspace/positions";
import { fixAllKind } from "./codeActions";
import { diagnosticOf } from "./diagnostics";
import { pathOf, type Session } from "./session";
import { projectHolding } from "./subject";
import { allowingEdit, workspaceEditOf } from "./workspaceEdits";

/** Each fix is tried on a copy of the project, so a large selection must not ask for all of them. */
const mostFindings = 20;

type CheckedBy = Checked & { checker: Checker };

async function checkedAt(session: Session, path: string): Promise<CheckedBy | undefined> {
  const project = await projectHolding(session, path);
  if (!project) return undefined;
  const { checker, selection } = await session.checkerFor(project);
  return {
    project,
    checker,
    findings: checker.findingsOf(project, selection),
    disk: session.disk,
    check: (copy) => checker.findingsOf(copy, selection),
  };
}

function otherActions(
  session: Session,
  { project, checker }: CheckedBy,
  { remedies = [], span }: Finding,
): CodeAction[] {
  return remedies.flatMap((remedy): CodeAction | [] => {
    if (remedy.intent === "select-install" && session.editor) {
      const title = "Select a matching ROCm install";
      return { title, command: { title, command: "rocm.selectInstall" } };
    }
    if (remedy.intent !== "allow-target") return [];
    const folder = session.settings.folderOf(span.file) ?? dirname(project.root.path);
    const edit = allowingEdit(session, checker, span.file, folder, remedy.target);
    return edit ? { title: `Allow ${remedy.target} in .rocm-lint.json`, edit } : [];
  });
}

// Editors ask again at each move of the cursor.
const tried = new WeakMap<Finding, { fixes: Fix[]; exemptions: Fix[] }>();

function quickFixes(session: Session, checked: CheckedBy, finding: Finding): CodeAction[] {
  const { fixes, exemptions } = tried.get(finding) ?? {
    fixes: fixesFor(checked, finding),
    exemptions: exemptionsFor(checked, finding),
  };
  tried.set(finding, { fixes, exemptions });
  const actionOf = ({ title, edits }: Fix) => ({ title, edit: workspaceEditOf(session, checked.project, edits) });
  const diagnostics = [diagnosticOf(session, located(checked.project, finding))];
  return [
    ...fixes.map((fix) => ({ ...actionOf(fix), isPreferred: fix.certain || fixes.length === 1 })),
    ...otherActions(session, checked, finding),
    ...exemptions.map(actionOf),
  ].map((action) => ({ ...action, kind: CodeActionKind.QuickFix, diagnostics }));
}

function fixAll(session: Session, checked: Checked, path: string): CodeAction[] {
  const { edits } = certainFixes(checked, (file) => file === path);
  if (edits.length === 0) return [];
  const edit = workspaceEditOf(session, checked.project, edits);
  return [{ title: "Apply all certain ROCm fixes", kind: fixAllKind, edit }];
}

export async function actionsFor(
  session: Session,
  { textDocument, range, context: { only } }: CodeActionParams,
  cancellation: CancellationToken,
): Promise<CodeAction[]> {
  const path = pathOf(textDocument.uri);
  const checked = path && (await checkedAt(session, path));
  const file = checked && checked.project.files.sources.get(path);
  if (!file) return [];
  const wants = (kind: string) => !only || only.some((each) => `${kind}.`.startsWith(`${each}.`));
  const [start, end] = [linesOf(file).offsetAt(range.start), linesOf(file).offsetAt(range.end)];
  const touched = checked.findings.filter(({ span }) => span.file === path && span.start <= end && start <= span.end);
  const actions: CodeAction[] = [];
  for (const finding of wants(CodeActionKind.QuickFix) ? touched.slice(0, mostFindings) : []) {
    actions.push(...quickFixes(session, checked, finding));
    await nextTurn();
    if (cancellation.isCancellationRequested) return [];
  }
  if (wants(fixAllKind) && (only || touched.length > 0)) actions.push(...fixAll(session, checked, path));
  // Edits for text that has changed meanwhile would land in the wrong places.
  return normalised(session.disk.read(path) ?? "") === file.text ? actions : [];
}
