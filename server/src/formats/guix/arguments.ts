import { filtered, itemsOf } from "../../languages/functional/lists";
import { Scope } from "../../languages/functional/scope";
import { list, unknown, type Item, type Value } from "../../languages/functional/values";
import { Atom, headOf, keywordArguments, nameOf, pair, partsOf } from "../../languages/scheme/data";
import type { Form } from "../../languages/scheme/interpreter";
import { always, and, not, under } from "../../values/guard";

function keywordItems(keyword: string, { guard, value }: Item): Item[] {
  return under(guard, [always(new Atom(`#:${keyword}`)), always(value)]);
}

/** The arguments without those of the given keywords, such as "#:phases". */
export function withoutKeywords(args: Value, keywords: (string | undefined)[]): Value {
  const items = itemsOf(args);
  const kept = keywordArguments(items).filter(({ keyword }) => !keywords.includes(`#:${keyword}`));
  return list([...items.filter(({ many }) => many), ...kept.flatMap((each) => keywordItems(each.keyword, each))]);
}

/** `(substitute-keyword-arguments arguments ((#:keyword variable default) body ...) ...)` */
export function substituteKeywordArguments({ scheme, parts: [original, ...clauses], scope }: Form): Value {
  const args = scheme.evaluate(original, scope);
  const isComplete = !itemsOf(args).some(({ many }) => many);
  const given = keywordArguments(itemsOf(args));
  const keywords = clauses.map((clause) => nameOf(partsOf(partsOf(clause)[0])[0]));
  const changed = clauses.flatMap((clause, index) => {
    const [head, ...body] = partsOf(clause);
    const [, variable, fallback] = partsOf(head);
    const keyword = keywords[index]?.slice(2) ?? "";
    const old: Item[] = given.filter((each) => each.keyword === keyword);
    // Without a default, a clause applies only where the argument is given.
    if (old.length === 0 && !isComplete) old.push(always(unknown()));
    else if (old.length === 0 && fallback) old.push(always(scheme.evaluate(fallback, scope)));
    return old.flatMap(({ guard, value }) => {
      const inner = new Scope(scope).define(nameOf(variable) ?? "", value);
      return keywordItems(keyword, {
        guard,
        value: scheme.given(guard, () => scheme.sequence(body.map(always), inner)),
      });
    });
  });
  return list([...itemsOf(withoutKeywords(args, keywords)), ...changed]);
}

/** `(modify-phases phases (add-after 'old 'new procedure) (replace 'old procedure) (delete 'old) ...)` */
export function modifyPhases({ scheme, operands, parts, scope }: Form): Value {
  let phases = itemsOf(scheme.evaluate(parts[0], scope));
  const apply = ({ guard, value: clause }: Item) => {
    if (clause.kind === "choice") {
      apply({ guard: and(guard, clause.condition), value: clause.yes });
      apply({ guard: and(guard, not(clause.condition)), value: clause.no });
      return;
    }
    const args = partsOf(clause)
      .slice(1)
      .map((code) => scheme.given(guard, () => scheme.evaluate(code, scope)));
    const [action, name, procedure] = [headOf(clause), args.at(-2), args.at(-1)];
    if (action === "delete" || action === "replace") {
      const isNamed = ({ value }: Item) => nameOf(partsOf(value)[0]) === nameOf(args[0]);
      phases = itemsOf(filtered(phases, (phase) => !isNamed(phase) || not(guard)));
    }
    if (name && procedure) phases = [...phases, { guard, value: pair(name, procedure) }];
  };
  operands.slice(1).forEach(apply);
  return list(phases);
}
