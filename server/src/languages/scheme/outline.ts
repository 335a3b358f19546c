import type { Value } from "../functional/values";
import { perFile, type SourceFile } from "../source";
import { readStretch } from "./syntax";

/** The top-level definitions of an imported module. A distribution's modules are huge, so only what is asked for is parsed. */
class Outline {
  /** Where each definition starts. The `define-module` form has the empty name. */
  private readonly starts = new Map<string, number>();
  private readonly parsed = new Map<string, Value[]>();
  private listed?: Set<string>;

  constructor(private readonly file: SourceFile) {
    for (const { 0: head, 1: name = "", index } of file.text.matchAll(/^\(define\S*\s+\(*([^\s()]+)/gm))
      this.starts.set(head.startsWith("(define-module") ? "" : name, index);
  }

  exports(name: string): boolean {
    const start = this.starts.get(name);
    if (start === undefined) return false;
    const { text } = this.file;
    if (/^\S*-public\s/.test(text.slice(start))) return true;
    this.listed ??= new Set(
      [...text.matchAll(/(?:#:export\s*\(|^\(export\s)([^)]*)/gm)].flatMap(([, names = ""]) => names.split(/\s+/)),
    );
    return this.listed.has(name);
  }

  /** The `define-module` form, and what follows it before the first definition. */
  header(): Value[] {
    return this.definition("") ?? [];
  }

  /** The forms from this definition to the next; none where they are damaged. */
  definition(name: string): Value[] | undefined {
    const start = this.starts.get(name);
    if (start === undefined) return undefined;
    if (!this.parsed.has(name)) {
      const next = this.file.text.indexOf("\n(define", start);
      const { forms, damaged } = readStretch(this.file, start, next < 0 ? this.file.text.length : next);
      this.parsed.set(name, damaged.length > 0 ? [] : forms);
    }
    return this.parsed.get(name);
  }
}

export const outlineOf = perFile((file) => new Outline(file));
