import { DiagnosticSeverity, Range, type Diagnostic } from "vscode-languageserver";
import type { EditorTraits } from "../protocol";
import type { Severity } from "../rules/rule";
import type { Located } from "../workspace/positions";
import { uriOf, type OpenFiles } from "./paths";
import { referenceOf } from "./ruleReference";

const source = "rocm";

const severities: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function diagnosticOf(finding: Located, open: OpenFiles, editor?: EditorTraits): Diagnostic {
  return {
    source,
    code: finding.code,
    codeDescription: referenceOf(finding.code, editor !== undefined),
    severity: severities[finding.severity],
    range: finding.range,
    message: finding.message,
    relatedInformation: finding.related.map(({ span, range, message }) => ({
      location: { uri: uriOf(span.file, open), range },
      message,
    })),
  };
}

export function configDiagnostic(reason: string): Diagnostic {
  return {
    source,
    severity: DiagnosticSeverity.Error,
    range: Range.create(0, 0, 0, 1),
    message: `This file is not used until it is mended: ${reason}`,
  };
}
