import { instantiate } from "./classes";
import { emptyDict, mayGrow, put, putAll } from "./collections";
import { evaluate } from "./expressions";
import type { Parameter } from "./parser/nodes";
import type { Python } from "./python";
import { runBlock } from "./statements";
import { argument, item, none, pick, sequence, text, unknownValue } from "./values";
import type { Call, PythonFunction, Scope, Value } from "./values";

// Recursion that an unknown condition ends would never end here.
const deepestUndecidedRecursion = 2;

export function defineFunction(python: Python, node: PythonFunction["node"], scope: Scope): PythonFunction {
  const defaults = new Map<Parameter, Value>();
  for (const parameter of node.parameters) {
    if (parameter.byDefault) defaults.set(parameter, evaluate(python, parameter.byDefault, scope));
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

  python.called.add(node);
  running.push(node);
  python.budget.nested(() => {
    if (node.kind === "lambda") return result.set("value", evaluate(python, node.body, scope));
    flow.sequence([() => runBlock(python, node.body, scope), () => result.set("value", none)], (run) => run());
    flow.resume("return");
  });
  running.pop();
  return result.get("yielded") ?? result.get("value") ?? unknownValue();
}

function bindParameters(python: Python, callee: PythonFunction, call: Call, { variables }: Scope): void {
  const { parameters } = callee.node;
  let position = 0;
  for (const parameter of parameters) {
    const { name, collects } = parameter;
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
      variables.set(name, given ?? (call.open ? undefined : callee.defaults.get(parameter)) ?? unknownValue());
    }
  }
}
