import { Location, Position, TestMessage, Uri, type TestItem, type TestRun } from "vscode";
import type { Test } from "../ctest/listing";
import type { Result, ResultListener } from "../ctest/results";
import { exitedWithFailure } from "../ctest/verdict";
import { asDescription } from "./tree";

const colours = { passed: 32, failed: 31, errored: 31, skipped: 33 };

const at = (file: string, line: number) => new Location(Uri.file(file), new Position(line - 1, 0));

/** The tests whose latest result is "skipped". */
const skipped = new WeakSet<TestItem>();

/** Passes one folder's output and results on to the Testing view. */
export class Reporter implements ResultListener {
  /** Lines are sent in batches: a message for each would stall the window under a talkative test. */
  private pending: { item?: TestItem; text: string }[] = [];

  constructor(
    private readonly run: TestRun,
    private readonly items: Map<Test, TestItem>,
  ) {}

  enqueued(test: Test): void {
    const item = this.items.get(test);
    if (!item) return;
    // VS Code does not pass a change to undefined on to the view.
    item.description = "";
    this.run.enqueued(item);
  }

  started(test: Test): void {
    const item = this.items.get(test);
    if (item) this.run.started(item);
  }

  printed(line: string, test?: Test): void {
    const item = test && this.items.get(test);
    const last = this.pending.at(-1);
    if (!last) setTimeout(() => this.flush(), 100);
    if (last && last.item === item) last.text += `${line}\r\n`;
    else this.pending.push({ item, text: `${line}\r\n` });
  }

  ended(result: Result): void {
    const { test, verdict, milliseconds } = result;
    const item = this.items.get(test);
    if (!item) return;
    // Where a whole job failed, its reason is given once, for the run.
    if (milliseconds !== undefined) {
      const reason = verdict.state === "passed" ? "" : `: ${verdict.reason.replaceAll("\n", "\r\n")}`;
      this.printed(`\x1b[${colours[verdict.state]}m${verdict.state}\x1b[0m ${test.name}${reason}`, test);
    }
    this.flush();

    // The reason stands beside the name, since a skipped result cannot carry a message.
    const plain = verdict.state === "passed" || verdict.reason === exitedWithFailure;
    item.description = plain ? "" : asDescription(verdict.reason);
    if (verdict.state === "skipped") skipped.add(item);
    else skipped.delete(item);
    if (verdict.state === "passed") this.run.passed(item, milliseconds);
    else if (verdict.state === "skipped") this.run.skipped(item);
    else this.run[verdict.state](item, messages(result, verdict.reason), milliseconds);
  }

  finish(): void {
    this.flush();
    // VS Code ticks a suite in which some tests passed and the rest were skipped, and the suite may be folded.
    for (const suite of new Set([...this.items.values()].map(({ parent }) => parent))) {
      if (!suite?.parent) continue;
      const count = [...suite.children].filter(([, test]) => skipped.has(test)).length;
      suite.description = count > 0 ? `${count} did not run` : "";
    }
  }

  private flush(): void {
    for (const { item, text } of this.pending.splice(0)) this.run.appendOutput(text, undefined, item);
  }
}

function messages({ test, failures, lastLines }: Result, reason: string): TestMessage[] {
  const located = failures.map(({ file, line, message }) =>
    Object.assign(new TestMessage(message), { location: at(file, line) }),
  );
  if (located.length > 0 && reason === exitedWithFailure) return located;
  const overall = new TestMessage([reason, ...(lastLines.length > 0 ? ["", ...lastLines] : [])].join("\n"));
  overall.location = test.location && at(test.location.file, test.location.line);
  return [...located, overall];
}
