/** A code span that shows `text` as it is, whatever it holds. */
export function code(text: string): string {
  const flat = text.replace(/\s/g, " ");
  const fence = "`".repeat((flat.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  return fence.length > 1 ? `${fence} ${flat} ${fence}` : fence + flat + fence;
}

export function codeList(texts: string[]): string {
  return texts.map(code).join(", ");
}

/** A list of labelled facts, without those that are empty. */
export function factList(facts: Record<string, string | undefined>): string {
  return Object.entries(facts)
    .flatMap(([label, value]) => (value ? `- ${label}: ${value}` : []))
    .join("\n");
}

export function paragraphs(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
