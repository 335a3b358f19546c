import type { Value } from "../../languages/functional/values";
import { headOf, partsOf, spanOfDatum } from "../../languages/scheme/data";
import { definedName } from "../../languages/scheme/forms";
import { perFile, type SourceFile } from "../../languages/source";
import { mayConcernRocm } from "../../workspace/relevance";

export const mentionsRocm = perFile(({ text }) => mayConcernRocm(text));

/**
 * The top-level forms that are worth evaluating. A module may hold a thousand packages, of which one uses ROCm:
 * a package is passed over if neither it nor any definition that it names has to do with ROCm.
 */
export function relevantForms(file: SourceFile, forms: Value[]): Value[] {
  const relevant = new Set<Value>();
  const users = new Map<string, Value[]>();
  for (const form of forms) {
    const { start, end } = spanOfDatum(form) ?? { start: 0, end: 0 };
    const text = file.text.slice(start, end);
    if (mayConcernRocm(text)) relevant.add(form);
    else {
      for (const word of new Set(text.split(/[\s()'`,]+|#[$+~]@?|@/))) {
        const known = users.get(word);
        if (known) known.push(form);
        else users.set(word, [form]);
      }
    }
  }
  for (const form of relevant) {
    const name = definedName(partsOf(form)[1])?.name;
    for (const user of (headOf(form) !== "define-module" && name && users.get(name)) || []) relevant.add(user);
  }
  return forms.filter((form) => relevant.has(form) || headOf(partsOf(form)[2]) !== "package");
}
