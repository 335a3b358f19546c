import { field, type SyntaxNode } from "../treeSitter";
import { instantiate } from "./classes";
import { emptyDict, mayGrow, put, putAll } from "./collections";
import { evaluate } from "./expressions";
import type { Python } from "./python";
import { runBlock } from "./statements";
import { parts, sourceOf } from "./syntax";
import { argument, item, none, pick, sequence, text, unknownValue } from "./values";
import type { Call, PythonFunction, Scope, Value } from "./values";

// Recursion that an unknown condition ends would never end here.
const deepestUndecidedRecursion = 2;

export interface Parameter {
  name: string;
  node: SyntaxNode;
  collects?: "positional" | "keywords";
}

export function parametersOf({ node, scope }: Pick<PythonFunction, "node" | "scope">): Parameter[] {
  return parts(field(node, "parameters")).flatMap((parameter) => {
    const [, stars, name = ""] = /^(\**)\s*([^\s:=]*)/.exec(sourceOf(scope.file, parameter)) ?? [];
    const collects = stars === "*" ? "positional" : stars === "**" ? "keywords" : undefined;
    return name === "/" ? [] : { name, node: parameter, collects };
  });
}

/** A `def` or a `lambda`. */
export function defineFunction(python: Python, node: SyntaxNode, scope: Scope): PythonFunction {
  const defaults = new Map<SyntaxNode, Value>();
  for (const parameter of parts(field(node, "parameters"))) {
    const value = field(parameter, "value");
    if (value) defaults.set(parameter, evaluate(python, value, scope));
  }
  return { kind: "function", node, scope, defaults };
}

export function callValue(python: Python, callee: Value, call: Call): Value {
  return python.each(callee, (single) => {
    if (single.kind === "function") return dispatch(python, single, call);
    if (single.kind === "class") return instantiate(python, single, call);
    if (single.kind === "host") return single.call?.(call) ?? unknownValue();
    const result = single.kind === "unknown" && single.name ? python.host.unknownCall?.(single.name, call) : undefined;
    if (!result) for (const { value } of call.args) mayGrow(python, value);
    return result ?? unknownValue();
  });
}

function dispatch(python: Python, callee: PythonFunction, call: Call): Value {
  const { overload, self } = callee;
  if (!overload) return invoke(python, callee, call);
  const { otherwise = unknownValue() } = overload;
  return python.branch(
    overload.applies(),
    () => invoke(python, callee, call),
    () => callValue(python, otherwise.kind === "function" ? { ...otherwise, self } : otherwise, call),
  );
}

function invoke(python: Python, callee: PythonFunction, call: Call): Value {
  const { flow, running } = python;
  const { node } = callee;
  if (flow.guard !== true && running.filter((each) => each === node).length >= deepestUndecidedRecursion) {
    return unknownValue();
  }
  // A side without a result has raised an exception, or has yet to return.
  const result = flow.variables<Value>((condition, yes, no) => (yes && no ? pick(condition, yes, no) : (yes ?? no)));
  const { file } = callee.scope;
  const scope: Scope = { file, variables: python.variables(), parent: callee.scope, call: { callee, result } };
  python.budget.step(call.span);
  bindParameters(python, callee, callee.self ? { ...call, args: [item(callee.self), ...call.args] } : call, scope);

  const body = field(node, "body");
  python.called.add(node);
  running.push(node);
  python.budget.nested(() => {
    if (node.type === "lambda") return result.set("value", evaluate(python, body, scope));
    flow.sequence([() => runBlock(python, body, scope), () => result.set("value", none)], (run) => run());
    flow.resume("return");
  });
  running.pop();
  return result.get("yielded") ?? result.get("value") ?? unknownValue();
}

function bindParameters(python: Python, callee: PythonFunction, call: Call, { variables }: Scope): void {
  const parameters = parametersOf(callee);
  let position = 0;
  for (const { name, node, collects } of parameters) {
    if (collects === "positional") {
      variables.set(name, sequence("tuple", call.args.slice(position)));
      position = Infinity;
    } else if (collects === "keywords") {
      const rest = emptyDict();
      for (const [key, value] of call.keywords) {
        if (!parameters.some((other) => other.name === key)) put(rest, { key: text(key), value, guard: true });
      }
      if (call.open) putAll(python, rest, unknownValue());
      variables.set(name, rest);
    } else {
      const given = position === Infinity ? call.keywords.get(name) : argument(call, position++, name);
      variables.set(name, given ?? (call.open ? undefined : callee.defaults.get(node)) ?? unknownValue());
    }
  }
}
