import { recordAbort } from "../../model/versions";
import { spanIn } from "../source";
import { field, type SyntaxNode } from "../treeSitter";
import { assign, runAssignment, runDelete, setVariable } from "./assignments";
import { defineClass } from "./classes";
import { itemsOf } from "./collections";
import { presenceOf } from "./conversions";
import { conditionOf, evaluate } from "./expressions";
import { defineFunction } from "./functions";
import { runImport } from "./imports";
import type { Python } from "./python";
import { parts, sourceOf } from "./syntax";
import { none, unknownValue, type Scope, type Value } from "./values";

type Runner = (python: Python, node: SyntaxNode, scope: Scope) => void;

export function runBlock(python: Python, block: SyntaxNode | undefined, scope: Scope): void {
  python.budget.nested(() =>
    python.flow.sequence(parts(block), (node) => {
      python.budget.step(spanIn(scope.file, node));
      runners[node.type]?.(python, node, scope);
    }),
  );
}

function blockOf(clause: SyntaxNode | undefined): SyntaxNode | undefined {
  return clause?.children.find(({ type }) => type === "block");
}

function inTurn(python: Python, steps: Iterable<() => void>): void {
  python.flow.sequence(steps, (run) => run());
}

const conditional: Runner = (python, node, scope) => {
  const clauses = [node, ...node.children.filter((child) => child.field === "alternative")];
  const from = (index: number): void => {
    const clause = clauses[index];
    const run = () => runBlock(python, blockOf(clause), scope);
    if (!clause || clause.type === "else_clause") return run();
    const condition = conditionOf(python, field(clause, "condition"), scope);
    const taken = () => {
      if (blockOf(clause)?.children[0]?.type === "raise_statement" && python.trying === 0) {
        recordAbort(python.recorder, condition, { span: spanIn(scope.file, field(clause, "condition") ?? clause) });
      }
      run();
    };
    python.flow.branch(condition, taken, () => python.budget.nested(() => from(index + 1)));
  };
  from(0);
};

/** Each round runs the body through the function that it is given. */
function loop(
  python: Python,
  node: SyntaxNode,
  scope: Scope,
  rounds: (body: () => void) => Iterable<() => void>,
): void {
  const body = () => {
    python.budget.step();
    runBlock(python, field(node, "body"), scope);
    python.flow.resume("continue");
  };
  function* steps() {
    yield* rounds(body);
    yield () => runBlock(python, blockOf(field(node, "alternative")), scope);
  }
  inTurn(python, steps());
  python.flow.resume("break");
}

const forLoop: Runner = (python, node, scope) =>
  loop(python, node, scope, (body) =>
    itemsOf(python, evaluate(python, field(node, "right"), scope)).map((each) => () => {
      python.flow.when(presenceOf(python, each), () => {
        assign(python, field(node, "left"), each.value, scope);
        body();
      });
    }),
  );

/** Once it is undecided whether the loop goes on, one more round stands for all the rest. */
const whileLoop: Runner = (python, node, scope) =>
  loop(python, node, scope, function* (body) {
    const before = python.flow.guard;
    for (let isDecided = true; isDecided;) {
      yield () => {
        const condition = conditionOf(python, field(node, "condition"), scope);
        isDecided = condition === true && python.flow.guard === before;
        python.flow.when(condition, body);
      };
    }
  });

const tryStatement: Runner = (python, node, scope) => {
  const clauses = (type: string) => node.children.filter((child) => child.type === type);
  const run = (clause: SyntaxNode) => () => runBlock(python, blockOf(clause), scope);
  const handlers = clauses("except_clause");
  const attempt = () => {
    python.trying += handlers.length;
    run(node)();
    python.trying -= handlers.length;
  };
  inTurn(python, [
    attempt,
    ...clauses("else_clause").map(run),
    ...handlers.map((handler) => () => python.flow.when(python.flow.undecidable(), run(handler))),
    ...clauses("finally_clause").map(run),
  ]);
};

const withStatement: Runner = (python, node, scope) => {
  const managers = parts(node.children.find(({ type }) => type === "with_clause"));
  const from = (index: number): void => {
    const manager = managers[index] && field(managers[index], "value");
    if (!manager) return runBlock(python, field(node, "body"), scope);
    const value = evaluate(python, manager.type === "as_pattern" ? parts(manager)[0] : manager, scope);
    // Of the managers that a host knows, files are the ones that are given a name, and they stand for themselves.
    assign(python, field(manager, "alias"), value.kind === "host" ? value : unknownValue(), scope);
    const inner = () => python.budget.nested(() => from(index + 1));
    if (value.kind === "host" && value.around) value.around(inner);
    // An unknown manager in a class body may put what it holds under a condition.
    else python.flow.when(python.defining && value.kind !== "host" ? python.flow.undecidable() : true, inner);
  };
  from(0);
};

const styles = {
  property: "property",
  classproperty: "property",
  cached_property: "property",
  staticmethod: "staticmethod",
  classmethod: "classmethod",
} as const;

/** A decorator that is not known is taken to leave its function as it is. */
const definition: Runner = (python, node, scope) => {
  const defined = field(node, "definition") ?? node;
  const name = sourceOf(scope.file, field(defined, "name"));
  if (defined.type === "class_definition") return setVariable(scope, name, defineClass(python, defined, scope));
  let value: Value = defineFunction(python, defined, scope);
  for (const decorator of node.children.filter(({ type }) => type === "decorator").reverse()) {
    const written = sourceOf(scope.file, decorator)
      .trim()
      .replace(/^@(\w+\.)*/, "");
    if (written === "setter") return;
    const applied = evaluate(python, parts(decorator)[0], scope);
    if (value.kind !== "function") break;
    if (Object.hasOwn(styles, written)) value.style = styles[written as keyof typeof styles];
    else if (applied.kind === "host" && applied.decorate) value = applied.decorate(value, scope.variables.get(name));
  }
  setVariable(scope, name, value);
};

const outerNames: Runner = (_, node, scope) => {
  for (const name of parts(node).map((each) => sourceOf(scope.file, each))) {
    let owner = scope;
    while (owner.parent && (owner === scope || node.type === "global_statement" || !owner.variables.get(name))) {
      owner = owner.parent;
    }
    (scope.outer ??= new Map()).set(name, owner);
  }
};

const runners: Partial<Record<string, Runner>> = {
  expression_statement(python, node, scope) {
    for (const part of parts(node)) (part.type.endsWith("assignment") ? runAssignment : evaluate)(python, part, scope);
  },
  return_statement(python, node, scope) {
    const [value] = parts(node);
    scope.call?.result.set("value", value ? evaluate(python, value, scope) : none);
    python.flow.exit("return");
  },
  raise_statement: (python) => python.flow.exit("return"),
  break_statement: (python) => python.flow.exit("break"),
  continue_statement: (python) => python.flow.exit("continue"),
  match_statement(python, node, scope) {
    const cases = parts(field(node, "body"));
    const run = (clause: SyntaxNode) =>
      python.flow.when(python.flow.undecidable(), () => runBlock(python, blockOf(clause), scope));
    python.flow.sequence(cases, run);
  },
  if_statement: conditional,
  for_statement: forLoop,
  while_statement: whileLoop,
  try_statement: tryStatement,
  with_statement: withStatement,
  function_definition: definition,
  class_definition: definition,
  decorated_definition: definition,
  global_statement: outerNames,
  nonlocal_statement: outerNames,
  delete_statement: (python, node, scope) => runDelete(python, node, scope),
  import_statement: (python, node, scope) => runImport(python, node, scope),
  import_from_statement: (python, node, scope) => runImport(python, node, scope),
};
