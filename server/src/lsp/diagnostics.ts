import { DiagnosticSeverity, Range, type Diagnostic } from "vscode-languageserver";
import type { Severity } from "../rules/rule";
import type { Located } from "../workspace/positions";
import { referenceOf } from "./ruleReference";
import type { Session } from "./session";

const source = "rocm";

const severities: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function diagnosticOf(session: Session, finding: Located): Diagnostic {
  return {
    source,
    code: finding.code,
    codeDescription: referenceOf(finding.code, session.editor !== undefined),
    severity: severities[finding.severity],
    range: finding.range,
    message: finding.message,
    relatedInformation: finding.related.map(({ span, range, message }) => ({
      location: { uri: session.uriOf(span.file), range },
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
