import { basename } from "node:path";
import type { Unit } from "../model/model";
import type { Finding } from "../rules/rule";
import { describeLimit, ReadingStopped } from "../values/limits";
import type { Span } from "../values/span";
import { isWidened } from "../values/text";

/** Findings about the check itself, which no rule makes. */
export const noticeCodes = ["limit-exceeded", "internal-error"] as const;

function limitNotice(message: string, span: Span): Finding {
  return { code: "limit-exceeded", severity: "information", span, message };
}

/** Why a reader ended early. */
export function stopNotice(error: unknown, span: Span): Finding {
  // Parsers recurse without counting, so the stack is their limit.
  const overflowed = error instanceof RangeError && error.message.includes("call stack");
  if (!overflowed && !(error instanceof ReadingStopped)) return faultNotice(error, span, "The reader");
  const limit = overflowed ? describeLimit("nesting") : error.message;
  return limitNotice(`Checking stopped here, at ${limit}. What follows was not checked.`, span);
}

export function oversizeNotice(path: string, span: Span): Finding {
  return limitNotice(`${basename(path)} was not read: it is past ${describeLimit("fileBytes")}.`, span);
}

/** Other values widen silently, since they hide no target. */
export function wideningNotices({ gpuLists }: Unit): Finding[] {
  // Not made ahead: the first number that Node formats costs it a fifth of the check of a file.
  const message = () => `Not all of these targets were checked: they are past ${describeLimit("alternatives")}.`;
  return gpuLists
    .filter(({ role, value }) => role === "built" && isWidened(value))
    .map(({ span }) => limitNotice(message(), span));
}

export function faultNotice(error: unknown, span: Span, culprit: string): Finding {
  const message = `${culprit} failed here, so findings may be missing. Please report this: ${String(error)}`;
  return { code: "internal-error", severity: "information", span, message };
}
