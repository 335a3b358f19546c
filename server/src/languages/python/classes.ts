import type { Span } from "../../values/span";
import { spanIn } from "../source";
import { argumentsOf } from "./expressions";
import { callValue } from "./functions";
import type { Node } from "./parser/nodes";
import type { Python } from "./python";
import { runBlock } from "./statements";
import type { Call, HostObject, PythonClass, Scope, Value } from "./values";

export function defineClass(python: Python, node: Node<"class">, scope: Scope): PythonClass {
  const defined: PythonClass = {
    kind: "class",
    name: node.name.name,
    span: spanIn(scope.file, node.name),
    bases: argumentsOf(python, node.bases, scope, spanIn(scope.file, node)).args,
    members: python.variables(),
  };
  const outer = python.defining;
  python.defining = defined;
  const inner = { ...scope, variables: defined.members, parent: scope, defines: defined };
  python.upToLimit(() => runBlock(python, node.body, inner));
  python.flow.resume("return");
  python.defining = outer;
  python.classes.push(defined);
  return defined;
}

const lineages = new WeakMap<PythonClass, Value[]>();

/** A class and its bases, in the order in which they are searched: each comes after all that derive from it. */
export function lineageOf(start: PythonClass): Value[] {
  const known = lineages.get(start);
  if (known) return known;
  const all = [start, ...start.bases.flatMap(({ value }) => (value.kind === "class" ? lineageOf(value) : value))];
  const lineage = [...new Set(all.reverse())].reverse();
  lineages.set(start, lineage);
  return lineage;
}

/** With `after`, only the classes that follow that one are searched. */
export function memberOf(start: PythonClass, name: string, span: Span, after?: PythonClass): Value | undefined {
  const lineage = lineageOf(start);
  for (const owner of after ? lineage.slice(lineage.indexOf(after) + 1) : lineage) {
    if (owner.kind !== "class" && owner.kind !== "host") continue;
    const member = owner.kind === "class" ? owner.members.get(name) : owner.attribute?.(name, span);
    if (member) return member;
  }
  return undefined;
}

/** A member as it is seen through a class or an instance. */
export function bind(python: Python, member: Value, type: PythonClass, instance: Value | undefined, span: Span): Value {
  return python.each(member, (single) => {
    if (single.kind !== "function" || single.style === "staticmethod") return single;
    const bound = { ...single, self: single.style === "classmethod" ? type : instance };
    return single.style === "property" ? callValue(python, bound, { args: [], keywords: new Map(), span }) : bound;
  });
}

const typesOfInstances = new WeakMap<Value, PythonClass>();

/** `inherited` supplies the attributes of bases that a format stands in for. */
export function instanceOf(python: Python, type: PythonClass, inherited?: HostObject["attribute"]): HostObject {
  const attributes = python.variables();
  const instance: HostObject = {
    kind: "host",
    attribute(name, span) {
      const stored = attributes.get(name);
      const member = stored ? undefined : memberOf(type, name, span);
      return member ? bind(python, member, type, instance, span) : (stored ?? inherited?.(name, span));
    },
    setAttribute: (name, value) => attributes.set(name, value),
  };
  typesOfInstances.set(instance, type);
  return instance;
}

export function instantiate(python: Python, type: PythonClass, call: Call): Value {
  const instance = instanceOf(python, type);
  const initialiser = instance.attribute?.("__init__", call.span);
  if (initialiser) callValue(python, initialiser, call);
  return instance;
}

/** What `super()` gives in a scope. */
export function superIn(python: Python, scope: Scope): HostObject {
  const callee = scope.call?.callee;
  const [owner, self] = [callee?.scope.defines, callee?.self];
  const type = self?.kind === "class" ? self : self && typesOfInstances.get(self);
  return {
    kind: "host",
    attribute(name, span) {
      const member = type && owner && memberOf(type, name, span, owner);
      return type && member && bind(python, member, type, self, span);
    },
  };
}
