import { and, eitherGuard, not, or, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import type { Lazy } from "../functional/evaluation";
import { eitherValue, Thing, type Value } from "../functional/values";

export interface Attribute {
  value: Lazy;
  /** Where the set has it. */
  present: Guard;
  /** Where its name was written. */
  span?: Span;
}

/** An attribute set. */
export class Attributes extends Thing {
  constructor(
    public entries = new Map<string, Attribute>(),
    /** Whether it may have attributes that we cannot see. */
    public isOpen = false,
  ) {
    super();
  }

  /** Takes on the attributes of a set that was made with this one as its argument. */
  become(made: Value): this {
    ({ entries: this.entries, isOpen: this.isOpen } = attributesOf(made));
    return this;
  }

  get(name: string): Value | undefined {
    return this.entries.get(name)?.value();
  }
}

class Null extends Thing {
  override equals(other: Thing): boolean {
    return other === this;
  }
}

export const nothing = new Null();

function once(compute: Lazy): Lazy {
  let value: Value | undefined;
  return () => (value ??= compute());
}

/** Any value as one set: alternatives are merged, and what is unknown is open. */
export function attributesOf(value: Value | undefined): Attributes {
  if (value instanceof Attributes) return value;
  if (value?.kind !== "choice") return new Attributes(new Map(), value !== nothing);
  const { condition } = value;
  const [yes, no] = [attributesOf(value.yes), attributesOf(value.no)];
  const entries = new Map<string, Attribute>();
  for (const [name, entry] of [...yes.entries, ...no.entries]) {
    const [first, second] = [yes.entries.get(name), no.entries.get(name)];
    const present = eitherGuard(condition, first?.present ?? false, second?.present ?? false);
    const merged = first && second ? once(() => eitherValue(condition, first.value(), second.value())) : entry.value;
    entries.set(name, { ...entry, present, value: merged });
  }
  return new Attributes(entries, yes.isOpen || no.isOpen);
}

/** `left // right`. An attribute that something unknown may override is kept: it is what the file says. */
export function updated(left: Value, right: Value): Attributes {
  const [old, fresh] = [attributesOf(left), attributesOf(right)];
  const entries = new Map(old.entries);
  for (const [name, entry] of fresh.entries) {
    const before = entries.get(name);
    if (!before || entry.present === true) entries.set(name, entry);
    else {
      const value = once(() =>
        eitherValue(not(and(before.present, not(entry.present))), entry.value(), before.value()),
      );
      entries.set(name, { ...entry, present: or(entry.present, before.present), value });
    }
  }
  return new Attributes(entries, old.isOpen || fresh.isOpen);
}

export function setOf(values: Iterable<readonly [string, Value]>): Attributes {
  return new Attributes(new Map([...values].map(([name, value]) => [name, { value: () => value, present: true }])));
}
