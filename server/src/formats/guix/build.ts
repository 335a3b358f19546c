import { runProgram, runScript } from "../../languages/commands";
import { itemsOf, wordsOf } from "../../languages/functional/lists";
import { Scope } from "../../languages/functional/scope";
import { optionsOf, Procedure, stringOf, text, textOf, unknown, type Value } from "../../languages/functional/values";
import { joinedStrings } from "../../languages/functional/variables";
import { cdr, keywordArguments, partsOf } from "../../languages/scheme/data";
import type { Form, Scheme } from "../../languages/scheme/interpreter";
import { Closure } from "../../languages/scheme/lambda";
import { recordListedArguments } from "../../model/commandLine";
import { recordGpus } from "../../model/gpuLists";
import { HeldFacts } from "../../model/heldFacts";
import { recordPaths } from "../../model/paths";
import type { Recorder } from "../../model/recorder";
import { recordSetting } from "../../model/settings";
import { recordLinked } from "../../model/uses";
import { recordPackageVersion, recordSource } from "../../model/versions";
import { recordWrittenText } from "../../model/writtenText";
import type { Span } from "../../values/span";
import { exactSpanOf, outline, slice } from "../../values/strings";
import { concat, isPlain, literal, unknown as unknownText, type Text } from "../../values/text";
import type { Reading } from "../format";
import { recordInputs, type Surroundings } from "./dependencies";
import { inputsOf, isPackage, type Input } from "./inputs";
import { BuildInputs, lookUp } from "./lookups";
import { inputFields, GuixRecord, targetsProperty } from "./package";

const flagKeywords = new Set(["configure-flags", "make-flags", "build-flags", "scons-flags"]);
const buildInputs = new BuildInputs();

/** Follows the builds of packages, one at a time, and records what they do. */
export class Builds {
  private current?: { record: GuixRecord; recorder: Recorder; inputs: Input[] };
  /** What has been set since the last command. */
  private readonly environment = new HeldFacts();

  constructor(
    private readonly scheme: Scheme,
    reading: Reading,
    private readonly surroundings: Surroundings,
  ) {
    const command: Procedure["call"] = (args, site) => {
      this.environment.clear();
      if (this.current) runProgram(this.current.recorder, reading, wordsOf(args), site);
      return unknown(site);
    };
    const inAnyList = scheme.globals.find("assoc-ref")?.() ?? unknown();
    scheme.provide("%build-inputs", buildInputs);
    scheme.provideVariadic({ invoke: command, "system*": command });
    scheme.provideProcedures({
      setenv: ([name, value], site) => this.setenv(name, value, site),
      putenv: ([assignment], site) => {
        const whole = textOf(assignment);
        const at = outline(whole).indexOf("=");
        return at < 0 ? unknown(site) : this.setenv(text(slice(whole, 0, at)), text(slice(whole, at + 1)), site);
      },
      system: ([script], site) => {
        this.environment.clear();
        if (this.current) runScript(this.current.recorder, reading, textOf(script), site);
        return unknown(site);
      },
      "search-input-file": ([, path], site) => this.searchInputs(textOf(path), site),
      "assoc-ref": ([entries = unknown(), key = unknown()], site) =>
        scheme.each(entries, (form) =>
          form === buildInputs && this.current
            ? lookUp(this.current.inputs, key, site, this.current.recorder)
            : scheme.call(inAnyList, [form, key], site),
        ),
    });
    scheme.provideMacros({
      "substitute*": (form) => this.substitute(form),
      "this-package-input": (form) => this.ownInput(form, ["inputs", "propagated-inputs"]),
      "this-package-native-input": (form) => this.ownInput(form, ["native-inputs"]),
    });
  }

  record(record: GuixRecord, recorder: Recorder): void {
    const at = (field: string) => ({ span: record.field(field)?.span ?? record.span });
    recordPackageVersion(recorder, recorder.unit.name, textOf(record.get("version")), at("version"));
    this.recordOrigin(recorder, record.get("source"), at("source").span);
    const buildSystem = record.get("build-system");
    if (buildSystem.kind === "unknown" && /^(cmake|qt)-build-system$/.test(buildSystem.name ?? ""))
      recorder.unit.programs.push({ name: "cmake", ...recorder.fact(at("build-system")) });
    const targets = targetsProperty(record);
    if (targets)
      recordGpus(recorder, joinedStrings(targets), { role: "built", consumer: "amd-gpu-targets" }, at("properties"));
    const ancestor = record.unreadAncestor;
    if (ancestor) {
      const { name = "", span = record.span } = ancestor.kind === "unknown" ? ancestor : {};
      recorder.unread(`the inherited package ${name}`.trim(), { span });
    }
    this.current = { record, recorder, inputs: recordInputs(recorder, record, this.surroundings) };
    const args = record.field("arguments")?.evaluate(record);
    for (const { keyword, guard, value } of args ? keywordArguments(itemsOf(args)) : []) {
      const span = (value.kind === "list" && value.span) || at("arguments").span;
      this.scheme.given(guard, () => this.recordArgument(recorder, keyword, value, span));
    }
    this.current = undefined;
    this.environment.clear();
  }

  private recordOrigin(recorder: Recorder, source: Value, span: Span): void {
    for (const { guard, value: origin } of optionsOf(source)) {
      if (!(origin instanceof GuixRecord)) continue;
      const uri = origin.get("uri");
      recordSource(recorder, textOf(uri instanceof GuixRecord ? uri.get("commit") : uri), { span, guard });
    }
  }

  /** An argument is code that the build evaluates, where the module's variables are out of sight. */
  private recordArgument(recorder: Recorder, keyword: string, code: Value, span: Span): Value {
    const { scheme } = this;
    if (!flagKeywords.has(keyword) && keyword !== "phases" && keyword !== "builder") return code;
    const value = scheme.evaluate(code, new Scope(scheme.globals));
    if (keyword === "phases") {
      return scheme.map(itemsOf(value), (phase) => {
        // The standard phases run in between.
        this.environment.clear();
        return scheme.each(partsOf(phase).length > 0 ? cdr(itemsOf(phase)) : phase, (procedure) =>
          procedure instanceof Closure
            ? procedure.callBlind({ inputs: buildInputs, "native-inputs": buildInputs })
            : procedure,
        );
      });
    }
    if (keyword !== "builder") recordListedArguments(recorder, wordsOf(itemsOf(value)), { span });
    return value;
  }

  private setenv(variable: Value | undefined, value: Value | undefined, span: Span): Value {
    const name = stringOf(variable);
    if (name && this.current) {
      const nameSpan = exactSpanOf(textOf(variable));
      const { recorder } = this.current;
      this.environment.assign(recorder, name, { span }, () =>
        recordSetting(recorder, { name, nameSpan, value: textOf(value), scope: "environment" }, { span }),
      );
    }
    return unknown(span);
  }

  /** The build fails unless an input has the file. */
  private searchInputs(path: Text, span: Span): Value {
    const found = concat(unknownText(), literal("/"), path);
    if (this.current && isPlain(found)) {
      const name = outline(found).replace(/.*\//s, "");
      recordLinked(this.current.recorder, slice(found, outline(found).length - name.length), undefined, { span });
      recordPaths(this.current.recorder, found, "needed", { span });
    }
    return text(found);
  }

  /** Only the replacements end up in the build: a pattern names what is to go. */
  private substitute({ parts, scope, site }: Form): Value {
    for (const clause of parts.slice(1)) {
      if (clause.kind !== "list") continue;
      const inner = new Scope(scope);
      for (const variable of partsOf(partsOf(clause)[0]).slice(1)) this.scheme.bind(variable, unknown(), inner);
      const replacement = textOf(this.scheme.sequence(clause.items.slice(1), inner));
      if (this.current)
        recordWrittenText(this.current.recorder, "substitute*", replacement, { span: clause.span ?? site });
    }
    return unknown(site);
  }

  private ownInput({ parts, scope, site }: Form, fields: string[]): Value {
    const self = scope.find("this-package")?.();
    if (!isPackage(self)) return unknown(site);
    const inputs = fields.flatMap((field) => inputsOf(self.get(field)));
    const recorder = self === this.current?.record ? this.current.recorder : undefined;
    const fieldWith = (label: string) =>
      inputFields.find((field) => inputsOf(self.get(field)).some((input) => input.label === label));
    return lookUp(inputs, this.scheme.evaluate(parts[0], scope), site, recorder, fieldWith);
  }
}
