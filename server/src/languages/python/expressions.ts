import { and, assuming, not, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { concatAll } from "../../values/text";
import { spanIn } from "../source";
import { assign } from "./assignments";
import { libraryMember } from "./builtins";
import { superIn } from "./classes";
import { collect, emptyDict, entriesOf, extend, itemsOf, put, putAll, sliceOf, type Bounds } from "./collections";
import { relation } from "./comparisons";
import { presenceOf, textOf, truthOf } from "./conversions";
import { nameRange, noteCollection, noteEquality, noteReference } from "./facts";
import { callValue, defineFunction } from "./functions";
import { stringLiteral } from "./literals";
import { attributeOf, subscript } from "./members";
import { binary } from "./operators";
import type { Argument, ComprehensionClause, Expression, Node, Pair } from "./parser/nodes";
import type { Python } from "./python";
import { boolean, callable, integer, item, none, numberOf, sequence, stringOf, text, unknownValue } from "./values";
import type { Call, Entry, Item, Scope, Value } from "./values";

export function evaluate(python: Python, node: Expression, scope: Scope): Value {
  if (node.kind === "name") return variable(python, node, scope);
  if (node.kind === "string" && !node.fields) return stringLiteral(python, node, scope);
  return python.budget.nested(() => evaluateNested(python, node, scope));
}

function evaluateNested(python: Python, node: Expression, scope: Scope): Value {
  switch (node.kind) {
    case "call": {
      const callee = evaluate(python, node.callee, scope);
      return callValue(python, callee, argumentsOf(python, node.args, scope, spanIn(scope.file, node)));
    }
    case "attribute": {
      const owner = evaluate(python, node.owner, scope);
      const value = attributeOf(python, owner, node.name, spanIn(scope.file, nameRange(node)));
      noteReference(python, node, value, scope.file);
      return value;
    }
    case "string":
      return stringLiteral(python, node, scope);
    case "adjacentStrings":
      return text(concatAll(node.strings.map((each) => textOf(python, evaluate(python, each, scope)))));
    case "integer":
      return integer(node.value, spanIn(scope.file, node));
    case "constant":
      return node.value === undefined ? none : boolean(node.value);
    case "parenthesized":
      return evaluate(python, node.value, scope);
    case "collection":
      return collection(python, node, scope);
    case "dict":
      return dictionary(python, node, scope);
    case "comprehension":
      return comprehension(python, node, scope);
    case "dictComprehension":
      return dictComprehension(python, node, scope);
    case "subscript":
      return subscripted(python, node, scope);
    case "unary":
      return unary(python, node, scope);
    case "binary":
      return binaryChain(python, node, scope);
    case "logical":
      return logical(python, node, scope);
    case "comparison":
      return comparison(python, node, scope);
    case "conditional":
      return python.branch(
        conditionOf(python, node.condition, scope),
        () => evaluate(python, node.yes, scope),
        () => evaluate(python, node.no, scope),
      );
    case "walrus": {
      const value = evaluate(python, node.value, scope);
      assign(python, node.target, value, scope);
      return value;
    }
    case "lambda":
      return defineFunction(python, node, scope);
    case "yield":
      return yielding(python, node, scope);
    default:
      return unknownValue();
  }
}

export function conditionOf(python: Python, node: Expression, scope: Scope): Guard {
  return truthOf(python, evaluate(python, node, scope));
}

function variable(python: Python, node: Node<"name">, scope: Scope): Value {
  const { name } = node;
  let inFunction = false;
  for (let each: Scope | undefined = scope; each; each = each.parent) {
    const stored = each.defines && inFunction ? undefined : each.variables.get(name);
    if (stored) {
      const value = python.current(stored);
      noteReference(python, node, value, scope.file);
      return value;
    }
    inFunction ||= each.call !== undefined;
  }
  if (name === "super") return callable(() => superIn(python, scope));
  return python.host.global?.(name, spanIn(scope.file, node)) ?? libraryMember(python, name);
}

function addElement(python: Python, items: Item[], node: Expression, scope: Scope): void {
  const span = spanIn(scope.file, node);
  if (node.kind !== "starred") return void items.push(item(evaluate(python, node, scope), span));
  for (const each of itemsOf(python, evaluate(python, node.value, scope))) {
    items.push({ ...each, span: each.span ?? span });
  }
}

function collection(python: Python, node: Node<"collection">, scope: Scope): Value {
  const items: Item[] = [];
  for (const element of node.elements) addElement(python, items, element, scope);
  const value = collect(node.type, items);
  noteCollection(python, value, spanIn(scope.file, node));
  return value;
}

export function argumentsOf(python: Python, nodes: Argument[], scope: Scope, span: Span): Call {
  const call: Call = { args: [], keywords: new Map(), span };
  for (const node of nodes) {
    if (node.kind === "keyword") call.keywords.set(node.name, evaluate(python, node.value, scope));
    else if (node.kind === "unpacked") {
      const given = emptyDict();
      putAll(python, given, evaluate(python, node.value, scope));
      for (const { key, value, guard } of entriesOf(python, given)) {
        const name = stringOf(key);
        if (name === undefined) call.open = true;
        else call.keywords.set(name, guard === true ? value : unknownValue());
      }
    } else addElement(python, call.args, node, scope);
  }
  return call;
}

/** Runs `produce` for each round of a comprehension's clauses. */
function comprehend(
  python: Python,
  clauses: ComprehensionClause[],
  outer: Scope,
  produce: (scope: Scope, round: Pick<Item, "guard" | "many">) => void,
): void {
  const { flow, budget } = python;
  const scope: Scope = { file: outer.file, variables: python.variables(), parent: outer };
  const before = flow.guard;
  const from = (index: number, many: boolean): void => {
    const clause = clauses[index];
    const next = (more = false) => budget.nested(() => from(index + 1, many || more));
    if (!clause) return produce(scope, { guard: assuming(flow.guard, before), many });
    if (!clause.target) return flow.when(conditionOf(python, clause.value, scope), next);
    for (const each of itemsOf(python, evaluate(python, clause.value, scope))) {
      budget.step();
      flow.when(presenceOf(python, each), () => {
        assign(python, clause.target, each.value, scope);
        next(each.many);
      });
    }
  };
  from(0, false);
}

function comprehension(python: Python, { type, element, clauses }: Node<"comprehension">, outer: Scope): Value {
  const items: Item[] = [];
  comprehend(python, clauses, outer, (scope, { guard, many }) => {
    items.push({ value: evaluate(python, element, scope), guard, span: spanIn(scope.file, element), many });
  });
  return collect(type, items);
}

function entryOf(python: Python, pair: Pair, scope: Scope, guard: Guard, many?: boolean): Entry {
  const key = evaluate(python, pair.key, scope);
  return { key, value: evaluate(python, pair.value, scope), guard, span: spanIn(scope.file, pair), many };
}

function dictionary(python: Python, node: Node<"dict">, scope: Scope): Value {
  const dict = emptyDict();
  for (const entry of node.entries) {
    if (entry.kind === "pair") put(dict, entryOf(python, entry, scope, true));
    else putAll(python, dict, evaluate(python, entry.value, scope));
  }
  noteCollection(python, dict, spanIn(scope.file, node));
  return dict;
}

function dictComprehension(python: Python, { pair, clauses }: Node<"dictComprehension">, outer: Scope): Value {
  const dict = emptyDict();
  comprehend(python, clauses, outer, (scope, { guard, many }) => put(dict, entryOf(python, pair, scope, guard, many)));
  return dict;
}

/** Undefined where a bound is not known. */
function boundsOf(python: Python, { bounds }: Node<"slice">, scope: Scope): Bounds | undefined {
  const numbers = bounds.map((bound) => {
    const value = bound ? evaluate(python, bound, scope) : none;
    return value.kind === "none" ? undefined : (numberOf(value) ?? NaN);
  });
  const [start, end, step = 1] = numbers;
  return numbers.includes(NaN) || step === 0 ? undefined : { start, end, step };
}

function subscripted(python: Python, node: Node<"subscript">, scope: Scope): Value {
  const { key } = node;
  const owner = evaluate(python, node.owner, scope);
  if (key.kind !== "slice") return subscript(python, owner, evaluate(python, key, scope), spanIn(scope.file, node));
  const bounds = boundsOf(python, key, scope);
  return bounds ? python.each(owner, (single) => sliceOf(python, single, bounds)) : unknownValue();
}

function unary(python: Python, node: Node<"unary">, scope: Scope): Value {
  const { operator } = node;
  const operand = evaluate(python, node.operand, scope);
  if (operator === "not") return boolean(not(truthOf(python, operand)));
  return operator === "~" ? unknownValue() : binary(python, operator, integer(0), operand, spanIn(scope.file, node));
}

/** A long sum nests to the left, deeper than evaluation may. */
function binaryChain(python: Python, node: Node<"binary">, scope: Scope): Value {
  const chain: Node<"binary">[] = [];
  let first: Expression = node;
  for (; first.kind === "binary"; first = first.left) chain.push(first);
  return chain.reduceRight(
    (left, link) => {
      const right = evaluate(python, link.right, scope);
      python.budget.step();
      return binary(python, link.operator, left, right, spanIn(scope.file, link));
    },
    evaluate(python, first, scope),
  );
}

function logical(python: Python, node: Node<"logical">, scope: Scope): Value {
  const left = evaluate(python, node.left, scope);
  const isAnd = node.operator === "and";
  const truth = truthOf(python, left);
  return python.branch(
    isAnd ? truth : not(truth),
    () => evaluate(python, node.right, scope),
    () => (left.kind === "boolean" ? boolean(!isAnd) : python.current(left)),
  );
}

function comparison(python: Python, node: Node<"comparison">, scope: Scope): Value {
  let holds: Guard = true;
  let left = evaluate(python, node.first, scope);
  for (const { operator, operand } of node.links) {
    const right = evaluate(python, operand, scope);
    holds = and(holds, relation(python, operator, left, right, spanIn(scope.file, node)));
    if (operator === "==" || operator === "!=") noteEquality(python, [left, right], node, scope.file);
    left = right;
  }
  return boolean(holds);
}

function yielding(python: Python, node: Node<"yield">, scope: Scope): Value {
  const result = scope.call?.result;
  const yielded = result?.get("yielded") ?? sequence("list", []);
  const value = node.value ? evaluate(python, node.value, scope) : none;
  if (yielded.kind === "sequence") {
    extend(python, yielded, node.isFrom ? itemsOf(python, value) : [item(value, spanIn(scope.file, node))]);
  }
  result?.set("yielded", yielded);
  return unknownValue();
}
