import { setting } from "../../values/conditions";
import type { Flow, Variables } from "../../values/flow";
import { always, eitherGuard, not, under, type Guard } from "../../values/guard";
import type { List } from "../../values/lists";
import { either, empty, symbol, unknown, type Text } from "../../values/text";

/** `isSet` tells an empty variable from one that is not there. */
export type Variable =
  | { kind: "scalar"; text: Text; isSet: Guard }
  /** An associative array has `keys`, one for each item. */
  | { kind: "array"; items: List; keys?: string[] };

export function scalar(text: Text, isSet: Guard = true): Variable {
  return { kind: "scalar", text, isSet };
}

export const unset = scalar(empty, false);

/** Where whoever builds has put a variable in the environment. */
export function isGiven(name: string): Guard {
  return setting(`environment ${name}`, false);
}

export function itemsOf(variable: Variable): List {
  return variable.kind === "array" ? variable.items : under(variable.isSet, [always(variable.text)]);
}

/** An item, which is unknown where those before it may be absent or may stand for several. */
export function itemAt(items: List, index: number): Variable {
  const ordered = index < 0 ? items.toReversed() : items;
  const position = index < 0 ? -index - 1 : index;
  if (!ordered.slice(0, position).every(isSingle)) return scalar(unknown(), "unknown");
  const from = (at: number): Variable => {
    const item = ordered[at];
    if (!item) return unset;
    if (at > position + 8) return scalar(unknown(), "unknown");
    return item.guard === true ? scalar(item.value) : merged(item.guard, scalar(item.value), from(at + 1));
  };
  return from(position);
}

export function isSingle({ guard, value }: List[number]): boolean {
  return guard === true && !(value.length === 1 && value[0]?.kind === "symbol");
}

/** What `$name` gives: of an array, its first item. */
export function textOf(variable: Variable): Text {
  if (variable.kind === "scalar") return variable.text;
  return variable.keys ? unknown() : textOf(itemAt(variable.items, 0));
}

function merged(condition: Guard, yes: Variable, no: Variable): Variable {
  if (yes.kind === "scalar" && no.kind === "scalar") {
    return scalar(either(condition, yes.text, no.text), eitherGuard(condition, yes.isSet, no.isSet));
  }
  const [first, second] = [itemsOf(yes), itemsOf(no)];
  let shared = 0;
  while (shared < first.length && first[shared] === second[shared]) shared++;
  const differing = [...under(condition, first.slice(shared)), ...under(not(condition), second.slice(shared))];
  const isAssociative = [yes, no].some((each) => each.kind === "array" && each.keys);
  return isAssociative
    ? scalar(unknown(), "unknown")
    : { kind: "array", items: [...first.slice(0, shared), ...differing] };
}

interface Scope {
  variables: Variables<Variable>;
  /** A subshell keeps every write to itself; a function, only those to its locals. */
  kind: "function" | "subshell";
}

/** The shell's variables. A function sees the locals of its callers. */
export class Scopes {
  private readonly scopes: Scope[] = [];

  constructor(
    private readonly flow: Flow,
    private readonly supplied?: (name: string) => Text | undefined,
  ) {
    this.push("subshell");
  }

  /** Undefined for what the script has not set. */
  own(name: string, depth = this.scopes.length): Variable | undefined {
    return this.scopes.findLast((scope, at) => at < depth && scope.variables.get(name))?.variables.get(name);
  }

  get(name: string): Variable {
    return this.own(name) ?? this.inherited(name);
  }

  /** How many scopes lie around the one that an assignment to the variable goes to. */
  depthOf(name: string): number {
    return this.scopes.findLastIndex(({ kind, variables }) => kind === "subshell" || variables.get(name));
  }

  set(name: string, variable: Variable): void {
    this.scopes[this.depthOf(name)]?.variables.set(name, variable);
  }

  setLocal(name: string, variable: Variable): void {
    this.scopes.at(-1)?.variables.set(name, variable);
  }

  isLocal(name: string): boolean {
    return this.scopes.at(-1)?.variables.get(name) !== undefined;
  }

  /** Runs in a new scope, and returns the names that were set in it. */
  inside(kind: Scope["kind"], run: () => void): string[] {
    const { variables } = this.push(kind);
    run();
    this.scopes.pop();
    return [...variables.names()];
  }

  private inherited(name: string): Variable {
    const supplied = this.supplied?.(name);
    if (supplied) return scalar(supplied);
    const isRoot = /^ROCM_(PATH|HOME|ROOT)$/.test(name);
    return scalar(symbol(isRoot ? { is: "rocm-root" } : { is: "input", name, from: "environment" }), isGiven(name));
  }

  private push(kind: Scope["kind"]): Scope {
    const depth = this.scopes.length;
    const variables = this.flow.variables<Variable>((condition, yes, no, name) => {
      const outer = this.own(name, depth) ?? this.inherited(name);
      return merged(condition, yes ?? outer, no ?? outer);
    });
    this.scopes.push({ variables, kind });
    return { variables, kind };
  }
}
