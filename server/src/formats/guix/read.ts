import { noteUnparsed } from "../../languages/brackets";
import { unknown, type Value } from "../../languages/functional/values";
import { FileVariables } from "../../languages/functional/variables";
import { standardScheme } from "../../languages/scheme";
import { headOf, partsOf } from "../../languages/scheme/data";
import { definedName } from "../../languages/scheme/forms";
import { Closure } from "../../languages/scheme/lambda";
import { isDefinition, Modules } from "../../languages/scheme/modules";
import { syntaxOf } from "../../languages/scheme/syntax";
import type { SourceFile } from "../../languages/source";
import type { Recorder } from "../../model/recorder";
import { recordAbort } from "../../model/versions";
import { contains, type Span } from "../../values/span";
import type { Reading } from "../format";
import { Builds } from "./build";
import { isPackage } from "./inputs";
import { provideGuix } from "./library";
import type { GuixRecord } from "./package";
import { mentionsRocm, relevantForms } from "./relevance";

export function readGuix(file: SourceFile, reading: Reading): void {
  noteUnparsed(file, reading.budget);
  const { forms, damaged } = syntaxOf(file);
  const scheme = standardScheme(reading);
  const packages = new Set<GuixRecord>();
  const mentions = new Map<Value, Span[]>();

  const variables = new FileVariables(file, reading, "guix");
  scheme.orderedAsStrings = variables.orderedAsStrings;
  scheme.aborted = (condition, span) => span.file === file.path && recordAbort(variables.recorder, condition, { span });
  scheme.observe = (event, name, value, span) => {
    variables.observe(event, name, value, span);
    if (event !== "read" || !isPackage(value)) return;
    const spans = mentions.get(value) ?? [];
    mentions.set(value, spans);
    spans.push(span);
  };
  provideGuix(scheme, (record) => record.span.file === file.path && packages.add(record));
  const builds = new Builds(scheme, reading, {
    mention: (value, field) => mentions.get(value)?.find((span) => contains(field, span)),
    isNearRocm({ span }) {
      const source = reading.files.read(span.file);
      return !!source && mentionsRocm(source);
    },
  });
  const { scope } = new Modules(scheme, reading.files, file);

  const recorders = new Map<GuixRecord, Recorder>();
  const recordPackages = () => {
    for (const record of packages) {
      packages.delete(record);
      if (recorders.has(record)) continue;
      const recorder = reading.startUnit({ name: record.name ?? "the package", span: record.span, ecosystem: "guix" });
      recorders.set(record, recorder);
      for (const span of damaged) recorder.unread("the part that could not be parsed", { span });
      builds.record(record, recorder);
    }
  };

  const published = new Set<Value>();
  for (const form of relevantForms(file, forms)) {
    if (["define-module", "export"].includes(headOf(form) ?? "")) continue;
    const name = isDefinition(form) ? definedName(partsOf(form)[1]) : undefined;
    const value = name ? (scope.find(name.name)?.() ?? unknown()) : scheme.evaluate(form, scope);
    if (name?.span) scheme.observe("defined", name.name, value, name.span);
    if (value instanceof Closure) scheme.unlessCalled(value.site, () => value.callBlind());
    // A procedure of another module may make a package from this file's arguments.
    if (isPackage(value) && (partsOf(form)[2]?.kind === "list" || !name)) packages.add(value);
    if (headOf(form) !== "define") published.add(value);
    recordPackages();
  }
  scheme.finish();
  recordPackages();

  variables.recordRelease([...recorders.values()]);
  for (const [record, recorder] of recorders) {
    if (record.hasHeirs && !published.has(record)) recorder.unread("a package that inherits it", { span: record.span });
  }
}
