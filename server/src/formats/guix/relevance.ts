import type { Value } from "../../languages/functional/values";
import { headOf, partsOf, spanOfDatum } from "../../languages/scheme/data";
import { definedName } from "../../languages/scheme/forms";
import { isDefinition } from "../../languages/scheme/modules";
import { perFile, type SourceFile } from "../../languages/source";
import { mayConcernRocm } from "../../workspace/relevance";

export const mentionsRocm = perFile(({ text }) => mayConcernRocm(text));

/**
 * The top-level forms that are worth evaluating. A module may hold a thousand packages, of which one uses ROCm:
 * a definition is passed over if neither it nor any definition that it names has to do with ROCm.
 */
export function relevantForms(file: SourceFile, forms: Value[]): Value[] {
  const relevant = new Set<Value>();
  const users = new Map(forms.map((form): [string | undefined, Value[]] => [nameDefinedBy(form), []]));
  for (const form of forms) {
    const { start, end } = spanOfDatum(form) ?? { start: 0, end: 0 };
    const text = file.text.slice(start, end);
    if (mayConcernRocm(text)) relevant.add(form);
    else for (const word of text.split(/[\s()'`,]+|#[$+~]@?|@/)) users.get(word)?.push(form);
  }
  for (const form of relevant) for (const user of users.get(nameDefinedBy(form)) ?? []) relevant.add(user);
  return forms.filter((form) => relevant.has(form) || !isDefinition(form));
}

function nameDefinedBy(form: Value): string | undefined {
  return headOf(form) === "define-module" ? undefined : definedName(partsOf(form)[1])?.name;
}
