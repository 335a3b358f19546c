import type { Finding } from "../rules/rule";
import { describeLimit, LimitExceeded } from "../values/limits";
import type { Span } from "../values/span";

/** Findings about the check itself, which no rule makes. */
export const noticeCodes = ["limit-exceeded", "internal-error"] as const;

/** Why a reader ended early. */
export function stopNotice(error: unknown, span: Span): Finding {
  // Parsers recurse without counting, so the stack is their limit.
  const overflowed = error instanceof RangeError && error.message.includes("call stack");
  if (!overflowed && !(error instanceof LimitExceeded)) return faultNotice(error, span, "The reader");
  const limit = overflowed ? describeLimit("nesting") : error.message;
  const message = `Checking stopped here, at ${limit}. What follows was not checked.`;
  return { code: "limit-exceeded", severity: "information", span, message };
}

export function faultNotice(error: unknown, span: Span, culprit: string): Finding {
  const message = `${culprit} failed here, so findings may be missing. Please report this: ${String(error)}`;
  return { code: "internal-error", severity: "information", span, message };
}
