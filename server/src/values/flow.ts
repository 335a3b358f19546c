import { opaque, standIn } from "./conditions";
import { and, assuming, eitherGuard, isExact, not, or, type Guard, type Guarded } from "./guard";
import { Journal, Table } from "./journal";

/** Joins what the two sides of a condition left in a variable; undefined is "not set". */
export type Merge<V> = (condition: Guard, yes: V | undefined, no: V | undefined, name: string) => V | undefined;

type Exit = "return" | "break" | "continue";
const exits: Exit[] = ["return", "break", "continue"];

interface Write {
  before: unknown;
  yes?: { value: unknown };
}

interface Branch {
  serial: number;
  condition: Guard;
  outerGuard: Guard;
  writes: Map<Variables<unknown>, Map<string, Write>>;
}

/** A scope. Writes made in a branch are merged with the other side's when the branch ends. */
export class Variables<V> extends Table<string, V> {
  constructor(
    journal: Journal,
    private readonly open: Branch[],
    private readonly born: number,
    readonly merge: Merge<V>,
  ) {
    super(journal);
  }

  set(name: string, value: V | undefined): void {
    const branch = this.open[this.open.length - 1];
    // A scope made inside the branch does not exist on its other side.
    if (branch && branch.serial > this.born) {
      const scope = this as Variables<unknown>;
      const writes = branch.writes.get(scope) ?? new Map<string, Write>();
      if (!writes.has(name)) branch.writes.set(scope, writes.set(name, { before: this.peek(name) }));
    }
    this.put(name, value);
  }

  names(): Iterable<string> {
    return this.keys();
  }
}

/** The control flow of a reader: it follows both sides of every undecided condition, each under its guard. */
export class Flow {
  /** The condition under which the current statement runs. */
  guard: Guard = true;
  readonly journal = new Journal();
  private readonly open: Branch[] = [];
  private serial = 0;
  private readonly exited = this.variables<Guard>((condition, yes, no) =>
    eitherGuard(condition, yes ?? false, no ?? false),
  );

  constructor() {
    for (const kind of exits) this.exited.set(kind, false);
  }

  variables<V>(merge: Merge<V>): Variables<V> {
    return new Variables(this.journal, this.open, this.serial, merge);
  }

  /** A condition that equals no other. */
  undecidable(): Guard {
    return opaque(`#${this.serial++}`);
  }

  /** Runs the sides that can hold here. The guards of the results are relative to the current one. */
  branch<R>(condition: Guard, yes: () => R, no: () => R): Guarded<R>[] {
    const decided = this.decide(condition);
    if (typeof decided === "boolean") return [{ guard: true, value: decided ? yes() : no() }];
    const branch = this.enter(decided);
    const ifYes = yes();
    this.turn(branch);
    const ifNo = no();
    this.leave(branch);
    return [
      { guard: decided, value: ifYes },
      { guard: not(decided), value: ifNo },
    ];
  }

  when(condition: Guard, run: () => void): void {
    this.branch(condition, run, () => {});
  }

  /** Runs statements or iterations in turn, each only where no exit has been taken. */
  sequence<T>(items: Iterable<T>, run: (item: T) => void): void {
    const entered: Branch[] = [];
    for (const item of items) {
      let left: Guard = false;
      for (const kind of exits) left = or(left, this.exited.get(kind) ?? false);
      if (left !== false) {
        const going = this.decide(not(left));
        if (going === false) break;
        if (going !== true) entered.push(this.enter(going));
        for (const kind of exits) this.resume(kind);
      }
      run(item);
    }
    for (const branch of entered.reverse()) {
      this.turn(branch);
      this.leave(branch);
    }
  }

  /** Skips the rest of every enclosing `sequence`, up to the `resume` of that kind. */
  exit(kind: Exit): void {
    this.exited.set(kind, true);
  }

  /** Call after a function body ("return"), an iteration ("continue") or a loop ("break"). */
  resume(kind: Exit): void {
    if (this.exited.get(kind)) this.exited.set(kind, false);
  }

  /** Runs something that may throw. If it does, the branches that it left open are dropped with their writes. */
  unwinding(run: () => void): void {
    const depth = this.open.length;
    try {
      run();
    } finally {
      for (const branch of this.open.splice(depth).reverse()) {
        this.turn(branch);
        this.guard = branch.outerGuard;
      }
    }
  }

  private decide(condition: Guard): Guard {
    const left = assuming(condition, this.guard);
    return isExact(left) ? left : standIn(`#${this.serial++}`);
  }

  private enter(condition: Guard): Branch {
    const branch: Branch = { serial: ++this.serial, condition, outerGuard: this.guard, writes: new Map() };
    this.open.push(branch);
    this.guard = and(this.guard, condition);
    return branch;
  }

  /** Sets aside what the first side wrote, and starts the second. */
  private turn(branch: Branch): void {
    branch.writes.forEach((writes, scope) => {
      writes.forEach((write, name) => {
        write.yes = { value: scope.peek(name) };
        scope.put(name, write.before);
      });
    });
    this.guard = and(branch.outerGuard, not(branch.condition));
  }

  private leave(branch: Branch): void {
    this.open.pop();
    this.guard = branch.outerGuard;
    branch.writes.forEach((writes, scope) => {
      writes.forEach((write, name) => {
        const yes = write.yes ? write.yes.value : write.before;
        const no = scope.peek(name);
        scope.put(name, write.before);
        scope.set(name, yes === no ? yes : scope.merge(branch.condition, yes, no, name));
      });
    });
  }
}
