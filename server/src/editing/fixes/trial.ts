import { isRealTarget } from "../../model/gpuLists";
import type { Finding } from "../../rules/rule";
import type { Span } from "../../values/span";
import type { Disk } from "../../workspace/disk";
import { evaluate, type Project } from "../../workspace/project";
import { Snapshot } from "../../workspace/snapshot";
import { applyEdits, byFile, type Edit } from "../edits";

/** A project with its findings, and the means to check a changed copy of it in the same way. */
export interface Checked {
  project: Project;
  findings: Finding[];
  disk: Disk;
  check(project: Project): Finding[];
}

function edited({ project, disk }: Checked, edits: Edit[]): Project {
  const sources = new Map(project.files.sources);
  const files = Array.from(byFile(edits), ([path, own]) => ({
    path,
    text: applyEdits(sources.get(path)?.text ?? "", own),
  }));
  for (const file of files) sources.set(file.path, file);
  const followed = files.length === 1 && files[0] && project.withEdit?.(files[0]);
  return (
    followed || evaluate(sources.get(project.root.path) ?? project.root, project.format, new Snapshot(disk, sources))
  );
}

function tally(findings: Finding[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { code } of findings) counts.set(code, (counts.get(code) ?? 0) + 1);
  return counts;
}

/** Whether a finding is about a target whose name the edits put right, such as that this ROCm cannot build it. */
function isRevealed({ file, start }: Span, edits: Edit[]): boolean {
  let shift = 0;
  return (byFile(edits).get(file) ?? []).some(({ span, text }) => {
    const isHere = span.start + shift === start && /^[\w-]+$/.test(text) && isRealTarget(text);
    shift += text.length - (span.end - span.start);
    return isHere;
  });
}

/** Evaluates the project with the edits, and says whether the findings `mended` go and no error or warning comes. */
export function mends(checked: Checked, edits: Edit[], mended: Finding[]): boolean {
  const after = checked.check(edited(checked, edits));
  const allowed = checked.findings.filter((finding) => !mended.includes(finding));
  const codes = new Set(mended.map(({ code }) => code));
  const matters = ({ code, severity }: Finding) =>
    codes.has(code) || severity === "error" || severity === "warning" || code === "internal-error";
  const limits = tally(allowed.filter(matters));
  const left = after.filter((each) => matters(each) && (codes.has(each.code) || !isRevealed(each.span, edits)));
  return [...tally(left)].every(([code, count]) => count <= (limits.get(code) ?? 0));
}
