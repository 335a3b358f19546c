import { itemsOf } from "../../languages/python/collections";
import { textOf } from "../../languages/python/conversions";
import { substitute } from "../../languages/python/formatting";
import type { Python } from "../../languages/python/python";
import { item, own, type Item, type Value } from "../../languages/python/values";
import type { Span } from "../../values/span";
import { asString, mapCharacters, outline, slice, spanOf } from "../../values/strings";
import { empty, mapForms, symbol, unknown, type Text } from "../../values/text";
import { usualSpelling } from "./spellings";

/** The templates that EasyBuild fills with the chosen targets, and their separators. */
const targetTemplates = { amdgcn_capabilities: ",", amdgcn_cc_space_sep: " ", amdgcn_cc_semicolon_sep: ";" };
const versionTemplates = {
  version_major: /^[^.]+/d,
  version_minor: /(?<=^[^.]+\.)[^.]+/d,
  version_major_minor: /^[^.]+\.[^.]+/d,
};

/** The parameters of an easyconfig, or of one of its components or extensions. */
export class Parameters {
  constructor(
    readonly python: Python,
    readonly get: (name: string) => Value | undefined,
    readonly span: Span,
  ) {}

  /** The elements of a parameter that may be one value or a list. */
  items(name: string): Item[] {
    const value = this.get(name);
    if (!value || value.kind === "none") return [];
    return value.kind === "text" ? [item(value)] : itemsOf(this.python, value);
  }

  text(name: string): Text {
    const value = this.get(name);
    return value ? this.resolved(value) : empty;
  }

  /** A value with its templates, such as `%(version)s`, filled in. */
  resolved(value: Value, depth = 0): Text {
    const written = textOf(this.python, value);
    return mapForms(written, (form) =>
      substitute(form, /(?<!%)%\((\w+)\)s/g, ({ 0: whole, 1: name = "", index }) => {
        const span = spanOf(slice(form, index, index + whole.length));
        // A template's value may hold templates, but not without end.
        return (depth < 2 && this.template(usualSpelling(name), span, depth + 1)) || unknown(span);
      }),
    );
  }

  private template(name: string, span: Span | undefined, depth: number): Text | undefined {
    const parameter = (key: string) => {
      const value = this.get(key);
      return value && this.resolved(value, depth);
    };
    const separator = own(targetTemplates, name);
    if (separator) return symbol({ is: "targets", separator }, span);
    if (name === "name" || name === "version") return parameter(name);
    if (name === "versionsuffix" || name === "versionprefix") return parameter(name) ?? empty;
    if (name === "namelower") return mapCharacters(parameter("name") ?? unknown(span), (each) => each.toLowerCase());
    const pattern = own(versionTemplates, name);
    const version = pattern && parameter("version");
    const bounds = version && asString(version) ? pattern.exec(outline(version))?.indices?.[0] : undefined;
    return version && bounds && slice(version, ...bounds);
  }
}
