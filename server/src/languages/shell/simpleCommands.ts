import { concat, empty, type Text } from "../../values/text";
import { Scanner } from "./scanner";
import { declaringCommands } from "./syntax";
import type { AssignmentSyntax, Command, Redirections, SimpleCommand, Statement } from "./syntax";
import type { WordParser } from "./words";

const assignmentStart = /[A-Za-z_]\w*(?=(\[[^\]\n]*\])?\+?=)/y;
const mostForks = 6;

/** Whether every form of a text ends its last line. An empty one does where `before` says so. */
function endsLine(text: Text, before: boolean): boolean {
  return text.reduce((ended, piece) => {
    if (piece.kind === "choice") return piece.options.every(({ value }) => endsLine(value, ended));
    if (piece.kind === "symbol") return false;
    const { length } = piece.text.trimEnd();
    const tail = piece.text.slice(Math.max(0, length - 1));
    return /(^|[^\\])\n/.test(tail) || (length === 0 && ended);
  }, before);
}

/** Reads a command that is made of assignments, words and redirections. */
export class SimpleCommandParser {
  constructor(
    private readonly scanner: Scanner,
    private readonly words: WordParser,
    private readonly readScript: (scanner: Scanner) => Statement[],
  ) {}

  command(): Command & Redirections {
    const { scanner } = this;
    const [start, outerFork] = [scanner.at, scanner.fork];
    const command: SimpleCommand & Redirections = { kind: "simple", assignments: [], words: [] };
    let [fork, end] = [undefined as number | undefined, start];
    for (; ; scanner.skipBlanks()) {
      // In place of the name, a choice may hold assignments or keywords.
      scanner.fork = command.words.length === 0 && scanner.choiceAt(scanner.at) ? scanner.at : undefined;
      if (!this.endsAtFork(start) && !this.redirection(command) && !this.item(command)) break;
      fork ??= scanner.fork;
      end = scanner.at;
      if (scanner.fork !== undefined && this.endsAtFork(start)) {
        end = scanner.fork + 1;
        break;
      }
    }
    [scanner.at, scanner.fork] = [end, outerFork];
    return fork === undefined ? command : (this.forked(start, fork) ?? command);
  }

  redirection(into: Redirections): boolean {
    const operator = this.scanner.take(/(\d*(<<<|<<-?|<[&>]?|>[>&|]?)|&>>?)(?!\()/y);
    if (!operator) return false;
    this.scanner.skipBlanks();
    const printed = operator === "<" ? this.words.processOutput() : undefined;
    const word = printed ?? this.words.word();
    if (/^\d*<<-?$/.test(operator)) {
      const document = { delimiter: word.raw.replace(/['"\\]/g, ""), text: empty };
      this.scanner.documents.push((into.document = document));
    }
    if (operator.startsWith("<")) into.input = operator === "<<<" || printed ? word : "unknown";
    else if (/^[1&]?>/.test(operator)) into.divertsOutput = true;
    return true;
  }

  private endsAtFork(start: number): boolean {
    const { fork } = this.scanner;
    return fork !== undefined && endsLine(this.scanner.slice(fork, fork + 1), fork === start);
  }

  /** The command once for each option of the choice at `fork`, which holds more than words. */
  private forked(start: number, fork: number): Command | undefined {
    const { scanner } = this;
    const [before, after] = [scanner.slice(start, fork), scanner.slice(fork + 1)];
    const forks = scanner.forks + (after.length > 0 ? 1 : 0);
    if (forks > mostForks) return undefined;
    const options = (scanner.choiceAt(fork)?.options ?? []).map(({ guard, value }) => ({
      guard,
      value: this.readScript(new Scanner(concat(before, value, after), scanner.scanning, forks)),
    }));
    return { kind: "choice", options };
  }

  private item({ assignments, words }: SimpleCommand): boolean {
    const mayAssign = !words[0] || declaringCommands.has(words[0].raw);
    if (mayAssign && this.scanner.sees(assignmentStart)) return assignments.push(this.assignment()) > 0;
    const word = this.words.word();
    return word.raw !== "" && words.push(word) > 0;
  }

  private assignment(): AssignmentSyntax {
    const { scanner } = this;
    const start = scanner.at;
    const name = scanner.take(assignmentStart) ?? "";
    const nameSpan = scanner.span(start);
    const index = this.subscript();
    const append = scanner.take(/\+?=/y) === "+=";
    const value = scanner.take("(") ? this.array() : this.words.word();
    return { name, nameSpan, index, append, value, span: scanner.span(start) };
  }

  private subscript() {
    if (!this.scanner.take(/\[(?=[^\]\n]*\]\+?=)/y)) return undefined;
    const index = this.words.word("]\n");
    this.scanner.close("]");
    return index;
  }

  private array(): AssignmentSyntax["value"] {
    const { scanner, words } = this;
    const items = [];
    words.inArray = true;
    // An array that was left open ends before the next array or function.
    for (scanner.skipLines(); !scanner.sees(/[\w-]+(\+?=| ?)\(/y); scanner.skipLines()) {
      const key = this.subscript();
      if (key) scanner.take(/\+?=/y);
      const word = words.word();
      if (!key && word.raw === "") break;
      items.push({ key, word });
    }
    words.inArray = false;
    scanner.close(")");
    return items;
  }
}
