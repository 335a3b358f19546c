import { spanIn } from "../source";
import { setVariable } from "./assignments";
import { attributeOf } from "./members";
import type { Node } from "./parser/nodes";
import type { Python } from "./python";
import { item, stringOf, text, unknownValue, type HostObject, type Scope, type Value } from "./values";

/** The module that a file was evaluated to. Its items are the names that `import *` takes. */
export function moduleOf({ variables }: Scope): HostObject {
  return {
    kind: "host",
    attribute: (name) => variables.get(name),
    items: [...variables.names()].map((name) => item(text(name))),
  };
}

export function runImport(python: Python, node: Node<"import">, scope: Scope): void {
  const { file } = scope;
  const span = spanIn(file, node);
  const load = (name: string): Value => python.host.module?.(name, file) ?? unknownValue(name);
  const { from = "" } = node;
  const source = from ? load(from) : undefined;

  for (const { name, alias } of node.names) {
    const bound = alias ?? name.replace(/\..*/s, "");
    if (!source) setVariable(scope, bound, load(alias ? name : bound));
    else {
      const member = attributeOf(python, source, name, span);
      const submodule = member.kind === "unknown" && python.host.module?.(`${from.replace(/\.$/, "")}.${name}`, file);
      setVariable(scope, bound, submodule || member);
    }
  }
  if (!source || !node.takesAll) return;
  if (source.kind !== "host") return python.recorder.unread(`the module ${from}`, { span });
  for (const name of source.items?.flatMap(({ value }) => stringOf(value) ?? []) ?? []) {
    setVariable(scope, name, attributeOf(python, source, name, span));
  }
}
