import { dirname, join } from "node:path";
import type { Lazy } from "../functional/evaluation";
import { Scope } from "../functional/scope";
import { unknown, type Value } from "../functional/values";
import type { Files, SourceFile } from "../source";
import { cdr, headOf, keywordArguments, nameOf, partsOf } from "./data";
import { definedName, definedValue } from "./forms";
import { Macro, type Scheme } from "./interpreter";
import { outlineOf } from "./outline";
import { syntaxOf } from "./syntax";

interface Import {
  /** Such as "gnu/packages/rocm". */
  path: string;
  /** What a name is called in that module, if it is imported. */
  original(name: string): string | undefined;
}

// The libraries of Guile and of Guix itself are built in as far as they matter.
const library = /^(guix|srfi|ice-9|rnrs)(\/|$)/;
const definers = /^define(\*|-public|\*-public|-inlinable)?$/;
const macroDefiners = /^define-(syntax|syntax-rule|macro)$/;

export function isDefinition(form: Value): boolean {
  return definers.test(headOf(form) ?? "") || macroDefiners.test(headOf(form) ?? "");
}

function pathOf(name: Value | undefined): string {
  const parts = partsOf(name).map((part) => nameOf(part) ?? "");
  return parts.every((part) => /^[^./][^/]*$/.test(part)) ? parts.join("/") : "";
}

function importOf(specification: Value): Import {
  const [first] = partsOf(specification);
  if (specification.kind !== "list" || first?.kind !== "list")
    return { path: pathOf(specification), original: (name) => name };
  const options = new Map(keywordArguments(specification.items).map(({ keyword, value }) => [keyword, value]));
  const [prefix, selection] = [nameOf(options.get("prefix")) ?? "", options.get("select")];
  const original = (prefixed: string) => {
    const name = prefixed.slice(prefix.length);
    if (!prefixed.startsWith(prefix) || options.has("renamer")) return undefined;
    if (partsOf(options.get("hide")).some((hidden) => nameOf(hidden) === name)) return undefined;
    if (!selection) return name;
    const selected = partsOf(selection).find((each) => nameOf(each.kind === "list" ? cdr(each.items) : each) === name);
    return nameOf(partsOf(selected)[0] ?? selected);
  };
  return { path: pathOf(first), original };
}

function importsOf(forms: Value[]): Import[] {
  const specifications = forms.flatMap((form) => {
    if (headOf(form) === "use-modules") return partsOf(form).slice(1);
    if (headOf(form) !== "define-module" || form.kind !== "list") return [];
    return keywordArguments(form.items).flatMap(({ keyword, value }) => (keyword === "use-module" ? value : []));
  });
  return specifications.map(importOf).filter(({ path }) => path !== "" && !library.test(path));
}

/** The modules of a workspace, each definition evaluated when it is first needed. */
export class Modules {
  /** The scope of the file that is being checked. */
  readonly scope: Scope;
  private readonly scopes = new Map<string, Scope>();
  private readonly sources = new Map<string, SourceFile | undefined>();
  /** The directory that module names are relative to. */
  private readonly base: string;

  constructor(
    private readonly scheme: Scheme,
    private readonly files: Files,
    root: SourceFile,
  ) {
    const { forms } = syntaxOf(root);
    const ownPath = pathOf(partsOf(forms.find((form) => headOf(form) === "define-module"))[1]);
    this.base = ownPath.split("/").reduce((directory) => dirname(directory), root.path);
    this.scope = new Scope(this.importer(importsOf(forms)));
    this.scopes.set(root.path, this.scope);
    for (const form of forms.filter(isDefinition)) {
      const name = definedName(partsOf(form)[1])?.name;
      // We do not expand macros, so one that we know by name keeps its meaning.
      const isKnownMacro = macroDefiners.test(headOf(form) ?? "") && scheme.globals.find(name ?? "");
      if (name && !isKnownMacro) this.scope.define(name, this.definition(form, this.scope));
    }
    const reference = new Macro(({ parts: [module, name], site }) => {
      const file = this.read(pathOf(module));
      const variable = nameOf(name) ?? "";
      const found = (file ? this.scopeOf(file) : scheme.globals).find(variable);
      return found?.() ?? { kind: "unknown", name: variable, origin: "outside", span: site };
    });
    for (const name of ["@", "@@"]) scheme.provide(name, reference);
  }

  private read(path: string): SourceFile | undefined {
    if (path === "" || library.test(path)) return undefined;
    if (!this.sources.has(path)) this.sources.set(path, this.files.read(join(this.base, `${path}.scm`)));
    return this.sources.get(path);
  }

  private importer(imports: Import[]): (name: string) => Lazy | undefined {
    const found = new Map<string, Lazy | undefined>();
    const search = (name: string) => {
      for (const { path, original } of imports) {
        const there = original(name);
        const file = there === undefined ? undefined : this.read(path);
        if (there && file && outlineOf(file).exports(there)) return this.scopeOf(file).find(there);
      }
      return undefined;
    };
    return (name) => {
      if (!found.has(name)) found.set(name, this.scheme.globals.find(name) ?? search(name));
      return found.get(name);
    };
  }

  private scopeOf(file: SourceFile): Scope {
    const known = this.scopes.get(file.path);
    if (known) return known;
    const outline = outlineOf(file);
    const imported = this.importer(importsOf(outline.header()));
    const scope: Scope = new Scope((name) => {
      const forms = outline.definition(name);
      return forms ? scope.define(name, this.definition(forms[0], scope)).find(name) : imported(name);
    });
    this.scopes.set(file.path, scope);
    return scope;
  }

  private definition(form: Value | undefined, scope: Scope): Lazy {
    const { scheme } = this;
    return scheme.lazy(() => {
      if (form?.kind !== "list" || !form.span || !definers.test(headOf(form) ?? "")) return unknown();
      return definedValue({
        scheme,
        operands: form.items.slice(1),
        parts: partsOf(form).slice(1),
        scope,
        site: form.span,
      });
    });
  }
}
