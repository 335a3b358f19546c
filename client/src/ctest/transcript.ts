import { stripVTControlCharacters } from "node:util";

export type Status = "passed" | "failed" | "timeout" | "crashed" | "skipped" | "disabled" | "notRun";

/** What CTest says of a test, before we judge whether it really ran. */
export interface Report {
  status: Status;
  /** CTest's own words on the cause; may be empty. */
  detail: string;
  seconds: number;
}

export interface TranscriptListener {
  started(number: number, name: string): void;
  printed(number: number, line: string): void;
  ended(number: number, report: Report): void;
}

const startLine = /^\s+Start\s+(\d+): (.*)$/s;
const outputLine = /^(\d+): (.*)$/s;
const resultLine = /^\s*\d+\/\d+ Test\s+#(\d+): (.*)$/s;
const resultEnd = /^(.*?)(\d+\.\d+) sec$/s;

/**
 * Reads the output of `ctest --verbose` as it arrives. CTest's result files come only at the end, cut the output
 * and call a missing program skipped. Each line of a test is prefixed with its number, so it cannot forge a result.
 */
export class Transcript {
  /** The tests that have started; `running` is false until CTest has described the command. */
  private readonly tests = new Map<number, { name: string; running: boolean }>();
  /** What CTest itself said since the last test started: why that test, or the whole run, could not go on. */
  remarks: string[] = [];
  /** A result that quotes several regular expressions goes on over several lines. */
  private result?: { number: number; text: string };

  constructor(private readonly listener: TranscriptListener) {}

  read(line: string): void {
    if (this.result) return this.readResult(this.result.number, `${this.result.text}\n${line}`);

    const [, printer, printed = ""] = outputLine.exec(line) ?? [];
    const test = this.tests.get(Number(printer));
    if (test?.running) return this.listener.printed(Number(printer), printed);
    if (test) {
      test.running = printed.startsWith("Test timeout ");
      return;
    }

    const plain = stripVTControlCharacters(line);
    const [, starter, name = ""] = startLine.exec(plain) ?? [];
    if (starter) {
      this.tests.set(Number(starter), { name, running: false });
      this.remarks = [];
      return this.listener.started(Number(starter), name);
    }

    const [, ender, rest = ""] = resultLine.exec(plain) ?? [];
    const ending = this.tests.get(Number(ender));
    if (ending) return this.readResult(Number(ender), rest.slice(ending.name.length).replace(/^ \.*/, ""));

    if (plain.trim() !== "") this.remarks.push(plain);
  }

  private readResult(number: number, text: string): void {
    const [, words = "", seconds] = resultEnd.exec(text) ?? [];
    this.result = seconds ? undefined : { number, text };
    if (!seconds) return;
    this.listener.ended(number, { ...this.interpret(words.trim()), seconds: Number(seconds) });
  }

  private interpret(words: string): Omit<Report, "seconds"> {
    if (words === "Passed") return { status: "passed", detail: "" };
    if (words.startsWith("***Skipped")) return { status: "skipped", detail: "" };
    if (words.startsWith("***Timeout")) return { status: "timeout", detail: "" };
    if (words.startsWith("***Not Run (Disabled)")) return { status: "disabled", detail: "" };
    if (words.startsWith("***Not Run")) return { status: "notRun", detail: this.remarks.join("\n") };
    if (words.startsWith("***Failed")) return { status: "failed", detail: words.slice("***Failed".length).trim() };
    if (words.includes("***Exception:"))
      return { status: "crashed", detail: words.replace("***Exception:", "").trim() };
    return { status: "failed", detail: words };
  }
}
