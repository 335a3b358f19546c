import { spanIn } from "../source";
import { removeKey } from "./collectionMethods";
import { elementAt, itemsOf, spoil } from "./collections";
import { evaluate } from "./expressions";
import { mayCarryTargets, nameRange, noteAssignment } from "./facts";
import { setAttribute, setItem } from "./members";
import { inPlace } from "./operators";
import type { Expression, Node } from "./parser/nodes";
import type { Python } from "./python";
import { isCertain, none, sequence, unknownValue, type Scope, type Value } from "./values";

export function setVariable(scope: Scope, name: string, value: Value | undefined): void {
  (scope.outer?.get(name) ?? scope).variables.set(name, value);
}

export function assign(python: Python, target: Expression | undefined, value: Value, scope: Scope): void {
  switch (target?.kind) {
    case "name":
      return setVariable(scope, target.name, value);
    case "attribute":
      return setAttribute(python, evaluate(python, target.owner, scope), target.name, value);
    case "subscript": {
      const owner = evaluate(python, target.owner, scope);
      return setItem(python, owner, evaluate(python, target.key, scope), value, spanIn(scope.file, target));
    }
    case "parenthesized":
    case "starred":
      return python.budget.nested(() => assign(python, target.value, value, scope));
    case "collection":
      return python.budget.nested(() => unpack(python, target.elements, value, scope));
  }
}

function unpack(python: Python, targets: Expression[], value: Value, scope: Scope): void {
  const star = targets.findIndex(({ kind }) => kind === "starred");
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

export function runAssignment(python: Python, node: Node<"assignment">, scope: Scope): void {
  const { operator } = node;
  let value = evaluate(python, node.value, scope);
  // A list of options grows hundreds of times, mostly by what has nothing to do with targets.
  const mayChangeTargets = !operator || mayCarryTargets(value);
  for (const target of node.targets) {
    if (operator) value = inPlace(python, operator, evaluate(python, target, scope), value, spanIn(scope.file, node));
    assign(python, target, value, scope);
    if (mayChangeTargets && (target.kind === "name" || target.kind === "attribute")) {
      noteAssignment(python, target.name, value, spanIn(scope.file, nameRange(target)));
    }
  }
}

export function runDelete(python: Python, { targets }: Node<"del">, scope: Scope): void {
  for (const target of targets) {
    if (target.kind === "name") setVariable(scope, target.name, undefined);
    if (target.kind !== "subscript") continue;
    python.each(evaluate(python, target.owner, scope), (owner) => {
      if (owner.kind === "dict") removeKey(python, owner, evaluate(python, target.key, scope));
      else spoil(python, owner);
      return none;
    });
  }
}
