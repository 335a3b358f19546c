import { HOLE } from "../../values/strings";
import { literal, unknown, type Choice } from "../../values/text";
import { Scanner } from "./scanner";
import type { Parameter, Part, Statement, WordSyntax } from "./syntax";

const wordEnds = " \t\r\n;&|<>()";
const ordinary = /[^\s;&|<>()\\'"`$\uFFFC{},/:[\]]+/y;
// Longer runs, for where no operator of `${...}` can follow. Each part costs time at every later stage.
const ordinaryInWord = /[^\s;&|<>()\\'"`$\uFFFC{},:]+/y;
const ordinaryInQuotes = /[^\\"`$\uFFFC:]+/y;
const nameOfParameter = /[A-Za-z_]\w*|\d+|[@*#?$!-]/y;
const operator = /:?[-=+?]|##?|%%?|\/[/#%]?|\^\^?|,,?|[:@*]/y;
/** The syntax of a script stays in memory, which this bounds. */
const stepsPerPart = 2;
const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\", "'": "'", '"': '"' };

/** Reads words. `readBody` reads the commands of a substitution, up to its closing bracket. */
export class WordParser {
  /** Inside `name=(...)`, where a line end is a blank. */
  inArray = false;

  constructor(
    private readonly scanner: Scanner,
    private readonly readBody: (scanner: Scanner) => Statement[],
  ) {}

  /** The word that starts here; it has no parts where none does. */
  word(ends = wordEnds): WordSyntax {
    const { scanner } = this;
    const start = scanner.at;
    const parts = this.parts(ends);
    return { parts, raw: scanner.characters.slice(start, scanner.at), span: scanner.span(start) };
  }

  /** `<(...)` as the input of a command, if it starts here. */
  processOutput(): WordSyntax | undefined {
    const { scanner } = this;
    const start = scanner.at;
    if (!scanner.take("<(")) return undefined;
    const body = this.readBody(scanner);
    scanner.close(")");
    return { parts: [{ kind: "substitution", body, quoted: true, span: scanner.span(start) }], raw: "<()" };
  }

  /** What follows `((`, and its closing brackets. */
  arithmetic(): Part[] {
    const parts = this.bracketed();
    this.scanner.close("))");
    return parts;
  }

  private bracketed(): Part[] {
    const parts = this.parts("()\n");
    for (let depth = 0; this.scanner.sees(depth > 0 ? /[()]/y : /\(/y); parts.push(...this.parts("()\n"))) {
      depth += this.scanner.peek() === "(" ? 1 : -1;
      parts.push(this.text(1, false));
    }
    return parts;
  }

  private parts(ends: string, quoted = false): Part[] {
    const { scanner } = this;
    const parts: Part[] = [];
    const run = ends === wordEnds ? ordinaryInWord : ends === '"' ? ordinaryInQuotes : ordinary;
    while (!scanner.done) {
      scanner.scanning.budget.step(undefined, stepsPerPart);
      const next = scanner.peek();
      const plain = scanner.sees(run);
      if (plain) parts.push(this.text(plain.length, quoted));
      else if (next === ";" && ends === wordEnds && this.continuesTargets()) {
        parts.push({ kind: "cut", text: scanner.slice(scanner.at, ++scanner.at) });
      } else if (ends === wordEnds && this.opensInWord(parts)) parts.push(this.wordBrackets());
      else if (ends.includes(next)) break;
      else if (next === '"') for (const part of this.doubleQuoted()) parts.push(part);
      else if (next === "'" && !quoted) parts.push(...this.singleQuoted());
      else parts.push(...this.part(quoted));
    }
    return parts;
  }

  private part(quoted: boolean): Part[] {
    const { scanner } = this;
    const choice = scanner.choiceAt(scanner.at);
    if (choice) return [this.choice(choice, quoted)];
    if (scanner.take("\\\n")) return [];
    if (scanner.sees(quoted ? /\\["$`\\]/y : /\\[^\uFFFC]/y)) {
      scanner.at++;
      return [this.text(1, true)];
    }
    if (scanner.peek() === "`") return [this.backquoted(quoted)];
    if (scanner.peek() === "$") return scanner.scanning.budget.nested(() => this.dollar(quoted));
    return [this.text(1, quoted)];
  }

  private text(length: number, quoted: boolean): Part {
    return { kind: "text", text: this.scanner.slice(this.scanner.at, (this.scanner.at += length)), quoted };
  }

  private unknownSince(start: number): Part {
    return { kind: "text", text: unknown(this.scanner.span(start)), quoted: true };
  }

  private continuesTargets(): boolean {
    const { characters, at } = this.scanner;
    if (/[\s;]/.test(characters.charAt(at - 1))) return false;
    if (this.scanner.sees(/;gfx\d[\w:+-]*(?![\w:+=)|*?[-])/iy)) return true;
    const before = characters.slice(Math.max(0, at - 80), at);
    if (/gfx\d[\w:+-]*$/.test(before) && this.scanner.sees(/;(\uFFFC|[a-z]+\d{3})/y)) return true;
    // A variable that holds a program is named in capitals, and not for GPUs.
    const variable = this.scanner.sees(/;\$\{?\w+/y);
    return !!variable && /^[^A-Z]*$|GPU|ARCH|TARGET/.test(variable) && /-D ?\w*(TARGETS|ARCH[A-Z]*)=\S+$/.test(before);
  }

  /** A process substitution, or a pattern such as `!(a|b)`. */
  private opensInWord(before: Part[]): boolean {
    return !!this.scanner.sees(before.length > 0 ? /[<>]\(|\((?<=[?*+@!].)/y : /[<>]\(/y);
  }

  private wordBrackets(): Part {
    const { scanner } = this;
    const start = scanner.at;
    if (scanner.take("(")) this.bracketed();
    else if (scanner.take(/.\(/y)) this.readBody(scanner);
    scanner.close(")");
    return this.unknownSince(start);
  }

  /** Where the quote that opens here closes; undefined where it was left open. */
  private closingQuote(whole: RegExp): number | undefined {
    const { scanner } = this;
    const quoted = scanner.sees(whole);
    if (quoted === undefined) return undefined;
    const end = scanner.at + quoted.length;
    const isDoubtful = scanner.scanning.wary && quoted.includes("\n");
    return isDoubtful && !/^[\s;)]?$/.test(scanner.characters.charAt(end)) ? undefined : end - 1;
  }

  /** The rest of a line whose quote was left open. How it goes on is unknown. */
  private leftOpen(): Part[] {
    const { scanner } = this;
    scanner.scanning.broken = true;
    scanner.at++;
    return [this.text(scanner.lineEnd() - scanner.at, true), this.unknownSince(scanner.at)];
  }

  private singleQuoted(): Part[] {
    const end = this.closingQuote(/'[^']*'/y);
    if (end === undefined) return this.leftOpen();
    const text = this.scanner.slice(this.scanner.at + 1, end);
    this.scanner.at = end + 1;
    return [{ kind: "text", text, quoted: true }];
  }

  private doubleQuoted(): Part[] {
    if (this.closingQuote(/"[^"\\]*(?:\\[^][^"\\]*)*"/y) === undefined) return this.leftOpen();
    this.scanner.at++;
    const parts = this.parts('"', true);
    this.scanner.close('"');
    return parts.length > 0 ? parts : [this.text(0, true)];
  }

  /** `$'...'`, after its opening. */
  private escapedString(): Part[] {
    const { scanner } = this;
    const parts = [this.text(0, true)];
    while (!scanner.done && !scanner.take("'")) {
      const start = scanner.at;
      const escape = scanner.take(/\\[^]?/y);
      const character = escape && escapes[escape.slice(1)];
      if (!escape) parts.push(this.text(scanner.sees(/[^\\']+/y)?.length ?? 1, true));
      else if (character) parts.push({ kind: "text", text: literal(character, scanner.span(start)), quoted: true });
      else parts.push(this.unknownSince(start));
    }
    return parts;
  }

  private backquoted(quoted: boolean): Part {
    const { scanner } = this;
    const start = scanner.at;
    const end = this.closingQuote(/`[^`]*`/y);
    scanner.at = end === undefined ? scanner.lineEnd() : end + 1;
    if (end === undefined) return this.unknownSince(start);
    const body = this.readBody(new Scanner(scanner.slice(start + 1, end), scanner.scanning, scanner.forks));
    return { kind: "substitution", body, quoted, span: scanner.span(start) };
  }

  private dollar(quoted: boolean): Part[] {
    const { scanner } = this;
    const start = scanner.at;
    if (scanner.take("$((")) return [{ kind: "arithmetic", parts: this.arithmetic() }];
    if (scanner.take("$(")) {
      const body = scanner.take(/<[ \t]*(?=[^\s<()]+\))/y)
        ? [printing(this.word(), start, scanner.at)]
        : this.readBody(scanner);
      scanner.close(")");
      return [{ kind: "substitution", body, quoted, span: scanner.span(start) }];
    }
    if (scanner.take("${")) return [this.braced(quoted) ?? this.unknownSince(start)];
    if (!quoted && scanner.take("$'")) return this.escapedString();
    if (!quoted && scanner.take(/\$(?=")/y)) return [];
    if (scanner.take(`$${HOLE}`)) return [this.unknownSince(start)];
    const name = scanner.take(/\$([A-Za-z_]\w*|[\d@*#?$!-])/y)?.slice(1);
    if (name === undefined) return [this.text(1, quoted)];
    return [{ kind: "parameter", name, span: scanner.span(start + 1), quoted, operand: [] }];
  }

  private braced(quoted: boolean): Parameter | undefined {
    const { scanner } = this;
    const prefix = scanner.take(/[#!](?=[\w@*])/y);
    const start = scanner.at;
    const name = scanner.take(nameOfParameter) ?? "";
    const parameter: Parameter = { kind: "parameter", name, span: scanner.span(start), quoted, prefix, operand: [] };
    if (scanner.take("[")) {
      parameter.index = this.word("]\n");
      scanner.close("]");
    }
    const found = (parameter.operator = scanner.take(operator));
    const middle = found === ":" ? ":" : found?.startsWith("/") ? "/" : "";
    const end = found && !scanner.scanning.wary ? "}" : "}\n";
    // Outer quotes reach into a default, but not into a pattern.
    parameter.operand = this.parts(end + middle, quoted && /[-=+?]/.test(found ?? ""));
    if (middle && scanner.take(middle)) parameter.second = this.parts(end);
    const isClosed = scanner.peek() === "}";
    scanner.close("}");
    return isClosed && name && (found || parameter.operand.length === 0) ? parameter : undefined;
  }

  private choice(choice: Choice, quoted: boolean): Part {
    const { scanner } = this;
    const start = scanner.at++;
    const options = choice.options.map(({ guard, value }) => {
      // What looks broken here is read again, with its surroundings.
      const inner = new Scanner(value, { ...scanner.scanning, broken: false }, scanner.forks);
      const parser = new WordParser(inner, this.readBody);
      parser.inArray = this.inArray;
      const parts = quoted ? parser.parts("", true) : parser.wordsOfOption();
      if (!inner.done || inner.scanning.broken || inner.fork !== undefined) scanner.fork ??= start;
      return { guard, value: parts };
    });
    return scanner.fork === start ? this.unknownSince(start) : { kind: "choice", options };
  }

  private wordsOfOption(): Part[] {
    const parts = this.parts(wordEnds);
    while (this.scanner.take(this.inArray ? /\s+(#.*)?/y : /[ \t]+(?![ \t#])/y)) {
      parts.push({ kind: "break" }, ...this.parts(wordEnds));
    }
    return parts;
  }
}

/** What `$(<file)` is short for. */
function printing(file: WordSyntax, start: number, end: number): Statement {
  const cat: WordSyntax = { parts: [{ kind: "text", text: literal("cat"), quoted: false }], raw: "cat" };
  return { kind: "simple", assignments: [], words: [cat, file], start, end };
}
