import type { Span } from "../../values/span";
import { isCertain } from "../functional/lists";
import { Scope } from "../functional/scope";
import { boolean, list, Procedure, unknown, type Item, type Value } from "../functional/values";
import { Atom, isKeyword, keywordArguments, nameOf, partsOf } from "./data";
import type { Scheme } from "./interpreter";

interface Parameter {
  name: Atom;
  kind: "required" | "optional" | "key" | "rest";
  fallback?: Value;
}

const markers = new Map<string | undefined, Parameter["kind"]>([
  ["#:optional", "optional"],
  ["#:key", "key"],
  ["#:rest", "rest"],
  [".", "rest"],
]);

function parametersOf(formals: Value): Parameter[] {
  if (formals instanceof Atom) return [{ name: formals, kind: "rest" }];
  let kind: Parameter["kind"] = "required";
  return partsOf(formals).flatMap((formal) => {
    kind = markers.get(nameOf(formal)) ?? kind;
    const [name, fallback] = formal.kind === "list" ? partsOf(formal) : [formal];
    return name instanceof Atom && !isKeyword(name) && name.name !== "." ? { name, kind, fallback } : [];
  });
}

/** A procedure that the file defines, with `lambda` or `lambda*`. */
export class Closure extends Procedure {
  private readonly parameters: Parameter[];

  constructor(
    private readonly scheme: Scheme,
    formals: Value,
    private readonly body: readonly Item[],
    private readonly scope: Scope,
    /** Identifies its code. */
    readonly site: Span,
  ) {
    super((args) => (args.every(isCertain) ? this.callWith(args) : this.run(({ name }) => unknown(name.span))));
    this.parameters = parametersOf(formals);
  }

  /** Calls it for a caller that we cannot see. `known` has the arguments that are known all the same. */
  callBlind(known: Record<string, Value> = {}): Value {
    const given = new Map(Object.entries(known));
    return this.run(({ name, fallback }, scope) => {
      const value = given.get(name.name) ?? (fallback && this.scheme.evaluate(fallback, scope));
      // A default is evidence, but a switch is there to be switched.
      return value && value.kind !== "boolean" ? value : unknown(name.span);
    });
  }

  private callWith(args: readonly Item[]): Value {
    const takesKeys = this.parameters.some(({ kind }) => kind === "key");
    let next = 0;
    return this.run(({ name, kind, fallback }, scope) => {
      if (kind === "rest") return list(args.slice(next));
      if (kind === "required") return args[next++]?.value ?? unknown(name.span);
      const given =
        kind === "key"
          ? keywordArguments(args.slice(next)).findLast(({ keyword }) => keyword === name.name)
          : takesKeys && isKeyword(args[next]?.value)
            ? undefined
            : args[next++];
      return given?.value ?? (fallback ? this.scheme.evaluate(fallback, scope) : boolean(false));
    });
  }

  private run(valueOf: (parameter: Parameter, scope: Scope) => Value): Value {
    return this.scheme.enter(this.site, () => {
      const scope = new Scope(this.scope);
      for (const parameter of this.parameters) this.scheme.bind(parameter.name, valueOf(parameter, scope), scope);
      return this.scheme.sequence(this.body, scope);
    });
  }
}
