import { itemsOf, wordsOf } from "../../languages/functional/lists";
import { optionsOf, textOf, valueBehind, type Value } from "../../languages/functional/values";
import { attributesOf, type Attribute } from "../../languages/nix/attributes";
import type { Nix } from "../../languages/nix/interpreter";
import { coerced, flattened } from "../../languages/nix/library";
import { Shell } from "../../languages/shell/shell";
import { recordArguments, recordListedArguments } from "../../model/commandLine";
import { recordFlags } from "../../model/flags";
import { recordPhase } from "../../model/gpuLists";
import { within, type Place, type Recorder } from "../../model/recorder";
import { recordSetting } from "../../model/settings";
import { isRocmTest, recordPackageVersion, recordSource } from "../../model/versions";
import { recordWrittenText } from "../../model/writtenText";
import { someTest } from "../../values/guard";
import { split } from "../../values/lists";
import { outline } from "../../values/strings";
import { either, empty, literal, mapPieces, type Text } from "../../values/text";
import type { Reading } from "../format";
import { Inputs, isInputList } from "./dependencies";
import type { Derivation } from "./derivation";

const flagLists = ["cmakeFlags", "makeFlags", "buildFlags", "configureFlags", "mesonFlags"];
const phases = ["Unpack", "Patch", "Configure", "Build", "Check", "Install", "Fixup"].flatMap((phase) => [
  `pre${phase}`,
  `${phase.toLowerCase()}Phase`,
  `post${phase}`,
]);
const scripts = [...phases, "buildCommand", "shellHook"];
const whitespace = " \t\n";

/** An overridden phase, which we cannot see, is whole lines and no part of the word that follows it. */
function withWholeLines(script: Text): Text {
  return mapPieces(script, (piece) => {
    const source = valueBehind(piece);
    const isPhase = source?.kind === "unknown" && scripts.includes(source.name?.replace(/.*\./, "") ?? "");
    return isPhase ? literal("\n") : [piece];
  });
}

/** Records what the build of one derivation does. */
export class Build {
  private readonly inputs: Inputs;
  private readonly environment = new Map<string, Text>();

  constructor(
    private readonly nix: Nix,
    private readonly derivation: Derivation,
    private readonly recorder: Recorder,
    private readonly reading: Reading,
  ) {
    this.inputs = new Inputs(nix, recorder);
  }

  record(): void {
    const { derivation, recorder } = this;
    const { base, span } = derivation;
    if (base) recorder.unread(base, { span });
    else if (!derivation.isComplete) recorder.unread("an attribute that could not be evaluated", { span });

    for (const [name, attribute] of derivation.entries) {
      const place = this.placeOf(attribute);
      if (name === "version") recordPackageVersion(recorder, recorder.unit.name, textOf(attribute.value()), place);
      else if (name === "src") this.source(attribute.value(), place);
      else if (name === "inputsFrom") recorder.unread("inputsFrom", place);
      else if (isInputList(name)) this.inputs.addList(attribute.value(), place);
      else if (flagLists.includes(name)) this.flags(attribute.value(), place);
      else if (/^[A-Z]/.test(name)) this.variable(name, attribute, place);
      else if (name === "env") {
        for (const [variable, entry] of attributesOf(attribute.value()).entries) {
          this.variable(variable, entry, within(this.placeOf(entry), attribute.present));
        }
      }
    }
    this.runScripts();
    this.recordCMake();
    this.recordBroken();
  }

  /** CMake among the inputs configures the build, unless that is turned off. */
  private recordCMake(): void {
    const { derivation, recorder } = this;
    const cmake = recorder.unit.dependencies.find(({ name }) => name === "cmake");
    const isOff = ["dontUseCmakeConfigure", "dontConfigure", "configurePhase"].some((name) =>
      derivation.entries.has(name),
    );
    if (cmake && !isOff) recorder.unit.programs.push({ name: "cmake", ...recorder.fact(cmake) });
  }

  private recordBroken(): void {
    const { derivation, recorder, nix } = this;
    const meta = derivation.get("meta");
    const broken = meta && attributesOf(meta).get("broken");
    const guard = broken ? nix.truth(broken) : false;
    if (someTest(guard, isRocmTest)) recorder.unit.conflicts.push(recorder.fact({ span: derivation.span, guard }));
  }

  private placeOf({ span = this.derivation.span, present }: Attribute): Place {
    return { span, guard: present };
  }

  private source(source: Value, place: Place): void {
    for (const { guard, value } of optionsOf(source)) {
      const fetched = attributesOf(value);
      const reference = fetched.get("tag") ?? fetched.get("rev") ?? fetched.get("url");
      if (reference) recordSource(this.recorder, textOf(reference), within(place, guard));
    }
  }

  /** No shell reads these: a list's items are the arguments, and a string is only cut at its spaces. */
  private flags(value: Value, place: Place): void {
    const items = flattened(this.nix, { kind: "list", items: itemsOf(value) });
    const words = value.kind === "text" ? split(value.text, whitespace) : wordsOf(items);
    recordListedArguments(this.recorder, words, place);
    for (const word of words) this.inputs.addMentioned(word.value, within(place, word.guard));
  }

  private variable(name: string, attribute: Attribute, place: Place): void {
    const value = coerced(this.nix, attribute.value());
    this.environment.set(name, value);
    this.inputs.addMentioned(value, place);
    const phase = name === "NIX_CFLAGS_COMPILE" ? "both" : /^NIX_(LDFLAGS|CFLAGS_LINK)$/.test(name) && "link";
    if (phase) return recordFlags(this.recorder, split(value, whitespace), { phase }, place);
    const { span } = attribute;
    const nameSpan = span && span.end - span.start === name.length ? span : undefined;
    recordSetting(this.recorder, { name, nameSpan, value, scope: "environment" }, place);
  }

  private runScripts(): void {
    const { derivation, recorder } = this;
    const shell = new Shell(recorder, this.reading, {
      inherited: (name) => {
        if (flagLists.includes(name)) return empty;
        const attribute = scripts.includes(name) ? undefined : derivation.get(name);
        return this.environment.get(name) ?? (attribute && coerced(this.nix, attribute));
      },
      commands: {
        substituteInPlace: ({ name, words, place }) => {
          const replacements = words.filter((_, at) => outline(words[at - 2]?.value ?? empty).startsWith("--replace"));
          for (const { guard, value } of replacements) recordWrittenText(recorder, name, value, within(place, guard));
        },
        appendToVar: ({ words, place }) => recordArguments(recorder, words.slice(1), place),
        prependToVar: ({ words, place }) => recordArguments(recorder, words.slice(1), place),
      },
    });
    for (const name of scripts) {
      const attribute = derivation.entries.get(name);
      if (!attribute) continue;
      const [script, { span }] = [
        either(attribute.present, coerced(this.nix, attribute.value()), empty),
        this.placeOf(attribute),
      ];
      this.inputs.addMentioned(script, { span });
      recordPhase(recorder, name, () => shell.run(withWholeLines(script), span));
      shell.environment.mayBuild();
    }
    for (const name of flagLists) {
      const words = [...split(shell.get(name), whitespace), ...shell.getArray(`${name}Array`)];
      recordListedArguments(recorder, words, { span: derivation.span });
    }
  }
}
