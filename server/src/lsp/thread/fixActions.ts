import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { CodeActionKind, type CancellationToken, type CodeAction, type Range } from "vscode-languageserver";
import { certainFixes, exemptionsFor, fixesFor, type Checked, type Fix } from "../../editing/fixes";
import type { Finding } from "../../rules/rule";
import type { Checker } from "../../workspace/checker";
import { linesOf, located } from "../../workspace/positions";
import { fixAllKind } from "../codeActions";
import { diagnosticOf } from "../diagnostics";
import type { Analysis } from "./analysis";
import { allowingEdit, workspaceEditOf } from "./workspaceEdits";

/** Each fix is tried on a copy of the project, so a large selection must not ask for all of them. */
const mostFindings = 20;

type CheckedBy = Checked & { checker: Checker; folder: string };

interface ActionRequest {
  path: string;
  range: Range;
  only?: string[];
  /** The workspace folder that holds the file, where a new config goes. */
  folder?: string;
}

async function checkedAt(analysis: Analysis, { path, folder }: ActionRequest): Promise<CheckedBy | undefined> {
  const project = await analysis.projectHolding(path);
  if (!project) return undefined;
  const { checker, selection } = await analysis.checkerFor(project);
  return {
    project,
    checker,
    folder: folder ?? dirname(project.root.path),
    findings: checker.findingsOf(project, selection),
    disk: analysis.disk,
    check: (copy) => checker.findingsOf(copy, selection),
  };
}

function otherActions(
  analysis: Analysis,
  { checker, folder }: CheckedBy,
  { remedies = [], span }: Finding,
): CodeAction[] {
  return remedies.flatMap((remedy): CodeAction | [] => {
    if (remedy.intent === "select-install" && analysis.setup.editor) {
      const title = "Select a matching ROCm install";
      return { title, command: { title, command: "rocm.selectInstall" } };
    }
    if (remedy.intent !== "allow-target") return [];
    const edit = allowingEdit(analysis, checker, span.file, folder, remedy.target);
    return edit ? { title: `Allow ${remedy.target} in .rocm-lint.json`, edit } : [];
  });
}

// Editors ask again at each move of the cursor.
const tried = new WeakMap<Finding, { fixes: Fix[]; exemptions: Fix[] }>();

function quickFixes(analysis: Analysis, checked: CheckedBy, finding: Finding): CodeAction[] {
  const { fixes, exemptions } = tried.get(finding) ?? {
    fixes: fixesFor(checked, finding),
    exemptions: exemptionsFor(checked, finding),
  };
  tried.set(finding, { fixes, exemptions });
  const actionOf = ({ title, edits }: Fix) => ({ title, edit: workspaceEditOf(analysis, checked.project, edits) });
  const diagnostics = [diagnosticOf(located(checked.project, finding), analysis.open, analysis.setup.editor)];
  return [
    ...fixes.map((fix) => ({ ...actionOf(fix), isPreferred: fix.certain || fixes.length === 1 })),
    ...otherActions(analysis, checked, finding),
    ...exemptions.map(actionOf),
  ].map((action) => ({ ...action, kind: CodeActionKind.QuickFix, diagnostics }));
}

function fixAll(analysis: Analysis, checked: Checked, path: string): CodeAction[] {
  const { edits } = certainFixes(checked, (file) => file === path);
  if (edits.length === 0) return [];
  const edit = workspaceEditOf(analysis, checked.project, edits);
  return [{ title: "Apply all certain ROCm fixes", kind: fixAllKind, edit }];
}

export async function actionsFor(
  analysis: Analysis,
  request: ActionRequest,
  cancellation: CancellationToken,
): Promise<CodeAction[]> {
  const { path, range, only } = request;
  const checked = await checkedAt(analysis, request);
  const file = checked?.project.files.sources.get(path);
  if (!checked || !file) return [];
  const wants = (kind: string) => !only || only.some((each) => `${kind}.`.startsWith(`${each}.`));
  const [start, end] = [linesOf(file).offsetAt(range.start), linesOf(file).offsetAt(range.end)];
  const touched = checked.findings.filter(({ span }) => span.file === path && span.start <= end && start <= span.end);
  const actions: CodeAction[] = [];
  for (const finding of wants(CodeActionKind.QuickFix) ? touched.slice(0, mostFindings) : []) {
    actions.push(...quickFixes(analysis, checked, finding));
    await nextTurn();
    if (cancellation.isCancellationRequested) return [];
  }
  if (wants(fixAllKind) && (only || touched.length > 0)) actions.push(...fixAll(analysis, checked, path));
  return actions;
}
