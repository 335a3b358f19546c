import { basename } from "node:path";
import { withoutFinalNewlines } from "../../languages/shell/output";
import { Shell } from "../../languages/shell/shell";
import { spanIn, type SourceFile } from "../../languages/source";
import { recordPhase, recordPossibleGpus, recordVariable } from "../../model/gpuLists";
import type { Recorder } from "../../model/recorder";
import { namesRocmVersion, recordPackageVersion, recordRelease, recordSource } from "../../model/versions";
import type { Variables } from "../../values/flow";
import { always, not, or, under, type Guard, type Guarded } from "../../values/guard";
import type { Span } from "../../values/span";
import { upToLimit } from "../../values/stages";
import { asString, cut, HOLE, outline, slice, trim } from "../../values/strings";
import { alternatives, concat, isPlain, literal, mapPieces, somePiece } from "../../values/text";
import type { Piece, Plain, Text } from "../../values/text";
import { mayConcernRocm } from "../../workspace/relevance";
import type { Reading } from "../format";
import { Dependencies, dependencyTags } from "./dependencies";
import { Preprocessor, type LineListener } from "./preprocessor";
import { Scripts } from "./scripts";
import { buildScripts, proseSections, sections } from "./syntax/keywords";
import { recordCondition, recordRejection } from "./versionTests";

const tagLine = /^([A-Za-z]+)(\d*)\s*(?:\(([^)]*)\)\s*)?:\s*/;
const idleTagLine = /^(?:Provides|Obsoletes|Conflicts|Patch\d*|Source[1-9]\d*):.*\n$/;
const tagsWithMacros = ["name", "version", "release", "epoch", "summary", "license", "url"];
/** The main preamble. That of a subpackage is the section "package". */
const PREAMBLE = "preamble";
/** The macro in which Fedora keeps the series of ROCm, such as 6.4. */
const SERIES = "rocm_release";

/** The scripts that seldom compile anything. They are most of a spec's shell code. */
const sideScripts = ["prep", "generate_buildrequires", "install", "check"];

function concernsRocm(script: Text): boolean {
  return somePiece(script, (piece) =>
    piece.kind === "literal" ? mayConcernRocm(piece.text) : piece.meaning.is !== "unknown",
  );
}

function isRemark(text: Text): boolean {
  return isPlain(text) && /^[ \t]*(#.*)?\n?$/.test(outline(text));
}

/** One line with a tag that says nothing of the build. Its forms need not be multiplied out. */
function isIdleTag(text: Text): boolean {
  const mayHoldLines = (piece: Piece) =>
    piece.kind === "choice" && somePiece([piece], (inner) => inner.kind === "literal" && inner.text.includes("\n"));
  return idleTagLine.test(outline(text)) && !text.some(mayHoldLines);
}

function mergeSections(condition: Guard, yes: Guarded<string>[] = [], no: Guarded<string>[] = []): Guarded<string>[] {
  const guards = new Map<string, Guard>();
  for (const { guard, value } of [...under(condition, yes), ...under(not(condition), no)]) {
    guards.set(value, or(guards.get(value) ?? false, guard));
  }
  return Array.from(guards, ([value, guard]) => ({ guard: guards.size === 1 || guard, value }));
}

/** Reads the expanded lines of one spec: its tags as they come, and its scripts once they are whole. */
export class Spec implements LineListener {
  private readonly recorder: Recorder;
  private readonly preprocessor: Preprocessor;
  private readonly dependencies: Dependencies;
  private readonly scripts: Scripts;
  /** Holds "section": a header under a conditional leaves several possible. */
  private readonly state: Variables<Guarded<string>[]>;
  private readonly scriptHeaders = new Map<string, Span>();
  private readonly releaseMacros = new Map<string, Span>();
  private seriesMacro?: Span;
  private versionTag?: Span;

  constructor(
    file: SourceFile,
    private readonly reading: Reading,
  ) {
    const span = spanIn(file, { start: 0, end: 0 });
    this.recorder = reading.startUnit({ name: basename(file.path, ".spec"), span, ecosystem: "fedora" });
    this.preprocessor = new Preprocessor(file, reading, this);
    this.dependencies = new Dependencies(this.recorder, reading);
    this.scripts = new Scripts(reading.flow);
    this.state = reading.flow.variables(mergeSections);
    this.state.set("section", [always(PREAMBLE)]);
  }

  read(): void {
    upToLimit(this.reading, () => this.preprocessor.run());
    this.dependencies.record();
    this.recordReleases();
    this.recordSeries();
    for (const [name, header] of this.scriptHeaders) {
      const script = this.scripts.get(name);
      if (!sideScripts.includes(name) || concernsRocm(script))
        recordPhase(this.recorder, name, () => new Shell(this.recorder, this.reading).run(script, header));
    }
  }

  skipsText(): boolean {
    return (this.state.get("section") ?? []).every(({ value }) => proseSections.includes(value));
  }

  skipsRemarks(): boolean {
    return (this.state.get("section") ?? []).every(({ value }) => !buildScripts.includes(value));
  }

  tested(condition: Text, isFirstClause: boolean): void {
    recordCondition(this.recorder, condition, isFirstClause, this.reading.budget);
  }

  aborted(): void {
    const condition = this.preprocessor.enclosing.at(-1);
    if (condition) recordRejection(this.recorder, condition, this.reading.budget);
  }

  defined(name: string, value: Text, span: Span): void {
    recordVariable(this.recorder, name, value, { span });
    recordPossibleGpus(this.recorder, name, value, { span });
    if (namesRocmVersion(name)) this.releaseMacros.set(name, span);
    if (name === SERIES) this.seriesMacro = span;
  }

  used(name: string, value: Text, span: Span): void {
    recordVariable(this.recorder, name, value, { span });
  }

  unread(what: string, span = this.reading.budget.place ?? this.recorder.unit.span): void {
    this.recorder.unread(what, { span });
  }

  output(command: Text, span = this.recorder.unit.span): Text {
    const shell = new Shell(this.recorder, this.reading);
    const printed = withoutFinalNewlines(shell.capture(() => shell.run(command, span)));
    return mapPieces(printed, (piece) => [piece.kind === "symbol" ? { ...piece, span: piece.span ?? span } : piece]);
  }

  lines(text: Text, span: Span): void {
    if (text.length === 0) return;
    const header = /^[ \t]*%(\w+)(?=\s|$)(.*)/.exec(outline(text));
    const word = header?.[1] ?? "";
    if (word === "include") this.preprocessor.expander.missed("the included file", span);
    else if (sections.has(word.toLowerCase())) this.startSection(word.toLowerCase(), header?.[2] ?? "", span);
    else
      for (const { guard, value } of this.state.get("section") ?? [])
        this.reading.flow.when(guard, () => this.addTo(value, text, span));
  }

  private startSection(name: string, options: string, span: Span): void {
    this.state.set("section", [always(name)]);
    if (buildScripts.includes(name) && !this.scriptHeaders.has(name)) this.scriptHeaders.set(name, span);
    if (name === "build") this.exportBuildFlags();
    if (name === "generate_buildrequires") this.unread("%generate_buildrequires", span);
    if (name !== "package") return;
    const [, isWhole, suffix = ""] = /^\s*(-n\s+)?(\S+)/.exec(options) ?? [];
    this.dependencies.startSubpackage(options);
    if (isWhole) this.dependencies.addOwnPackage(suffix);
    else for (const { value } of this.formsOf("NAME")) this.dependencies.addOwnPackage(`${outline(value)}-${suffix}`);
  }

  /** Fedora does so before the script starts, unless the spec turns that off. */
  private exportBuildFlags(): void {
    const { table, expander } = this.preprocessor;
    const hasOwnFlags = ["optflags", "build_cflags", "build_cxxflags", "build_ldflags"].some(
      (name) => table.get(name).body,
    );
    if (!hasOwnFlags || table.get("_auto_set_build_flags").removed !== false) return;
    this.scripts.append("build", expander.expand(literal("%{set_build_flags}\n")));
  }

  private addTo(section: string, text: Text, span: Span): void {
    if (buildScripts.includes(section)) this.scripts.append(section, text);
    if ((section !== PREAMBLE && section !== "package") || isRemark(text) || isIdleTag(text)) return;
    for (const { guard, value } of alternatives(text)) {
      this.reading.flow.when(guard, () => {
        for (const line of cut(value, "\n")) this.preambleLine(trim(line), section === PREAMBLE, span);
      });
    }
  }

  private preambleLine(line: Plain, isMain: boolean, span: Span): void {
    const [head, written, number = "", qualifier] = tagLine.exec(outline(line)) ?? [];
    if (!head || !written) {
      if (outline(line).startsWith(HOLE)) this.unread("a macro of the distribution", span);
      return;
    }
    const [tag, value] = [written.toLowerCase(), slice(line, head.length)];
    const { table } = this.preprocessor;
    const kind = dependencyTags.get(tag);
    if (kind) this.dependencies.add(value, kind, span, isMain);
    if (tagsWithMacros.includes(tag))
      for (const name of isMain ? [tag, tag.toUpperCase()] : [tag]) table.define(name, value);
    if (tag === "name") this.dependencies.addOwnPackage(outline(value));
    if (tag === "name" && isMain) this.recorder.unit.name = asString(value) ?? this.recorder.unit.name;
    if (tag === "version" && isMain) this.versionTag = span;
    // Further sources are bundled projects, whose tags say nothing of this build.
    if (tag === "source" && Number(number) === 0) recordSource(this.recorder, value, { span });
    if (tag === "buildoption") this.addBuildOption(qualifier ?? "conf", value, span);
  }

  /** A declarative spec has no scripts, only arguments for the macros of its build system, which all read them alike. */
  private addBuildOption(stage: string, option: Plain, span: Span): void {
    if (stage !== "conf" && stage !== "build") return;
    const command = this.preprocessor.expander.expand(literal(stage === "conf" ? "%cmake " : "%make_build "));
    const name = `options of ${stage}`;
    if (!this.scriptHeaders.has(name)) this.scriptHeaders.set(name, span);
    this.scripts.append(name, concat(command, option, literal("\n")));
  }

  private formsOf(macro: string): Guarded<Plain>[] {
    return alternatives(this.preprocessor.expander.expand(literal(`%{${macro}}`)));
  }

  /** It has only two numbers, so it counts where nothing but a pin names the release. */
  private recordSeries(): void {
    const { recorder, seriesMacro: span } = this;
    if (!span || recorder.unit.releases.some(({ evidence }) => evidence !== "pin")) return;
    for (const { guard, value } of this.formsOf(SERIES)) recordRelease(recorder, value, "variable", { span, guard });
  }

  /** A lazy definition has its value only once the macros in it have theirs. */
  private recordReleases(): void {
    const { recorder, versionTag } = this;
    for (const [name, span] of this.releaseMacros) {
      for (const { guard, value } of this.formsOf(name)) recordRelease(recorder, value, "variable", { span, guard });
    }
    if (!versionTag) return;
    for (const { guard, value } of this.formsOf("NAME")) {
      const version = this.preprocessor.expander.expand(literal("%{VERSION}"));
      recordPackageVersion(recorder, asString(value) ?? "", version, { span: versionTag, guard });
    }
  }
}
