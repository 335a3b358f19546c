import type { Span } from "../../values/span";
import { field, type SyntaxNode } from "../treeSitter";
import { Attributes, updated, type Attribute } from "./attributes";
import type { Environment, Nix } from "./interpreter";
import { fields } from "./syntax";

/**
 * The bindings of a set or a `let`. Values are evaluated in `inner` when they are needed,
 * and a plain `inherit` takes its value from `outer`.
 */
export function readBindings(nix: Nix, node: SyntaxNode, outer: Environment, inner: Environment): Attributes {
  const result = new Attributes();
  const bindings = node.children.flatMap((child) =>
    ["binding_set", "ERROR"].includes(child.type) ? child.children : child,
  );
  result.isOpen = node.children.some(({ type }) => type === "ERROR");
  const implied = new Map<Attribute, Attributes>();

  const put = (set: Attributes, name: string | undefined, attribute: Attribute) => {
    const twin = name === undefined ? undefined : set.entries.get(name);
    if (name === undefined) set.isOpen = true;
    else if (!twin) set.entries.set(name, attribute);
    else set.entries.set(name, { ...twin, value: nix.lazy(() => updated(twin.value(), attribute.value())) });
  };
  /** The set that `a.b = 1;` implies for `a`. */
  const descend = (set: Attributes, name: string | undefined, span: Span) => {
    const existing = name === undefined ? undefined : set.entries.get(name);
    const known = existing && implied.get(existing);
    if (known) return known;
    const child = new Attributes();
    const attribute = { value: () => child, present: true, span };
    implied.set(attribute, child);
    put(set, name, attribute);
    return child;
  };

  for (const binding of bindings) {
    nix.budget.step();
    if (binding.type === "binding") {
      const path = fields(field(binding, "attrpath"), "attr");
      const last = path.pop();
      if (!last) continue;
      const set = path.reduce((parent, step) => descend(parent, nix.nameOf(step, outer), nix.spanOf(step)), result);
      const [name, span] = [nix.nameOf(last, outer), nix.spanOf(last)];
      const value = nix.definition(last, name ?? "", () => nix.evaluate(field(binding, "expression"), inner));
      put(set, name, { value, present: true, span });
    } else if (binding.type === "inherit" || binding.type === "inherit_from") {
      const source = field(binding, "expression");
      const from = source && nix.lazy(() => nix.evaluate(source, inner));
      for (const attribute of fields(field(binding, "attrs"), "attr")) {
        const [name, span] = [nix.nameOf(attribute, outer), nix.spanOf(attribute)];
        const value = nix.lazy(() => (from ? nix.select(from(), name, span) : nix.variable(name ?? "", span, outer)));
        put(result, name, { value, present: true, span });
      }
    }
  }
  return result;
}
