import {
  Diagnostic,
  DiagnosticRelatedInformation,
  DiagnosticSeverity,
  languages,
  Location,
  Range,
  Uri,
  type WorkspaceFolder,
} from "vscode";
import type { Place, Problem } from "../build";

/** VS Code ends a range at the end of its line. */
const END_OF_LINE = 10_000;

const severities = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
};

function locate({ file, line, column }: Place): Location {
  const row = Math.max(line - 1, 0);
  // An empty range underlines the word at it.
  return new Location(
    Uri.file(file),
    column ? new Range(row, column - 1, row, column - 1) : new Range(row, 0, row, END_OF_LINE),
  );
}

/** The problems of each folder's last build, in the Problems view. */
export class BuildProblems {
  private readonly collection = languages.createDiagnosticCollection("rocm-build");
  private readonly byFolder = new Map<string, [Uri, Diagnostic[]][]>();

  show(folder: WorkspaceFolder, problems: Problem[]): void {
    const project = { file: Uri.joinPath(folder.uri, "CMakeLists.txt").fsPath, line: 1 };
    const entries = problems.map(({ place, message, severity, notes }): [Uri, Diagnostic[]] => {
      const { uri, range } = locate(place ?? project);
      const diagnostic = new Diagnostic(range, message, severities[severity]);
      diagnostic.source = "rocm build";
      diagnostic.relatedInformation = notes?.map(
        (note) => new DiagnosticRelatedInformation(locate(note.place), note.message),
      );
      return [uri, [diagnostic]];
    });
    this.byFolder.set(folder.uri.toString(), entries);
    this.collection.clear();
    this.collection.set([...this.byFolder.values()].flat());
  }

  dispose(): void {
    this.collection.dispose();
  }
}
