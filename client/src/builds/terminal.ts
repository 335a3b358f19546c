import { EventEmitter, type Pseudoterminal } from "vscode";

const CTRL_C = "\x03";

/** The terminal of one task. Closing it or pressing Ctrl+C cancels the work. */
export class TaskTerminal implements Pseudoterminal {
  private readonly written = new EventEmitter<string>();
  private readonly closed = new EventEmitter<number>();
  private readonly cancellation = new AbortController();
  readonly onDidWrite = this.written.event;
  readonly onDidClose = this.closed.event;
  readonly signal = this.cancellation.signal;

  /** `work` gives the task's exit code. */
  constructor(private readonly work: (terminal: TaskTerminal) => Promise<number>) {}

  open(): void {
    void this.work(this).then((code) => this.closed.fire(code));
  }

  close(): void {
    this.cancellation.abort();
  }

  handleInput(data: string): void {
    if (data === CTRL_C) this.close();
  }

  write(text: string): void {
    this.written.fire(text.replaceAll("\n", "\r\n"));
  }
}
