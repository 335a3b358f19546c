import { recordAbort } from "../../model/versions";
import { spanIn } from "../source";
import { assign, runAssignment, runDelete, setVariable } from "./assignments";
import { defineClass } from "./classes";
import { itemsOf } from "./collections";
import { presenceOf } from "./conversions";
import { conditionOf, evaluate } from "./expressions";
import { defineFunction } from "./functions";
import { runImport } from "./imports";
import type { Clause, Node, Statement } from "./parser/nodes";
import type { Python } from "./python";
import { none, own, unknownValue, type Scope, type Value } from "./values";

export function runBlock(python: Python, block: Statement[], scope: Scope): void {
  python.budget.nested(() =>
    python.flow.sequence(block, (node) => {
      python.budget.step(spanIn(scope.file, node));
      runStatement(python, node, scope);
    }),
  );
}

function runStatement(python: Python, node: Statement, scope: Scope): void {
  switch (node.kind) {
    case "expression":
      return void evaluate(python, node.value, scope);
    case "assignment":
      return runAssignment(python, node, scope);
    case "return":
      scope.call?.result.set("value", node.value ? evaluate(python, node.value, scope) : none);
      return python.flow.exit("return");
    case "raise":
      return python.flow.exit("return");
    case "break":
    case "continue":
      return python.flow.exit(node.kind);
    case "if":
      return runClauses(python, node.clauses, 0, scope);
    case "for":
      return runFor(python, node, scope);
    case "while":
      return runWhile(python, node, scope);
    case "try":
      return runTry(python, node, scope);
    case "with":
      return runWith(python, node, 0, scope);
    case "match":
      return python.flow.sequence(node.cases, (clause) => runPerhaps(python, clause, scope));
    case "def":
      return runDef(python, node, scope);
    case "class":
      return setVariable(scope, node.name.name, defineClass(python, node, scope));
    case "global":
    case "nonlocal":
      return handOutwards(node, scope);
    case "del":
      return runDelete(python, node, scope);
    case "import":
      return runImport(python, node, scope);
  }
}

function inTurn(python: Python, steps: Iterable<() => void>): void {
  python.flow.sequence(steps, (run) => run());
}

function runPerhaps(python: Python, { body }: Clause, scope: Scope): void {
  python.flow.when(python.flow.undecidable(), () => runBlock(python, body, scope));
}

/** The clauses of an `if` from `index` on. */
function runClauses(python: Python, clauses: Clause[], index: number, scope: Scope): void {
  const clause = clauses[index];
  if (!clause) return;
  const { condition: test, body } = clause;
  if (!test) return runBlock(python, body, scope);
  const condition = conditionOf(python, test, scope);
  const taken = () => {
    if (body[0]?.kind === "raise" && python.trying === 0) {
      recordAbort(python.recorder, condition, { span: spanIn(scope.file, test) });
    }
    runBlock(python, body, scope);
  };
  python.flow.branch(condition, taken, () => python.budget.nested(() => runClauses(python, clauses, index + 1, scope)));
}

function runRound(python: Python, { body }: Node<"for" | "while">, scope: Scope): void {
  python.budget.step();
  runBlock(python, body, scope);
  python.flow.resume("continue");
}

function runLoop(python: Python, { otherwise }: Node<"for" | "while">, scope: Scope, rounds: () => void): void {
  if (otherwise) inTurn(python, [rounds, () => runBlock(python, otherwise.body, scope)]);
  else rounds();
  python.flow.resume("break");
}

function runFor(python: Python, node: Node<"for">, scope: Scope): void {
  const { flow } = python;
  const items = itemsOf(python, evaluate(python, node.items, scope));
  runLoop(python, node, scope, () =>
    flow.sequence(python.host.rounds?.(node, items, scope.file) ?? items, (each) =>
      flow.when(presenceOf(python, each), () => {
        assign(python, node.target, each.value, scope);
        runRound(python, node, scope);
      }),
    ),
  );
}

/** Once it is undecided whether the loop goes on, one more round stands for all the rest. */
function runWhile(python: Python, node: Node<"while">, scope: Scope): void {
  const { flow } = python;
  function* rounds() {
    const before = flow.guard;
    for (let isDecided = true; isDecided;) {
      yield () => {
        const condition = conditionOf(python, node.condition, scope);
        isDecided = condition === true && flow.guard === before;
        flow.when(condition, () => runRound(python, node, scope));
      };
    }
  }
  runLoop(python, node, scope, () => inTurn(python, rounds()));
}

function runTry(python: Python, { body, handlers, otherwise, cleanUp }: Node<"try">, scope: Scope): void {
  const attempt = () => {
    python.trying += handlers.length;
    runBlock(python, body, scope);
    python.trying -= handlers.length;
  };
  inTurn(python, [
    attempt,
    () => otherwise && runBlock(python, otherwise.body, scope),
    ...handlers.map((handler) => () => runPerhaps(python, handler, scope)),
    () => cleanUp && runBlock(python, cleanUp.body, scope),
  ]);
}

/** Enters the managers from `index` on, and runs the body. */
function runWith(python: Python, node: Node<"with">, index: number, scope: Scope): void {
  const manager = node.managers[index];
  if (!manager) return runBlock(python, node.body, scope);
  const value = evaluate(python, manager.value, scope);
  // Of the managers that a host knows, files are the ones that are given a name, and they stand for themselves.
  assign(python, manager.target, value.kind === "host" ? value : unknownValue(), scope);
  const inner = () => python.budget.nested(() => runWith(python, node, index + 1, scope));
  if (value.kind === "host" && value.around) value.around(inner);
  // An unknown manager in a class body may put what it holds under a condition.
  else python.flow.when(python.defining && value.kind !== "host" ? python.flow.undecidable() : true, inner);
}

const styles = {
  property: "property",
  classproperty: "property",
  cached_property: "property",
  staticmethod: "staticmethod",
  classmethod: "classmethod",
} as const;

/** A decorator that is not known is taken to leave its function as it is. */
function runDef(python: Python, node: Node<"def">, scope: Scope): void {
  const { name } = node.name;
  let value: Value = defineFunction(python, node, scope);
  for (const decorator of node.decorators.toReversed()) {
    const written = decorator.kind === "name" || decorator.kind === "attribute" ? decorator.name : "";
    if (written === "setter") return;
    const applied = evaluate(python, decorator, scope);
    if (value.kind !== "function") break;
    const style = own(styles, written);
    if (style) value.style = style;
    else if (applied.kind === "host" && applied.decorate) value = applied.decorate(value, scope.variables.get(name));
  }
  setVariable(scope, name, value);
}

function handOutwards({ kind, names }: Node<"global" | "nonlocal">, scope: Scope): void {
  for (const name of names) {
    let owner = scope;
    while (owner.parent && (owner === scope || kind === "global" || !owner.variables.get(name))) owner = owner.parent;
    (scope.outer ??= new Map()).set(name, owner);
  }
}
