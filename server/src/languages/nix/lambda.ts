import { setting } from "../../values/conditions";
import type { Span } from "../../values/span";
import { Scope } from "../functional/scope";
import { boolean, eitherValue, Procedure, unknown, type Value } from "../functional/values";
import { field, type SyntaxNode } from "../treeSitter";
import { Attributes, attributesOf, nothing } from "./attributes";
import type { Environment, Nix } from "./interpreter";
import { fields } from "./syntax";

/** A function that the file defines. */
export class Lambda extends Procedure {
  constructor(
    private readonly nix: Nix,
    private readonly node: SyntaxNode,
    private readonly environment: Environment,
  ) {
    super(([argument]) => this.run(argument?.value ?? unknown()));
    nix.unlessCalled(node, () => this.callBlind());
  }

  get returnsFunction(): boolean {
    return field(this.node, "body")?.type === "function_expression";
  }

  /** Calls it for a caller that we cannot see, as `callPackage` is. `known` has the arguments that are known. */
  callBlind(known?: Value): Value {
    const whole = field(this.node, "universal");
    if (whole && !field(this.node, "formals")) {
      return this.run(
        this.nix.external(this.nix.nameOf(whole, this.environment) ?? "", this.nix.spanOf(whole), "parameter"),
      );
    }
    return this.run(new Attributes(known && attributesOf(known).entries, true));
  }

  private run(argument: Value): Value {
    const { nix, node } = this;
    return nix.enter(node, () => {
      const inner = { ...this.environment, scope: new Scope(this.environment.scope) };
      const whole = field(node, "universal");
      if (whole) inner.scope.define(nix.nameOf(whole, inner) ?? "", argument);
      const given = attributesOf(argument);
      for (const formal of fields(field(node, "formals"), "formal")) {
        const [written, fallback] = [field(formal, "name"), field(formal, "default")];
        if (!written) continue;
        const [name, span] = [nix.nameOf(written, inner) ?? "", nix.spanOf(written)];
        const absent = () => {
          const byDefault = fallback && nix.evaluate(fallback, inner);
          return given.isOpen ? chosen(nix, name, span, byDefault) : (byDefault ?? unknown(span));
        };
        const entry = given.entries.get(name);
        const value = () => (entry ? nix.branch(entry.present, entry.value, absent) : absent());
        inner.scope.define(name, fallback ? nix.definition(written, name, value) : nix.lazy(value));
      }
      return nix.evaluate(field(node, "body"), inner);
    });
  }
}

/** What whoever builds may give. A default is evidence, which an override does not erase. */
export function chosen(nix: Nix, name: string, span: Span, byDefault: Value | undefined): Value {
  const given = nix.external(name, span, "parameter");
  // `callPackage` fills in whatever Nixpkgs has, so these defaults only stand for "not available".
  const isPlaceholder = byDefault === nothing || (byDefault instanceof Attributes && byDefault.entries.size === 0);
  if (!byDefault) return given;
  if (isPlaceholder) {
    return given.kind === "unknown"
      ? { ...given, optional: true }
      : eitherValue(setting(`${name} given`), given, byDefault);
  }
  if (byDefault.kind === "boolean" && typeof byDefault.guard === "boolean")
    return boolean(setting(name, byDefault.guard));
  if (
    byDefault.kind === "text" ||
    byDefault.kind === "list" ||
    byDefault.kind === "number" ||
    byDefault.kind === "choice"
  ) {
    return eitherValue(setting(`${name} given`, false), given, byDefault);
  }
  return byDefault.kind === "unknown" && !byDefault.name ? given : byDefault;
}
