import { not, type Guard } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { asString, outline, slice, spanOf } from "../../../values/strings";
import { alternatives, concatAll, empty, isPlain, somePiece, unknown } from "../../../values/text";
import type { Piece, Plain, Text } from "../../../values/text";
import type { Reading } from "../../format";
import { isKeyword } from "../syntax/keywords";
import { constructAt, definitionAt, lineEnd, type Construct, type MacroCall, type Range } from "../syntax/macros";
import { bindArguments, isAutomatic, splitArguments, type Arguments } from "./arguments";
import { among, branch } from "./branches";
import { builtins } from "./builtins";
import { distributionBody, isSystemName } from "./distribution";
import { expressionText } from "./expressions";
import { outsideName, outsideValue } from "./outside";
import type { Macro, MacroTable } from "./table";

/** What the expander tells its reader, and asks of it. */
export interface Listener {
  defined(name: string, value: Text, nameSpan: Span): void;
  used(name: string, value: Text, nameSpan: Span): void;
  unread(what: string, span?: Span): void;
  /** `%error` is reached. What follows it is still expanded. */
  aborted?(): void;
  /** What stands for the output of `%(command)`. */
  output(command: Text, span?: Span): Text;
}

/** A call of a macro with parameters. `covered` holds what its local definitions hide. */
interface Frame extends Arguments {
  covered: Map<string, Macro>;
}

/** A construct's text, and where the scan goes on. */
type Expansion = [text: Text, end: number];

const part = (text: Text, { start, end }: Range) => slice(text, start, end);

/** Expands macros as rpm does, except that it runs neither shell commands nor Lua. */
export class Expander {
  /** Whether the text being expanded is about to be split into arguments. */
  keepsQuotes = false;
  private frame?: Frame;
  private readonly active: string[] = [];

  constructor(
    readonly table: MacroTable,
    readonly reading: Reading,
    private readonly listener: Listener,
  ) {}

  expand(text: Text): Text {
    if (!this.isPending(text)) return text;
    return this.reading.budget.nested(() => {
      const characters = outline(text);
      const parts: Text[] = [];
      let from = 0;
      for (let at; (at = characters.indexOf("%", from)) >= 0;) {
        this.reading.budget.step(undefined, 2 + (text.length >> 4));
        if (at > from) parts.push(this.revisit(slice(text, from, at)));
        const [expanded, end] = this.construct(constructAt(characters, at), text, characters);
        parts.push(expanded);
        from = end;
      }
      if (from < characters.length) parts.push(this.revisit(slice(text, from)));
      return concatAll(parts);
    });
  }

  /** Notes something unread that may also have defined macros. */
  missed(what: string, span?: Span): void {
    this.table.isComplete = false;
    this.listener.unread(what, span);
  }

  abort(): void {
    this.listener.aborted?.();
  }

  private isPending(text: Text): boolean {
    return somePiece(text, (piece) => (piece.kind === "literal" ? piece.text.includes("%") : !!this.lateName(piece)));
  }

  /** rpm leaves an undefined macro as it is written, so a `%global` may name one that is defined further down. */
  private lateName(piece: Piece): string | undefined {
    const name = outsideName(piece);
    const isLate = name && this.table.get(name).body && !isSystemName(name) && !this.active.includes(name);
    return isLate ? name : undefined;
  }

  /** Expands what is left inside the choices and symbols of a text that has no "%" of its own. */
  private revisit(text: Text): Text {
    if (text.every((piece) => piece.kind === "literal")) return text;
    return text.flatMap((piece): Text => {
      if (piece.kind === "literal" || !this.isPending([piece])) return [piece];
      if (piece.kind === "choice") return among(this.reading.flow, piece.options, (option) => this.expand(option));
      const name = this.lateName(piece) ?? "";
      return this.table.get(name).options === undefined ? this.use(name, [], [piece], piece.span) : unknown(piece.span);
    });
  }

  private construct(construct: Construct, text: Text, characters: string): Expansion {
    const { start, end } = construct;
    if (construct.kind === "call") return this.call(construct, text, characters);
    const [inner, span] = [slice(text, start + 2, end - 1), spanOf(part(text, construct))];
    switch (construct.kind) {
      case "percent":
        return [slice(text, start, start + 1), end];
      case "shell":
        return [this.listener.output(this.expand(inner), span), end];
      case "expression":
        return [expressionText(inner, this.reading, (term) => this.expand(term)), end];
      case "unclosed":
        this.listener.unread("an unfinished macro", span);
        return [unknown(span), end];
    }
  }

  private call(call: MacroCall, text: Text, characters: string): Expansion {
    const written = part(text, call);
    const nameText = part(text, call.name);
    const name = asString(nameText);
    if (name === undefined) {
      if (isPlain(nameText)) return [unknown(spanOf(written)), call.end];
      return [among(this.reading.flow, alternatives(written), (form) => this.expand(form)), call.end];
    }
    if (name === "dnl") return [empty, call.braced ? call.end : lineEnd(characters, call.end) + 1];
    if ((name === "define" || name === "global") && !call.tested) {
      if (!call.braced) return [empty, this.define(name, text, characters, call.end)];
      const inner = slice(text, call.name.end + 1, call.end - 1);
      this.define(name, inner, outline(inner), 0);
      return [empty, call.end];
    }
    if (name === "lua") {
      if (/rpm\.(define|undefine|load)|macros[.[]|require/.test(outline(written))) this.table.isComplete = false;
      return [unknown(spanOf(written)), call.end];
    }

    const takesWords = builtins.has(name) || this.table.get(name).options !== undefined;
    const isTest = call.tested || name.startsWith("-");
    const value = () => {
      const given = !takesWords ? undefined : isTest ? call.words : (call.afterColon ?? call.words);
      const use = (words: Plain[]) => this.use(name, words, written, spanOf(written));
      const result = given
        ? among(this.reading.flow, this.argumentsOf(part(text, given), given === call.words), use)
        : use([]);
      const nameSpan = spanOf(nameText);
      if (nameSpan && !builtins.has(name) && !isAutomatic(name)) this.listener.used(name, result, nameSpan);
      return result;
    };
    const end = takesWords && call.words && !call.braced ? call.words.end : call.end;
    if (!isTest) return [value(), end];

    const defined = this.isDefined(name);
    const { afterColon, negated } = call;
    const hasText = afterColon && afterColon.end > afterColon.start;
    const taken = hasText ? () => this.expand(part(text, afterColon)) : negated ? () => empty : value;
    return [branch(this.reading.flow, negated ? not(defined) : defined, taken, () => empty), end];
  }

  private isDefined(name: string): Guard {
    if (!isAutomatic(name)) return builtins.has(name) || this.table.isDefined(name);
    if (!this.frame) return false;
    return this.frame.automatic.has(name) || (!this.frame.isComplete && this.reading.flow.undecidable());
  }

  private argumentsOf(given: Text, isSplit: boolean) {
    const outer = this.keepsQuotes;
    this.keepsQuotes = isSplit;
    const forms = alternatives(this.expand(given));
    this.keepsQuotes = outer;
    return forms.map(({ guard, value }) => ({ guard, value: isSplit ? splitArguments(value) : [value] }));
  }

  private use(name: string, words: Plain[], written: Text, span?: Span): Text {
    if (isAutomatic(name))
      return this.frame?.automatic.get(name) ?? (this.frame?.isComplete === false ? unknown(span) : written);
    const { flow } = this.reading;
    const macro = this.table.get(name);
    const fromOutside = () => {
      const builtin = builtins.get(name);
      if (builtin) return builtin(words, this);
      // A single letter is no macro's name, as in printf's formats.
      if (isKeyword(name) || name.length === 1) return written;
      const body = distributionBody(name, span);
      if (body) return this.expand(body);
      return /^%[{?!]*\w+\}?$/.test(outline(written)) ? outsideValue(name, span) : unknown(span);
    };
    return branch(flow, macro.defined, () => this.run(name, macro, words), fromOutside);
  }

  private run(name: string, { body = empty, options }: Macro, words: Plain[]): Text {
    const outer = this.frame;
    if (options !== undefined) this.frame = { ...bindArguments(name, options, words), covered: new Map() };
    this.active.push(name);
    const result = this.expand(body);
    this.active.pop();
    if (this.frame !== outer) this.frame?.covered.forEach((macro, local) => this.table.restore(local, macro));
    this.frame = outer;
    return result;
  }

  /** Returns where the definition ends. */
  private define(keyword: "define" | "global", text: Text, characters: string, start: number): number {
    const definition = definitionAt(characters, start);
    if (!definition) return lineEnd(characters, start);
    const nameText = part(text, definition.name);
    const [name, nameSpan] = [asString(nameText), spanOf(nameText)];
    const whole = concatAll(definition.body.map((range) => part(text, range)));
    const raw = withoutPlaceholder(slice(whole, 0, outline(whole).trimEnd().length));
    if (name === undefined) this.table.isComplete = false;
    else {
      const body = keyword === "global" ? this.expand(raw) : raw;
      const covered = keyword === "define" ? this.frame?.covered : undefined;
      if (covered && !covered.has(name)) covered.set(name, this.table.get(name));
      this.table.define(name, body, definition.options);
      if (nameSpan) this.listener.defined(name, withoutMacros(body), nameSpan);
    }
    return definition.end + (characters[definition.end] === "\n" ? 1 : 0);
  }
}

/** The Open Build Service fills in @BUILD_FLAVOR@ before RPM sees the spec, and other tools do likewise. */
function withoutPlaceholder(body: Text): Text {
  const placeholder = /^@[A-Z_]+@/.exec(outline(body))?.[0];
  return placeholder ? concatAll([unknown(spanOf(body)), slice(body, placeholder.length)]) : body;
}

/** A body as far as it is known before its use. */
function withoutMacros(body: Text): Text {
  const characters = outline(body);
  if (!characters.includes("%")) return body;
  const parts: Text[] = [];
  let from = 0;
  for (let at; (at = characters.indexOf("%", from)) >= 0; from = constructAt(characters, at).end) {
    parts.push(slice(body, from, at), unknown());
  }
  return concatAll([...parts, slice(body, from)]);
}
