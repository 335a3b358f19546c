import type { Reading } from "../../formats/format";
import { recordPossibleGpus, recordVariable } from "../../model/gpuLists";
import type { Recorder } from "../../model/recorder";
import { isRocmVersion, namesRocmVersion, recordRelease } from "../../model/versions";
import { join } from "../../values/lists";
import type { Span } from "../../values/span";
import { meaningOf } from "../../values/strings";
import { either, empty, literal, somePiece, type Text } from "../../values/text";
import type { SourceFile } from "../source";
import type { Observer } from "./evaluation";
import { wordsOf } from "./lists";
import { stringOf, textOf, type Value } from "./values";

// Every binding is looked at, and no list of targets is made of this many pieces.
const mostPieces = 1000;

/** A string, or the strings of a list joined with ";". */
export function joinedStrings(value: Value): Text {
  if (value.kind === "choice") return either(value.condition, joinedStrings(value.yes), joinedStrings(value.no));
  if (value.kind !== "list") return value.kind === "text" ? value.text : empty;
  return join(wordsOf(value.items.filter((item) => item.value.kind === "text")), literal(";"));
}

/** What a file's variables say. They belong to no one package, so the file is a unit too, which builds nothing. */
export class FileVariables {
  readonly recorder: Recorder;
  /** For each value, where it has been recorded. */
  private readonly seen = new WeakMap<Value, Set<number>>();
  private readonly releases: { value: Text; span: Span }[] = [];

  constructor(
    private readonly file: SourceFile,
    reading: Reading,
    ecosystem: "guix" | "nix",
  ) {
    const span = { file: file.path, start: 0, end: 0 };
    this.recorder = reading.startUnit({ name: "the file", span, ecosystem });
  }

  readonly observe: Observer = (event, name, value, span) => {
    if (!["text", "list", "choice"].includes(value.kind) || span.file !== this.file.path) return;
    const places = this.seen.get(value) ?? new Set();
    if (places.has(span.start)) return;
    this.seen.set(value, places.add(span.start));
    const text = joinedStrings(value);
    if (text.length > mostPieces) return;
    if (event !== "listed") recordVariable(this.recorder, name, text, { span });
    // Several lines are a script, in which a run of targets is as likely to be a pattern.
    if (event === "read" || somePiece(text, (piece) => piece.kind === "literal" && piece.text.includes("\n"))) return;
    recordPossibleGpus(this.recorder, name, text, { span });
    if (namesRocmVersion(name)) this.releases.push({ value: text, span });
  };

  readonly orderedAsStrings = (a: Value, b: Value, span: Span): void => {
    const numbers = [a, b].map((each) => stringOf(each) ?? "").filter(isRocmVersion);
    const symbols = [a, b].filter((each) =>
      each.kind === "unknown" ? /rocm.?ver/i.test(each.name ?? "") : meaningOf(textOf(each))?.is === "version",
    );
    const version = numbers.at(-1);
    if (!version || numbers.length + symbols.length < 2 || span.file !== this.file.path) return;
    this.recorder.unit.comparisons.push({ ...this.recorder.fact({ span }), flaw: "as-strings", version });
  };

  /**
   * Gives packages the ROCm version that a variable of their file is named for. Among several packages,
   * one may be kept at another release, so there it counts only for those that say nothing themselves.
   */
  recordRelease(packages: Recorder[]): void {
    const [release, ...others] = this.releases;
    for (const recorder of packages) {
      if (!release || others.length > 0 || (packages.length > 1 && recorder.unit.releases.length > 0)) continue;
      recordRelease(recorder, release.value, "variable", { span: release.span });
    }
    // What stands outside the packages, such as the targets of an override, is for the same ROCm as they are.
    this.recorder.unit.releases.push(...packages.flatMap(({ unit }) => unit.releases).slice(0, 1));
  }
}
