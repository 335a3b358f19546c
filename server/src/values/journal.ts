type AnyTable = Table<unknown, unknown>;

/** The values of some entries of some tables. */
export type Entries = Map<AnyTable, Map<unknown, unknown>>;

/** Stands for every key of a table, in what was read. */
const allKeys = Symbol();

function note(entries: Entries, table: AnyTable, key: unknown, value?: unknown): void {
  const known = entries.get(table);
  if (!known) entries.set(table, new Map().set(key, value));
  else if (!known.has(key)) known.set(key, value);
}

/** A map whose reads and writes a journal can follow. Its values must not be changed in place. */
export class Table<K, V> {
  private readonly values = new Map<K, V | undefined>();
  private readonly journal?: Journal;

  constructor(journal: Journal) {
    // One that is made after the journal began is no part of the state to which it goes back.
    if (!journal.overwritten) this.journal = journal;
  }

  get(key: K): V | undefined {
    if (this.journal?.reads) note(this.journal.reads, this, key);
    return this.values.get(key);
  }

  /** For a value that is only carried along, so that nothing comes to depend on it. */
  peek(key: K): V | undefined {
    return this.values.get(key);
  }

  keys(): K[] {
    if (this.journal?.reads) note(this.journal.reads, this, allKeys);
    return [...this.values.keys()].filter((key) => this.values.get(key) !== undefined);
  }

  put(key: K, value: V | undefined): void {
    if (this.journal?.overwritten) note(this.journal.overwritten, this, key, this.values.get(key));
    this.values.set(key, value);
  }
}

/** Follows an evaluation's tables from one point on, so that a part of it can be run again from there. */
export class Journal {
  /** What each entry that has been written held when the journal began. */
  overwritten?: Entries;
  reads?: Entries;

  begin(): void {
    this.overwritten = new Map();
  }

  /** What has been written since the beginning. */
  changes(): Entries {
    const changes: Entries = new Map();
    for (const [table, entries] of this.overwritten ?? []) {
      for (const key of entries.keys()) note(changes, table, key, table.peek(key));
    }
    return changes;
  }

  /** Puts every table back as it was at the beginning, and returns the reads that were noted. */
  rewind(): Entries {
    const { overwritten = [], reads = new Map() } = this;
    this.overwritten = this.reads = undefined;
    for (const [table, entries] of overwritten) for (const [key, value] of entries) table.put(key, value);
    this.begin();
    return reads;
  }
}

/** Whether two values are alike in every part. A symbol stands for something unknown, so it is like no other. */
function areAlike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isData(a) || !isData(b) || a.kind === "symbol") return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => areAlike(a[key], b[key]));
}

function isData(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (!!value && Object.getPrototypeOf(value) === Object.prototype);
}

/** Whether `reads` would give the same after one set of changes as after the other. The tables must be rewound. */
export function lookTheSame(reads: Entries, one: Entries, other: Entries): boolean {
  const after = (changes: Entries, table: AnyTable, key: unknown) =>
    changes.get(table)?.has(key) ? changes.get(table)?.get(key) : table.peek(key);
  return [...one, ...other].every(([table, entries]) => {
    const isRead = (key: unknown) => reads.get(table)?.has(key) || reads.get(table)?.has(allKeys);
    return [...entries.keys()].every(
      (key) => !isRead(key) || areAlike(after(one, table, key), after(other, table, key)),
    );
  });
}
