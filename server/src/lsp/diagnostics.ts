import { DiagnosticSeverity, Range, type Diagnostic } from "vscode-languageserver";
import type { Finding, Severity } from "../rules/rule";
import type { ConfigError } from "../workspace/config";
import { rangeOf } from "../workspace/positions";
import type { Project } from "../workspace/project";
import { referenceOf } from "./ruleReference";
import type { Session } from "./session";

const source = "rocm";

const severities: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function diagnosticOf(session: Session, project: Project, finding: Finding): Diagnostic {
  return {
    source,
    code: finding.code,
    codeDescription: referenceOf(finding.code, session.editor !== undefined),
    severity: severities[finding.severity],
    range: rangeOf(project, finding.span),
    message: finding.message,
    relatedInformation: finding.related?.map(({ span, message }) => ({
      location: { uri: session.uriOf(span.file), range: rangeOf(project, span) },
      message,
    })),
  };
}

export function configDiagnostic({ reason }: ConfigError): Diagnostic {
  return {
    source,
    severity: DiagnosticSeverity.Error,
    range: Range.create(0, 0, 0, 1),
    message: `This file is not used until it is mended: ${reason}`,
  };
}
