import type { Flow, Variables } from "../../../values/flow";
import { and, eitherGuard, not, or, type Guard } from "../../../values/guard";
import { either, unknown, type Text } from "../../../values/text";
import { definedOutside } from "./distribution";

/** What a spec has done to a name. Where it has neither defined nor removed it, the build system decides. */
export interface Macro {
  defined: Guard;
  removed: Guard;
  /** Expanded at each use, even if `%global` has expanded it once already. */
  body?: Text;
  /** The option letters of a macro with parameters. */
  options?: string;
  /** The definition that `%undefine` uncovers. */
  covered?: () => Macro | undefined;
}

const untouched: Macro = { defined: false, removed: false };
const removed: Macro = { defined: false, removed: true };

function merge(condition: Guard, yes = untouched, no = untouched): Macro {
  const both = yes.body && no.body && (yes.options === no.options ? either(condition, yes.body, no.body) : unknown());
  let covered: Macro | undefined;
  return {
    defined: eitherGuard(condition, yes.defined, no.defined),
    removed: eitherGuard(condition, yes.removed, no.removed),
    body: both ?? yes.body ?? no.body,
    options: yes.options ?? no.options,
    covered: () => (covered ??= merge(condition, uncover(yes), uncover(no))),
  };
}

function uncover(macro?: Macro): Macro {
  return macro?.covered?.() ?? removed;
}

/** The macros of a spec. Each name holds a stack of definitions. */
export class MacroTable {
  /** Cleared once something that we cannot read may have defined macros. */
  isComplete = true;
  private readonly macros: Variables<Macro>;

  /** `ownNames` are those that the spec defines anywhere, which a distribution is not expected to define. */
  constructor(
    flow: Flow,
    private readonly ownNames: ReadonlySet<string>,
  ) {
    this.macros = flow.variables<Macro>(merge);
  }

  get(name: string): Macro {
    return this.macros.get(name) ?? untouched;
  }

  names(): Iterable<string> {
    return this.macros.names();
  }

  isDefined(name: string): Guard {
    const macro = this.get(name);
    return or(macro.defined, and(not(macro.removed), definedOutside(name, this.isComplete, this.ownNames.has(name))));
  }

  define(name: string, body: Text, options?: string): void {
    const covered = this.macros.get(name);
    this.macros.set(name, { defined: true, removed: false, body, options, covered: () => covered });
  }

  undefine(name: string): void {
    this.macros.set(name, uncover(this.macros.get(name)));
  }

  /** Rules out that the build system defines it. */
  claim(name: string): void {
    const macro = this.get(name);
    this.macros.set(name, { ...macro, removed: not(macro.defined) });
  }

  restore(name: string, macro: Macro): void {
    this.macros.set(name, macro);
  }
}
