import { Budget } from "../../values/budget";
import type { Flow } from "../../values/flow";
import { LimitExceeded } from "../../values/limits";
import { upToLimit } from "../../values/stages";
import { unknown, type Text } from "../../values/text";
import { written, type SourceFile } from "../source";
import { Scanner } from "./scanner";
import { SimpleCommandParser } from "./simpleCommands";
import type { Command, Redirections, Script, Statement, WordSyntax } from "./syntax";
import { WordParser } from "./words";

const keyword = (words: string) => new RegExp(`(${words})(?![^\\s;&|<>()])`, "y");
const opener = keyword("if|while|until|for|case|function|\\{|\\[\\[");
const closer = keyword("then|elif|else|fi|do|done|esac|\\}");
const keywords = {
  then: keyword("then"),
  else: keyword("elif|else"),
  fi: keyword("fi"),
  do: keyword("do"),
  done: keyword("done"),
  in: keyword("in"),
  esac: keyword("esac"),
  test: keyword("\\]\\]"),
  prefix: /(!|time)(?=[ \t])/y,
};
const armEnd = /;;&?|;&/y;
const functionHeader = /[\w.:+@-]+[ \t]*\([ \t]*\)/y;

/** Reads any text: what is half typed costs its own statement, and no more. */
export function parseScript(text: Text, reading: { budget: Budget; flow: Flow }): Script {
  const attempt = (wary: boolean): Script => {
    const scanning = { budget: reading.budget, wary, broken: false };
    const statements: Statement[] = [];
    upToLimit(reading, () => readScript(new Scanner(text, scanning), statements));
    return { statements, broken: wary || scanning.broken };
  };
  const script = attempt(false);
  return script.broken && !reading.budget.stop ? attempt(true) : script;
}

/** Where the statement that starts at `offset` ends. */
export function statementEnd(file: SourceFile, offset: number): number {
  const scanning = { budget: new Budget(), wary: false, broken: false };
  try {
    return offset + new Parser(new Scanner(written(file, offset, file.text.length), scanning)).statement().end;
  } catch (error) {
    if (error instanceof LimitExceeded) return offset;
    throw error;
  }
}

function readScript(scanner: Scanner, statements: Statement[] = []): Statement[] {
  const parser = new Parser(scanner);
  parser.list(statements);
  // What closes nothing is passed over.
  while (scanner.take(closer) ?? scanner.take(/[^]/y)) parser.list(statements);
  return statements;
}

class Parser {
  private readonly words: WordParser;
  private readonly simple: SimpleCommandParser;

  constructor(private readonly scanner: Scanner) {
    this.words = new WordParser(scanner, (inner) => new Parser(inner).list());
    this.simple = new SimpleCommandParser(scanner, this.words, readScript);
  }

  /** Statements, up to anything that closes a block. */
  list(statements: Statement[] = []): Statement[] {
    const { scanner } = this;
    for (scanner.skipLines(); !scanner.done; scanner.skipLines()) {
      if (scanner.peek() === ")" || scanner.sees(closer) || scanner.sees(armEnd)) break;
      if (scanner.take(/[;|]|&(?!>)/y)) continue;
      const start = scanner.at;
      statements.push(this.statement());
      if (scanner.at === start) scanner.at++;
    }
    return statements;
  }

  statement(): Statement {
    const first = this.pipeline();
    const rest = [];
    for (let operator; (operator = this.operator(/&&|\|\|/y));) {
      rest.push({ operator: operator === "&&" ? ("&&" as const) : ("||" as const), statement: this.pipeline() });
    }
    return rest.length > 0 ? this.placed({ kind: "chain", first, rest }, first.start) : first;
  }

  private placed(command: Command & Redirections, start: number): Statement {
    return Object.assign(command, { start, end: this.scanner.at, span: this.scanner.span(start) });
  }

  private operator(pattern: RegExp): string | undefined {
    const { scanner } = this;
    const end = scanner.at;
    scanner.skipBlanks();
    const operator = scanner.take(pattern);
    if (operator) scanner.skipLines();
    else scanner.at = end;
    return operator;
  }

  private pipeline(): Statement {
    const start = this.scanner.at;
    const negated = this.operator(keywords.prefix) === "!";
    const first = this.command();
    const stages = [first];
    while (this.operator(/\|(?!\|)&?/y)) stages.push(this.command());
    return stages.length === 1 && !negated ? first : this.placed({ kind: "pipeline", stages, negated }, start);
  }

  private command(): Statement {
    const { scanner } = this;
    const start = scanner.at;
    scanner.scanning.budget.step(scanner.span(start, start + 1));
    return scanner.scanning.budget.nested(() => {
      const compound: (Command & Redirections) | undefined = this.compound();
      if (!compound) return this.placed(this.simple.command(), start);
      while (scanner.take(/[ \t]*(?=\d*[<>]|&>)/y) !== undefined && this.simple.redirection(compound));
      return this.placed(compound, start);
    });
  }

  private compound(): Command | undefined {
    const { scanner } = this;
    if (scanner.take("((")) return { kind: "arithmetic", parts: this.words.arithmetic() };
    if (scanner.take("(")) return { kind: "subshell", body: this.block(")") };
    const word = scanner.take(opener);
    if (word) scanner.skipBlanks();
    if (word === "{") return { kind: "group", body: this.block("}") };
    if (word === "if") return this.conditional();
    if (word === "while" || word === "until") return { kind: word, condition: this.list(), body: this.loopBody() };
    if (word === "for") return this.forLoop();
    if (word === "case") return this.cases();
    if (word === "[[") return this.test();
    const header = scanner.take(functionHeader) ?? (word && scanner.take(/[\w.:+@-]+/y));
    if (!header) return undefined;
    scanner.skipLines();
    return { kind: "function", name: header.replace(/[\s()]/g, ""), body: this.command() };
  }

  private block(end: RegExp | string): Statement[] {
    const body = this.list();
    this.scanner.close(end);
    return body;
  }

  private conditional(): Command {
    const { scanner } = this;
    const [condition, body] = [this.block(keywords.then), this.list()];
    const start = scanner.at;
    const otherwise =
      scanner.take(keywords.else) === "elif"
        ? [scanner.scanning.budget.nested(() => this.placed(this.conditional(), start))]
        : this.block(keywords.fi);
    return { kind: "if", condition, body, otherwise };
  }

  private loopBody(): Statement[] {
    this.operator(/;/y);
    this.scanner.skipLines();
    this.scanner.close(keywords.do);
    return this.block(keywords.done);
  }

  private forLoop(): Command {
    const { scanner } = this;
    if (scanner.take("((")) {
      const header = this.words.word(")\n");
      scanner.close("))");
      // A counted loop is read as one over unknown values.
      const variable = { ...header, raw: /\w+/.exec(header.raw)?.[0] ?? "" };
      const values: WordSyntax = { parts: [{ kind: "text", text: unknown(header.span), quoted: true }], raw: "" };
      return { kind: "for", variable, words: [values], body: this.loopBody() };
    }
    const variable = this.words.word();
    scanner.skipLines();
    const words: WordSyntax[] | undefined = scanner.take(keywords.in) ? [] : undefined;
    for (let word; words && (word = this.nextWord());) words.push(word);
    return { kind: "for", variable, words, body: this.loopBody() };
  }

  private nextWord(ends?: string): WordSyntax | undefined {
    this.scanner.skipBlanks();
    const word = this.words.word(ends);
    return word.raw === "" ? undefined : word;
  }

  private cases(): Command {
    const { scanner } = this;
    const subject = this.words.word();
    scanner.skipLines();
    scanner.close(keywords.in);
    const arms = [];
    for (scanner.skipLines(); !scanner.sees(keywords.esac); scanner.skipLines()) {
      scanner.take("(");
      const patterns = [];
      for (let word; (word = this.nextWord()); this.operator(/\|/y)) patterns.push(word);
      if (!scanner.take(")")) break;
      arms.push({ patterns, body: this.list(), fallsThrough: !!scanner.take(armEnd)?.endsWith("&") });
    }
    scanner.close(keywords.esac);
    return { kind: "case", subject, arms };
  }

  private test(): Command {
    const { scanner } = this;
    const words: WordSyntax[] = [];
    for (scanner.skipLines(); !scanner.sees(keywords.test) && !scanner.sees(closer); scanner.skipLines()) {
      const raw = words.at(-1)?.raw === "=~" ? undefined : scanner.take(/&&|\|\||[()<>]/y);
      const word = raw ? { parts: [], raw } : this.nextWord(words.at(-1)?.raw === "=~" ? " \t\n" : undefined);
      if (!word) break;
      words.push(word);
    }
    scanner.close(keywords.test);
    return { kind: "test", words };
  }
}
