import { findComponent, packageNameOf } from "../../catalog/components";
import type { GpuEntry, GpuList, Unit } from "../../model/model";
import { contains, type Span } from "../../values/span";
import { exactSpanOf, spanOf } from "../../values/strings";
import type { Text } from "../../values/text";
import type { Related, Remedy } from "../rule";

/** "a", "a or b", "a, b or c". */
export function oneOf(words: string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} or ${words.at(-1)}` : words.join("");
}

/** How the unit would get a component, such as "add find_package(rocblas)". */
export function howToDeclare({ ecosystem }: Unit, id: string): string {
  const component = findComponent(id);
  if (ecosystem === "cmake") return `add find_package(${component?.cmakePackage ?? id})`;
  return `add a build dependency on ${(component && packageNameOf(component, ecosystem)) ?? id}`;
}

/** Underlines where a value was written, and points from there to its use. */
export function writtenAt(value: Text, use: Span, message = "It is used here"): { span: Span; related: Related[] } {
  const span = spanOf(value) ?? use;
  return { span, related: contains(use, span) ? [] : [{ span: use, message }] };
}

export function entryAt(entry: GpuEntry, list: GpuList): { span: Span; related: Related[] } {
  // A prefix that is put before each number is not what needs editing.
  const [prefix, ...number] = entry.text;
  const isPrefixed = prefix?.kind === "literal" && prefix.text === "gfx" && !exactSpanOf(entry.text) && spanOf(number);
  return writtenAt(isPrefixed ? number : entry.text, list.span, `It reaches ${list.consumer} here`);
}

/** Replaces `old`, where `span` spells it once. */
export function replacingAt(span: Span | undefined, old: string, text: string, certain = false): Remedy[] {
  return span && old && text ? [{ intent: "replace", span, old, text, certain }] : [];
}

/** Replaces a value, where it was written in one piece. */
export function replacing(value: Text, text: string, certain = false): Remedy[] {
  const span = exactSpanOf(value);
  return span ? [{ intent: "replace", span, text, certain }] : [];
}
