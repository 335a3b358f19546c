import type { Flow, Variables } from "../../values/flow";
import { and, eitherGuard, not, or, type Guard } from "../../values/guard";
import { Table } from "../../values/journal";
import { either, empty, type Text } from "../../values/text";
import { bounded } from "./guards";
import { eitherValue } from "./lists";
import { given, unsetVariable, type Binding } from "./outside";

/** A normal variable. Where it is neither defined nor `cleared` by the project, it may come from outside. */
interface Local extends Binding {
  cleared: Guard;
}

const untouched: Local = { value: empty, defined: false, cleared: false };
const cleared: Local = { value: empty, defined: false, cleared: true };
export const absent: Binding = { value: empty, defined: false };

export function bound(value: Text): Binding {
  return { value, defined: true };
}

export function eitherBinding(condition: Guard, yes: Binding, no: Binding): Binding {
  return {
    value: eitherValue(condition, yes.value, no.value),
    defined: bounded(eitherGuard(condition, yes.defined, no.defined)),
  };
}

/** The variables of a directory, a function call or a block. It starts as a copy of its parent. */
export class Scope {
  private readonly own: Variables<Local>;
  /** The copy is made name by name, on first use. */
  private readonly inherited = new Map<string, Local>();
  private readonly watchers: Set<string>[] = [];

  constructor(
    flow: Flow,
    readonly parent?: Scope,
  ) {
    this.own = flow.variables<Local>((condition, ifYes, ifNo, name) => {
      const yes = ifYes ?? this.inherit(name);
      const no = ifNo ?? this.inherit(name);
      // Where a variable is not defined its value does not count, so the other side's can stand for both.
      const { value } = yes.defined === false ? no : yes;
      const both = eitherBinding(condition, { ...yes, value }, no.defined === false ? { ...no, value } : no);
      return { cleared: bounded(eitherGuard(condition, yes.cleared, no.cleared)), ...both };
    });
  }

  get(name: string): Local {
    return this.own.get(name) ?? this.inherit(name);
  }

  hasOwn(name: string): boolean {
    return this.own.get(name) !== undefined;
  }

  set(name: string, { value, defined }: Binding): void {
    for (const names of this.watchers) names.add(name);
    this.own.set(name, defined === false ? cleared : { value, defined, cleared: not(defined) });
  }

  setInParent(name: string, binding: Binding): void {
    this.inherit(name);
    this.parent?.set(name, binding);
  }

  /** Returns what puts the variable back as it is now. */
  keep(name: string): () => void {
    const before = this.get(name);
    return () => this.own.set(name, before);
  }

  /** The names of the variables that `run` sets. */
  changesIn(run: () => void): Set<string> {
    const names = new Set<string>();
    this.watchers.push(names);
    run();
    this.watchers.pop();
    return names;
  }

  isWithin(outer: Scope): boolean {
    return this === outer || !!this.parent?.isWithin(outer);
  }

  private inherit(name: string): Local {
    if (!this.parent) return untouched;
    let local = this.inherited.get(name);
    if (!local) this.inherited.set(name, (local = this.parent.get(name)));
    return local;
  }
}

/** Makes each name's binding once, so that two reads give the very same symbols. */
export function remembered(make: (name: string) => Binding): (name: string) => Binding {
  const bindings = new Map<string, Binding>();
  return (name) => {
    let binding = bindings.get(name);
    if (!binding) bindings.set(name, (binding = make(name)));
    return binding;
  };
}

/** Values that all scopes share, over what they are before the project sets them. */
export class Store {
  private readonly written: Variables<Binding>;

  constructor(
    flow: Flow,
    private readonly initial: (name: string) => Binding,
  ) {
    this.written = flow.variables((condition, yes, no, name) =>
      eitherBinding(condition, yes ?? this.initial(name), no ?? this.initial(name)),
    );
  }

  has(name: string): boolean {
    return this.written.get(name) !== undefined;
  }

  get(name: string): Binding {
    return this.written.get(name) ?? this.initial(name);
  }

  set(name: string, binding: Binding): void {
    this.written.set(name, binding);
  }
}

/** The package to which a variable belongs by its name, in lower case. */
export function ownerOf(name: string): string {
  const end = name.indexOf("_");
  return (end < 0 ? name : name.slice(0, end)).toLowerCase();
}

/** What a variable looked like over the cache. Giving the same text again lets all that is known of it be used again. */
const lastSeen = new WeakMap<Local, { cached: Binding; hidden: Guard; binding: Binding }>();

/** Normal variables over the cache over what comes from outside, and the environment. */
export class ProjectVariables {
  scope: Scope;
  /** The scope of the CMakeLists.txt being run. */
  directoryScope: Scope;
  /** What has happened once and for all, such as a file having been included. */
  readonly marks: Store;
  readonly cache: Store;
  readonly environment: Store;
  /** Where each cache entry has been declared by the project. */
  readonly declared: Variables<Guard>;
  /** The packages found so far, in lower case. Each may have set variables that start with its name. */
  readonly packages: Table<string, true>;

  constructor(private readonly flow: Flow) {
    this.scope = this.directoryScope = new Scope(flow);
    this.marks = new Store(flow, () => absent);
    this.packages = new Table(flow.journal);
    const fromPackage = remembered((name) => unsetVariable(name, true));
    const fromUser = remembered((name) => unsetVariable(name, false));
    this.cache = new Store(flow, (name) => (this.mayComeFromPackage(name) ? fromPackage(name) : fromUser(name)));
    this.environment = new Store(
      flow,
      remembered((name) => given(name, "environment")),
    );
    this.declared = flow.variables((condition, yes, no) => eitherGuard(condition, yes ?? false, no ?? false));
  }

  lookUp(name: string): Binding {
    const local = this.scope.get(name);
    if (local.defined === true) return local;
    const cached = this.cache.get(name);
    if (local === untouched) return cached;
    // What a project unsets is its own, unless it is also in the cache.
    const hidden = this.cache.has(name) || /^CMAKE_|GPU_TARGETS$/.test(name) ? false : local.cleared;
    const last = lastSeen.get(local);
    if (last?.cached === cached && last.hidden === hidden) return last.binding;
    const binding = {
      value: eitherValue(local.defined, local.value, either(hidden, empty, cached.value)),
      defined: or(local.defined, and(not(hidden), cached.defined)),
    };
    lastSeen.set(local, { cached, hidden, binding });
    return binding;
  }

  /** Whether the project has neither set nor unset it. */
  isUntouched(name: string): boolean {
    return this.scope.get(name) === untouched && !this.cache.has(name);
  }

  inNewScope(run: () => void): void {
    const outer = this.scope;
    this.scope = new Scope(this.flow, outer);
    run();
    this.scope = outer;
  }

  private mayComeFromPackage(name: string): boolean {
    return !!this.packages.get(ownerOf(name)) && !/^(ROCM|HIP)_(PATH|HOME|ROOT|PLATFORM)/.test(name);
  }
}
