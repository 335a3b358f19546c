import { stripVTControlCharacters } from "node:util";
import { separateCallLog } from "./callLog";
import { findMissingDevice } from "./missingDevice";

/** Output is shown whole, but only this many lines from each end of it are kept to be judged. */
const keptLines = 10_000;
const keptCharacters = 4_000_000;

/** What one running test has printed, with the runtime's log set apart. */
export class TestOutput {
  /** Without colours, with the HIP calls that were refused among them. */
  readonly lines: string[] = [];
  /** As CTest would have seen it without the log; absent once it is too long to keep, or released. */
  text: string | undefined = "";
  omittedSign?: string;
  logged = false;

  constructor(
    private readonly holdsOurLog: boolean,
    /** Our log is on only where there is no GPU, so a refusal in it settles this too. */
    public gpuAbsent: boolean,
  ) {}

  /** Returns the part of `line` that the test itself printed. */
  add(line: string): string | undefined {
    const { own, refusal } = this.holdsOurLog ? separateCallLog(line) : { own: line, refusal: undefined };
    if (own !== undefined) this.lines.push(stripVTControlCharacters(own));
    if (refusal && this.lines.at(-1) !== refusal) this.lines.push(refusal);
    this.logged ||= own !== line;
    this.gpuAbsent ||= refusal !== undefined;

    if (this.text !== undefined && this.text.length < keptCharacters)
      this.text += own === line ? `${line}\n` : (own ?? "");
    else this.text = undefined;
    if (this.lines.length > 3 * keptLines) {
      const omitted = this.lines.splice(keptLines, keptLines);
      this.omittedSign ??= findMissingDevice(omitted, this.gpuAbsent);
    }
    return own;
  }

  /** Another task of the job may still add to it. */
  release(): void {
    this.lines.length = 0;
    this.text = undefined;
  }
}
