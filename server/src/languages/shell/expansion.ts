import type { Word } from "../../model/commandLine";
import { always, type Guard, type Guarded } from "../../values/guard";
import { split, type List } from "../../values/lists";
import { asString, mapCharacters, outline } from "../../values/strings";
import { choice, concat, concatAll, either, empty, isPlain, literal, mapPieces } from "../../values/text";
import { somePiece, unknown, type Piece, type Text } from "../../values/text";
import { calculate } from "./arithmetic";
import { expandBraces } from "./braces";
import { expandParameter } from "./parameters";
import { compilePattern, escapePattern, type Pattern } from "./patterns";
import type { Shell } from "./shell";
import type { Part, WordSyntax } from "./syntax";

// While a word is expanded, these mark where a field ends, and a field that stays even if it is empty.
const BREAK = "\0";
const KEPT = "\u0001";
const [fieldBreak, kept] = [literal(BREAK), literal(KEPT)];

/** What the parts of a word become: arguments, one string, or a glob pattern. */
export type Mode = "fields" | "string" | "pattern";

/** Turns the words of a script into values. */
export class Expander {
  /** The pieces at which the shell would have ended the command. */
  private readonly cuts = new WeakSet<Piece>();

  constructor(private readonly shell: Shell) {}

  /** With `globs`, a word that names files by a pattern is unknown. */
  words(words: readonly WordSyntax[], globs = false): Word[] {
    const expanded: Word[] = [];
    for (const { parts, span } of words) {
      for (const each of expandBraces(parts, this.shell.reading.budget)) {
        if (globs && each.some(isGlob)) expanded.push({ guard: true, value: unknown(span) });
        else
          for (const { guard, value } of fieldsOf(this.parts(each, "fields")))
            expanded.push(this.finished(value, guard));
      }
    }
    return expanded;
  }

  /** A word that is not split, such as the value of an assignment. */
  whole(parts: Part[]): Word {
    return this.finished(this.parts(parts, "string"));
  }

  /** A value cut at the characters of IFS. */
  split(text: Text): List {
    return fieldsOf(this.value(text, false, "fields"));
  }

  /** Undefined where it is unknown. */
  pattern(parts: Part[]): Pattern | undefined {
    const source = asString(this.parts(parts, "pattern"));
    return source === undefined ? undefined : compilePattern(source);
  }

  number(parts: Part[]): number | undefined {
    return calculate(outline(this.parts(parts, "string")), this.shell.scopes);
  }

  parts(parts: Part[], mode: Mode): Text {
    return concatAll(parts.map((part) => this.part(part, mode)));
  }

  /** The operand of `${name:-word}`, whose own blanks part fields. */
  operand(parts: Part[], mode: Mode): Text {
    return concatAll(
      parts.map((part) => (part.kind === "text" ? this.value(part.text, part.quoted, mode) : this.part(part, mode))),
    );
  }

  /** The result of an expansion, as its quotes and the mode make it. */
  value(text: Text, quoted: boolean, mode: Mode): Text {
    if (mode === "pattern") return quoted ? mapCharacters(text, escapePattern) : text;
    if (mode === "string") return text;
    if (quoted) return concat(kept, text);
    const separators = this.separators();
    if (separators === undefined) return unknown();
    return [...separators].reduce((rest, separator) => this.splitAt(rest, separator), text);
  }

  /** The items of `${name[@]}`, each a field of its own. */
  fields(items: readonly Word[], quoted: boolean): Text {
    return concatAll(
      items.map(({ guard, value }, index) =>
        either(guard, concat(index > 0 ? fieldBreak : empty, this.value(value, quoted, "fields")), empty),
      ),
    );
  }

  /** The characters of IFS; undefined where they are unknown. */
  separators(): string | undefined {
    const variable = this.shell.scopes.own("IFS");
    return variable?.kind === "scalar" && variable.isSet !== false ? asString(variable.text) : " \t\n";
  }

  private splitAt(text: Text, separator: string): Text {
    return mapPieces(text, (piece) => {
      if (piece.kind === "literal") {
        return piece.text.includes(separator) ? literal(piece.text.replaceAll(separator, BREAK), piece.span) : [piece];
      }
      const isList = piece.meaning.is === "targets" && piece.meaning.separator === separator;
      return isList ? [{ ...piece, meaning: { is: "targets" } }] : [piece];
    });
  }

  private part(part: Part, mode: Mode): Text {
    switch (part.kind) {
      case "text":
        return part.quoted ? this.value(part.text, true, mode) : this.unquoted(part.text);
      case "cut":
        return this.cut(part.text);
      case "break":
        return mode === "fields" ? fieldBreak : literal(" ");
      case "choice": {
        const { flow } = this.shell.reading;
        const options: Guarded<Text>[] = [];
        for (const { guard, value } of part.options) {
          const taken = flow.branch(
            guard,
            () => this.parts(value, mode),
            () => empty,
          )[0];
          if (taken) options.push({ guard, value: taken.value });
        }
        return choice(options);
      }
      case "parameter":
        return this.shell.reading.budget.nested(() => expandParameter(this.shell, part, mode));
      case "substitution":
        return this.value(this.shell.substitute(part.body, part.span), part.quoted, mode);
      case "arithmetic": {
        const number = this.number(part.parts);
        return number === undefined ? unknown() : literal(String(number));
      }
    }
  }

  /** Targets that were put into the script's own text bring their semicolons with them. */
  private unquoted(text: Text): Text {
    const piece = text[0];
    const isList = piece?.kind === "symbol" && piece.meaning.is === "targets" && piece.meaning.separator === ";";
    return isList ? this.cut(text) : text;
  }

  private cut(text: Text): Text {
    const pieces = text.map((piece) => ({ ...piece }));
    for (const piece of pieces) this.cuts.add(piece);
    return pieces;
  }

  private finished(text: Text, guard: Guard = true): Word {
    const isMarked = (piece: Piece) => piece === kept[0] || this.cuts.has(piece);
    if (!somePiece(text, isMarked)) return { guard, value: text, splitBy: undefined };
    const isCut = somePiece(text, (piece) => this.cuts.has(piece));
    // Copies, so that a variable does not pass the mark on.
    const unmarked = (piece: Piece): Text =>
      piece === kept[0] ? empty : this.cuts.has(piece) ? [{ ...piece }] : [piece];
    const value: Piece[] = [];
    for (const piece of text) {
      if (piece === kept[0]) continue;
      // A choice without marks stays the same piece, so that the branches which append to a value share its start.
      if (!somePiece([piece], isMarked)) value.push(piece);
      else for (const each of mapPieces([piece], unmarked)) value.push(each);
    }
    return { guard, value, splitBy: isCut ? "shell" : undefined };
  }
}

function fieldsOf(text: Text): List {
  const isOneField = text.length > 0 && isPlain(text) && !outline(text).includes(BREAK);
  return isOneField ? [always(text)] : split(text, BREAK);
}

function isGlob(part: Part): boolean {
  return part.kind === "text" && !part.quoted && /[*?[]/.test(outline(part.text));
}
