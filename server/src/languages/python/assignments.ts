import { spanIn } from "../source";
import { field, type SyntaxNode } from "../treeSitter";
import { removeKey } from "./collectionMethods";
import { elementAt, itemsOf, spoil } from "./collections";
import { evaluate } from "./expressions";
import { mayCarryTargets, noteAssignment } from "./facts";
import { setAttribute, setItem } from "./members";
import { inPlace } from "./operators";
import type { Python } from "./python";
import { parts, sourceOf } from "./syntax";
import { isCertain, none, sequence, unknownValue, type Scope, type Value } from "./values";

export function setVariable(scope: Scope, name: string, value: Value | undefined): void {
  (scope.outer?.get(name) ?? scope).variables.set(name, value);
}

export function assign(python: Python, target: SyntaxNode | undefined, value: Value, scope: Scope): void {
  if (!target) return;
  const part = (name: string) => evaluate(python, field(target, name), scope);
  if (target.type === "identifier") setVariable(scope, sourceOf(scope.file, target), value);
  else if (target.type === "attribute") {
    setAttribute(python, part("object"), sourceOf(scope.file, field(target, "attribute")), value);
  } else if (target.type === "subscript") {
    setItem(python, part("value"), part("subscript"), value, spanIn(scope.file, target));
  } else python.budget.nested(() => unpack(python, target, value, scope));
}

function unpack(python: Python, pattern: SyntaxNode, value: Value, scope: Scope): void {
  const targets = parts(pattern);
  const isGroup = targets.length === 1 && !pattern.children.some(({ type }) => type === "," || type === "[");
  if (isGroup) return assign(python, targets[0], value, scope);
  const star = targets.findIndex(({ type }) => type.startsWith("list_splat"));
  targets.forEach((target, index) => {
    const fromEnd = index - targets.length;
    const element = python.each(value, (single) => {
      const items = itemsOf(python, single);
      if (index !== star) return elementAt(items, star >= 0 && index > star ? fromEnd : index);
      return items.every(isCertain) ? sequence("list", items.slice(star, items.length + fromEnd + 1)) : unknownValue();
    });
    assign(python, target, element, scope);
  });
}

/** `a = b = value` and `a += value`. */
export function runAssignment(python: Python, node: SyntaxNode, scope: Scope): Value {
  const [left, right] = [field(node, "left"), field(node, "right")];
  if (!left || !right) return none;
  const isChain = right.type === "assignment";
  let value = isChain
    ? python.budget.nested(() => runAssignment(python, right, scope))
    : evaluate(python, right, scope);
  const operator = field(node, "operator")?.type.slice(0, -1);
  // A list of options grows hundreds of times, mostly by what has nothing to do with targets.
  const mayChangeTargets = !operator || mayCarryTargets(value);
  if (operator) value = inPlace(python, operator, evaluate(python, left, scope), value, spanIn(scope.file, node));
  assign(python, left, value, scope);
  const name = field(left, "attribute") ?? left;
  if (name.type === "identifier" && mayChangeTargets)
    noteAssignment(python, sourceOf(scope.file, name), value, spanIn(scope.file, name));
  return value;
}

export function runDelete(python: Python, node: SyntaxNode, scope: Scope): void {
  for (const target of parts(node).flatMap((each) => (each.type === "expression_list" ? parts(each) : each))) {
    if (target.type === "identifier") setVariable(scope, sourceOf(scope.file, target), undefined);
    if (target.type !== "subscript") continue;
    python.each(evaluate(python, field(target, "value"), scope), (owner) => {
      if (owner.kind === "dict") removeKey(python, owner, evaluate(python, field(target, "subscript"), scope));
      else spoil(python, owner);
      return none;
    });
  }
}
