import { components } from "../catalog/components";
import { hasReached } from "../catalog/releases";
import type { RocmPath } from "../model/model";
import { compatible, someTest } from "../values/guard";
import { slice } from "../values/strings";
import type { Problem, Rule, Severity } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { changeNamed, replacementFor, verdictOn, type Verdict } from "./support/changes";
import { atReach, type Scenario } from "./support/scenarios";

// llvm/ and amdgcn/ stayed, as links.
const componentDirectories = new Set([
  "hsa",
  "opencl",
  ...components.map(({ id }) => id).filter((id) => id !== "llvm"),
]);

export const removedRocmPath: Rule = {
  code: "removed-rocm-path",
  description: `A path names a directory that the applicable ROCm no longer has.

ROCm 6 dropped the directory of each component, such as \`hip/\` and \`rocblas/\`: everything is in \`bin\`, \`include\` and \`lib\`
under the root. A spare entry in a search path is only a hint, and a search that the project can do without is information.`,
  example: {
    file: "CMakeLists.txt",
    rocm: "6.0.2",
    failing: `include_directories("$ENV{ROCM_PATH}/hip/include")`,
    corrected: `include_directories("$ENV{ROCM_PATH}/include")`,
  },
  *check({ paths }, { scenarios }) {
    for (const path of paths.filter(({ role }) => role !== "destination")) {
      yield* componentDirectory(path, paths, scenarios);
      yield* headerDirectory(path, scenarios);
      yield* versionedRoot(path);
    }
  },
};

function* componentDirectory(path: RocmPath, all: RocmPath[], scenarios: Scenario[]): Iterable<Problem> {
  const directory = /^\/([\w-]+)(?=\/|$)/.exec(path.rest)?.[1];
  if (!directory || !componentDirectories.has(directory)) return;
  // A path that names its own release is judged by that.
  const own = path.version ? [{ rocm: path.version, assumptions: [], conflicts: [] }] : scenarios;
  const verdict = verdictOn(changeNamed("component-dirs"), path.guard, own);
  if (!verdict) return;
  const text = slice(path.restText, 0, directory.length + 1);
  const { span, related } = writtenAt(text, path.span);
  // A directory to search does no harm beside the one that took its place.
  const successor = path.rest.slice(directory.length + 1);
  const hasSuccessor =
    /^\/(include|lib)$/.test(successor) &&
    all.some(({ rest, guard }) => rest === successor && compatible(guard, path.guard));
  yield {
    severity:
      path.role === "spare" || hasSuccessor || isProbed(path, directory, all) ? "hint" : severityOf(path, verdict),
    span,
    message: `The directory ${directory}/ under the ROCm root ${verdict.state}. Use bin, include or lib under the root itself.`,
    related: [...related, ...verdict.related],
    remedies: replacing(text, ""),
  };
}

function severityOf({ isOptional }: RocmPath, { severity }: Verdict): Severity {
  return isOptional ? atReach("possible", severity) : severity;
}

/** Whether a search chooses between this directory and the one that took its place. */
function isProbed({ rest }: RocmPath, directory: string, all: RocmPath[]): boolean {
  const ifFound = all.filter(
    (old) => rest.startsWith(old.rest) && someTest(old.guard, ({ subject }) => subject.endsWith(" is found")),
  );
  return ifFound.some((old) =>
    all.some((other) => `/${directory}${other.rest}` === old.rest && compatible(other.guard, old.guard) === false),
  );
}

function* headerDirectory(path: RocmPath, scenarios: Scenario[]): Iterable<Problem> {
  const change = changeNamed("hcc-detail");
  const old = change.old.find((each) => path.rest.includes(`/${each}`));
  const verdict = old && verdictOn(change, path.guard, scenarios);
  if (!verdict) return;
  yield {
    ...writtenAt(path.restText, path.span),
    severity: path.role === "spare" ? "hint" : severityOf(path, verdict),
    message: `${old} ${verdict.state}. Use ${replacementFor(change, old)}.`,
  };
}

function* versionedRoot({ root, rootText, version, role, span }: RocmPath): Iterable<Problem> {
  const { breaksIn } = changeNamed("core-layout");
  if (!version || !breaksIn || !root?.startsWith("/opt/rocm-") || !hasReached(version, breaksIn)) return;
  yield {
    ...writtenAt(rootText, span),
    severity: role === "spare" ? "hint" : "information",
    message: `From ROCm ${breaksIn}, AMD's packages install in /opt/rocm/core-X.Y, not in ${root}.`,
  };
}
