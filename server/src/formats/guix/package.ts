import type { Lazy } from "../../languages/functional/evaluation";
import { itemsOf } from "../../languages/functional/lists";
import { Scope } from "../../languages/functional/scope";
import { list, textOf, Thing, unknown, type Value } from "../../languages/functional/values";
import { cdr, headOf, partsOf } from "../../languages/scheme/data";
import type { Form } from "../../languages/scheme/interpreter";
import type { Span } from "../../values/span";
import { asString } from "../../values/strings";

interface Field {
  span: Span;
  /** Its value in `self`, which is the record that it was written in or one that inherits from that. */
  valueIn(self: GuixRecord): Value;
  /** Evaluates it again, for what that does. */
  evaluate(self: GuixRecord): Value;
}

export const inputFields = ["native-inputs", "inputs", "propagated-inputs"];
/** These are evaluated anew for each heir, and can see `this-package`. */
const thunked = new Set([...inputFields, "arguments"]);

/** The GPU targets that a package names in its properties. */
export function targetsProperty(record: GuixRecord): Value | undefined {
  const entry = itemsOf(record.get("properties")).find(({ value }) => headOf(value) === "amd-gpu-targets");
  return entry && cdr(itemsOf(entry.value));
}

/** A record of Guix, such as a package or an origin. */
export class GuixRecord extends Thing {
  private readonly fields = new Map<string, Field>();
  hasHeirs = false;

  constructor(
    readonly type: string,
    readonly span: Span,
    readonly parent?: Value,
  ) {
    super();
    if (parent instanceof GuixRecord) parent.hasHeirs = true;
  }

  /** Reads `(type (inherit parent) (field value) ...)`. Each field sees those before it. */
  static read(type: string, form: Form, heritage?: Value): GuixRecord {
    const { scheme, parts, site } = form;
    const inherit = parts.find((clause) => headOf(clause) === "inherit");
    const record = new GuixRecord(
      type,
      site,
      heritage ?? (inherit && scheme.evaluate(partsOf(inherit)[1], form.scope)),
    );
    let scope = form.scope;
    for (const clause of parts) {
      const [name, code, outer] = [headOf(clause), partsOf(clause)[1], scope];
      if (!name || clause === inherit || clause.kind !== "list") continue;
      const evaluate = (self: GuixRecord) => {
        if (!thunked.has(name)) return scheme.evaluate(code, outer);
        const inner = new Scope(outer).define("this-package", self);
        // In an heir, a field's own name stands for the inherited value, unless the author has bound it.
        if (record.parent && !outer.find(name)) inner.define(name, () => record.inherited(name, self));
        return scheme.evaluate(code, inner);
      };
      const values = new Map<GuixRecord, Lazy>();
      const valueIn = (heir: GuixRecord) => {
        const self = thunked.has(name) ? heir : record;
        const value = values.get(self) ?? scheme.lazy(() => evaluate(self));
        values.set(self, value);
        return value();
      };
      record.fields.set(name, { span: clause.span ?? site, valueIn, evaluate });
      scope = new Scope(outer).define(name, () => valueIn(record));
    }
    return record;
  }

  get name(): string | undefined {
    return asString(textOf(this.get("name")));
  }

  field(name: string): Field | undefined {
    let record: Value | undefined = this as GuixRecord;
    for (; record instanceof GuixRecord; record = record.parent) {
      const field = record.fields.get(name);
      if (field) return field;
    }
    return undefined;
  }

  get(name: string, self: GuixRecord = this): Value {
    return this.fields.get(name)?.valueIn(self) ?? this.inherited(name, self);
  }

  private inherited(name: string, self: GuixRecord): Value {
    if (this.parent instanceof GuixRecord) return this.parent.get(name, self);
    if (this.parent) return unknown(this.parent.kind === "unknown" ? this.parent.span : this.span);
    return thunked.has(name) || name === "properties" ? list([]) : unknown();
  }

  /** The ancestor that we could not read, if there is one. */
  get unreadAncestor(): Value | undefined {
    return this.parent instanceof GuixRecord ? this.parent.unreadAncestor : this.parent;
  }
}
