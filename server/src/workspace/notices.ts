import type { Finding } from "../rules/rule";
import type { LimitExceeded } from "../values/limits";
import type { Span } from "../values/span";

/** Findings about the check itself, which no rule makes. */
export const noticeCodes = ["limit-exceeded", "internal-error"] as const;

export function limitNotice(error: LimitExceeded, span: Span): Finding {
  const message = `Checking stopped here, at ${error.message}. What follows was not checked.`;
  return { code: "limit-exceeded", severity: "information", span, message };
}

export function faultNotice(error: unknown, span: Span, culprit = "The reader"): Finding {
  const message = `${culprit} failed here, so findings may be missing. Please report this: ${String(error)}`;
  return { code: "internal-error", severity: "information", span, message };
}
