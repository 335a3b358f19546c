import { spackTargets } from "../../catalog/gpus";
import type { Node, Statement } from "../../languages/python/parser/nodes";
import { stringOf, type Item } from "../../languages/python/values";
import type { SourceFile } from "../../languages/source";
import { spanOf } from "../../values/strings";

const ownTargets = new Set(spackTargets);

function isFromSpack({ value }: Item): boolean {
  return value.kind === "text" && !spanOf(value.text) && ownTargets.has(stringOf(value) ?? "");
}

/** Whether it only declares dependencies, and carries nothing from one round to the next. */
function onlyDeclares(statement: Statement, file: SourceFile): boolean {
  const source = file.text.slice(statement.start, statement.end);
  if (statement.kind === "for") return statement.body.every((each) => onlyDeclares(each, file));
  if (statement.kind === "expression") return source.startsWith("depends_on(");
  const [, name, value = ""] = /^(\w+) = (.*)/s.exec(source) ?? [];
  return statement.kind === "assignment" && !!name && !value.includes(name);
}

/**
 * The rounds of a loop that need to be run. One that passes each of Spack's targets on to dependencies says the same for all,
 * and such loops give two thirds of the directives in Spack's recipes for ROCm.
 */
export function roundsOf(loop: Node<"for">, items: Item[], file: SourceFile): Item[] {
  const [first, ...alike] = items.filter(isFromSpack);
  if (!first || alike.length < ownTargets.size - 1) return items;
  const body = file.text.slice(loop.body[0]?.start, loop.end);
  const mayTellApart = /\b(if|and|or)\b|\w\[|\.(?!format\b)[a-z_]+\(/.test(body);
  return mayTellApart || !onlyDeclares(loop, file) ? items : items.filter((item) => !alike.includes(item));
}
