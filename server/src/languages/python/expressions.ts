import { and, assuming, not, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { concatAll } from "../../values/text";
import { spanIn } from "../source";
import { field, type SyntaxNode } from "../treeSitter";
import { assign } from "./assignments";
import { libraryMember } from "./builtins";
import { superIn } from "./classes";
import { collect, emptyDict, entriesOf, extend, itemsOf, put, putAll, sliceOf, type Bounds } from "./collections";
import { relation } from "./comparisons";
import { presenceOf, textOf, truthOf } from "./conversions";
import { noteCollection, noteEquality, noteReference } from "./facts";
import { callValue, defineFunction } from "./functions";
import { stringLiteral } from "./literals";
import { attributeOf, subscript } from "./members";
import { binary } from "./operators";
import type { Python } from "./python";
import { parts, sourceOf } from "./syntax";
import { boolean, callable, integer, item, none, numberOf, sequence, stringOf, text, unknownValue } from "./values";
import type { Call, Item, Scope, Sequence, Value } from "./values";

type Evaluator = (python: Python, node: SyntaxNode, scope: Scope) => Value;

export function evaluate(python: Python, node: SyntaxNode | undefined, scope: Scope): Value {
  const evaluator = node && evaluators[node.type];
  return evaluator ? python.budget.nested(() => evaluator(python, node, scope)) : unknownValue();
}

export function conditionOf(python: Python, node: SyntaxNode | undefined, scope: Scope): Guard {
  return truthOf(python, evaluate(python, node, scope));
}

const variable: Evaluator = (python, node, scope) => {
  const name = sourceOf(scope.file, node);
  let inFunction = false;
  for (let each: Scope | undefined = scope; each; each = each.parent) {
    const stored = each.defines && inFunction ? undefined : each.variables.get(name);
    if (stored) {
      const value = python.current(stored);
      noteReference(python, name, value, node, scope.file);
      return value;
    }
    inFunction ||= each.call !== undefined;
  }
  if (name === "super") return callable(() => superIn(python, scope));
  return python.host.global?.(name, spanIn(scope.file, node)) ?? libraryMember(python, name);
};

function elementsOf(python: Python, nodes: SyntaxNode[], scope: Scope): Item[] {
  const items: Item[] = [];
  for (const node of nodes) addElement(python, items, node, scope);
  return items;
}

function addElement(python: Python, items: Item[], node: SyntaxNode, scope: Scope): void {
  const span = spanIn(scope.file, node);
  if (node.type !== "list_splat") return void items.push(item(evaluate(python, node, scope), span));
  for (const each of itemsOf(python, evaluate(python, parts(node)[0], scope))) {
    items.push({ ...each, span: each.span ?? span });
  }
}

function display(type: Sequence["type"]): Evaluator {
  return (python, node, scope) => {
    const value = collect(type, elementsOf(python, parts(node), scope));
    noteCollection(python, value, spanIn(scope.file, node));
    return value;
  };
}

export function argumentsOf(python: Python, list: SyntaxNode | undefined, scope: Scope, span: Span): Call {
  const call: Call = { args: [], keywords: new Map(), span };
  for (const node of list?.type === "generator_expression" ? [list] : parts(list)) {
    if (node.type === "keyword_argument") {
      call.keywords.set(sourceOf(scope.file, field(node, "name")), evaluate(python, field(node, "value"), scope));
    } else if (node.type === "dictionary_splat") {
      const given = emptyDict();
      putAll(python, given, evaluate(python, parts(node)[0], scope));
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
  node: SyntaxNode,
  outer: Scope,
  produce: (scope: Scope, round: Item) => void,
): void {
  const { flow, budget } = python;
  const scope: Scope = { file: outer.file, variables: python.variables(), parent: outer };
  const clauses = parts(node).slice(1);
  const before = flow.guard;
  const from = (index: number, many: boolean): void => {
    const clause = clauses[index];
    const next = (more = false) => budget.nested(() => from(index + 1, many || more));
    if (!clause) return produce(scope, { value: none, guard: assuming(flow.guard, before), many });
    if (clause.type === "if_clause") return flow.when(conditionOf(python, parts(clause)[0], scope), next);
    for (const each of itemsOf(python, evaluate(python, field(clause, "right"), scope))) {
      budget.step();
      flow.when(presenceOf(python, each), () => {
        assign(python, field(clause, "left"), each.value, scope);
        next(each.many);
      });
    }
  };
  from(0, false);
}

function comprehension(type: Sequence["type"]): Evaluator {
  return (python, node, outer) => {
    const body = field(node, "body") ?? node;
    const items: Item[] = [];
    comprehend(python, node, outer, (scope, round) => {
      items.push({ ...round, value: evaluate(python, body, scope), span: spanIn(scope.file, body) });
    });
    return collect(type, items);
  };
}

function pairOf(python: Python, pair: SyntaxNode, scope: Scope) {
  const [key, value] = [evaluate(python, field(pair, "key"), scope), evaluate(python, field(pair, "value"), scope)];
  return { key, value, span: spanIn(scope.file, pair) };
}

/** Undefined where a bound is not known. */
function boundsOf(python: Python, slice: SyntaxNode, scope: Scope): Bounds | undefined {
  const numbers: (number | undefined)[] = [undefined];
  for (const child of slice.children) {
    if (child.type === ":") numbers.push(undefined);
    else if (child.type !== "none") numbers[numbers.length - 1] = numberOf(evaluate(python, child, scope)) ?? NaN;
  }
  const [start, end, step = 1] = numbers;
  return numbers.includes(NaN) || step === 0 ? undefined : { start, end, step };
}

const evaluators: Partial<Record<string, Evaluator>> = {
  identifier: variable,
  string: stringLiteral,
  concatenated_string: (python, node, scope) =>
    text(concatAll(parts(node).map((each) => textOf(python, evaluate(python, each, scope))))),
  integer: (_, node, { file }) => integer(Number(sourceOf(file, node).replaceAll("_", "")), spanIn(file, node)),
  true: () => boolean(true),
  false: () => boolean(false),
  none: () => none,
  list: display("list"),
  tuple: display("tuple"),
  expression_list: display("tuple"),
  set: display("set"),
  list_comprehension: comprehension("list"),
  generator_expression: comprehension("list"),
  set_comprehension: comprehension("set"),
  lambda: (python, node, scope) => defineFunction(python, node, scope),
  parenthesized_expression: (python, node, scope) => evaluate(python, parts(node)[0], scope),
  not_operator: (python, node, scope) => boolean(not(conditionOf(python, field(node, "argument"), scope))),

  dictionary(python, node, scope) {
    const dict = emptyDict();
    for (const part of parts(node)) {
      if (part.type === "pair") put(dict, { ...pairOf(python, part, scope), guard: true });
      else putAll(python, dict, evaluate(python, parts(part)[0], scope));
    }
    noteCollection(python, dict, spanIn(scope.file, node));
    return dict;
  },
  dictionary_comprehension(python, node, outer) {
    const dict = emptyDict();
    comprehend(python, node, outer, (scope, round) => {
      put(dict, { ...round, ...pairOf(python, field(node, "body") ?? node, scope) });
    });
    return dict;
  },
  attribute(python, node, scope) {
    const member = field(node, "attribute") ?? node;
    const name = sourceOf(scope.file, member);
    const value = attributeOf(python, evaluate(python, field(node, "object"), scope), name, spanIn(scope.file, member));
    noteReference(python, name, value, member, scope.file);
    return value;
  },
  subscript(python, node, scope) {
    const owner = evaluate(python, field(node, "value"), scope);
    const keys = node.children.filter((child) => child.field === "subscript");
    const [key] = keys;
    if (key?.type === "slice") {
      const bounds = keys.length === 1 ? boundsOf(python, key, scope) : undefined;
      return bounds ? python.each(owner, (single) => sliceOf(python, single, bounds)) : unknownValue();
    }
    const index = keys.length > 1 ? sequence("tuple", elementsOf(python, keys, scope)) : evaluate(python, key, scope);
    return subscript(python, owner, index, spanIn(scope.file, node));
  },
  call(python, node, scope) {
    const callee = evaluate(python, field(node, "function"), scope);
    return callValue(python, callee, argumentsOf(python, field(node, "arguments"), scope, spanIn(scope.file, node)));
  },
  unary_operator(python, node, scope) {
    const operand = evaluate(python, field(node, "argument"), scope);
    const sign = field(node, "operator")?.type ?? "";
    return sign === "~" ? unknownValue() : binary(python, sign, integer(0), operand, spanIn(scope.file, node));
  },
  binary_operator(python, node, scope) {
    // A long sum nests to the left, deeper than evaluation may.
    const chain: SyntaxNode[] = [];
    let first: SyntaxNode | undefined = node;
    for (; first?.type === "binary_operator"; first = field(first, "left")) chain.push(first);
    return chain.reduceRight(
      (left, link) => {
        const right = evaluate(python, field(link, "right"), scope);
        python.budget.step();
        return binary(python, field(link, "operator")?.type ?? "", left, right, spanIn(scope.file, link));
      },
      evaluate(python, first, scope),
    );
  },
  boolean_operator(python, node, scope) {
    const left = evaluate(python, field(node, "left"), scope);
    const isAnd = field(node, "operator")?.type === "and";
    const truth = truthOf(python, left);
    return python.branch(
      isAnd ? truth : not(truth),
      () => evaluate(python, field(node, "right"), scope),
      () => (left.kind === "boolean" ? boolean(!isAnd) : python.current(left)),
    );
  },
  comparison_operator(python, node, scope) {
    let [holds, operator]: [Guard, string] = [true, ""];
    let left: Value | undefined;
    for (const child of node.children) {
      if (!child.named) operator = child.type;
      else {
        const right = evaluate(python, child, scope);
        if (left) holds = and(holds, relation(python, operator, left, right, spanIn(scope.file, node)));
        if (left && (operator === "==" || operator === "!=")) noteEquality(python, [left, right], node, scope.file);
        left = right;
      }
    }
    return boolean(holds);
  },
  conditional_expression(python, node, scope) {
    const [yes, condition, no] = parts(node);
    return python.branch(
      conditionOf(python, condition, scope),
      () => evaluate(python, yes, scope),
      () => evaluate(python, no, scope),
    );
  },
  named_expression(python, node, scope) {
    const value = evaluate(python, field(node, "value"), scope);
    assign(python, field(node, "name"), value, scope);
    return value;
  },
  yield(python, node, scope) {
    const result = scope.call?.result;
    const yielded = result?.get("yielded") ?? sequence("list", []);
    const value = evaluate(python, parts(node)[0], scope);
    const isFrom = node.children.some(({ type }) => type === "from");
    if (yielded.kind === "sequence") {
      extend(python, yielded, isFrom ? itemsOf(python, value) : [item(value, spanIn(scope.file, node))]);
    }
    result?.set("yielded", yielded);
    return unknownValue();
  },
};
