import { basename, dirname, join } from "node:path";
import { isCompilerVariable } from "../../catalog/variables";
import { spanIn, type SourceFile } from "../../languages/source";
import type { Unit } from "../../model/model";
import { unknown } from "../../values/text";
import { mayConcernRocm } from "../../workspace/relevance";
import type { Reading } from "../format";
import { Draft } from "./draft";
import { Evaluation, pathText } from "./evaluation";
import { runUncalled } from "./functions";
import { execute } from "./interpreter";
import { NoteTaker, type Notes } from "./notes";
import { applyPresets, presetFiles } from "./presets";
import { runFile } from "./scripts";
import { scriptOf } from "./syntax/script";
import { Targets } from "./targets";

function runRoot(file: SourceFile, evaluation: Evaluation): void {
  const name = basename(file.path);
  const { directory, recorder } = evaluation;
  const isList = name === "CMakeLists.txt";
  const isRoot = isList && scriptOf(file).commands.some((command) => command.name === "project");
  if (!isRoot) recorder.unread("the project around this file", { span: recorder.unit.span });
  if (presetFiles.includes(name)) return applyPresets([file.path], evaluation);

  if (isList) evaluation.provide("CMAKE_CURRENT_SOURCE_DIR", pathText(directory));
  if (isRoot) {
    evaluation.provide("CMAKE_SOURCE_DIR", pathText(directory));
    const build = unknown();
    for (const each of ["CMAKE_BINARY_DIR", "CMAKE_CURRENT_BINARY_DIR"]) evaluation.provide(each, build);
    applyPresets(
      presetFiles.map((each) => join(directory, each)),
      evaluation,
    );
  }
  runFile(file, evaluation, true);
}

/** Functions that nothing calls form a unit of their own, so that what they find or link excuses nothing in the project. */
function runUncalledFunctions(evaluation: Evaluation): void {
  const { uncalled, files, flow, budget, recorder } = evaluation;
  const statements = uncalled
    .keys()
    .filter(({ span, bodyEnd }) => mayConcernRocm(files.read(span.file)?.text.slice(span.start, bodyEnd) ?? ""));
  const span = statements[0]?.span;
  if (!span) return;
  evaluation.recorder = new NoteTaker({ name: recorder.unit.name, span, ecosystem: "cmake" }, flow, budget);
  evaluation.recorder.unread("whatever calls this function", { span });
  Object.assign(evaluation, { targets: new Targets(flow), handedDown: [], builtHere: new Set() });
  for (const statement of statements) {
    const definition = uncalled.get(statement);
    if (definition) runUncalled(definition, evaluation);
  }
}

/** CMake reads the extensions once, as it enables the language. */
function changesHipExtensions({ settings, uses }: Unit): boolean {
  const enabled = uses.find(({ how, guard }) => how === "language" && guard === true)?.order ?? Infinity;
  return settings.some(({ name, order }) => name === "CMAKE_HIP_SOURCE_FILE_EXTENSIONS" && order < enabled);
}

function unitOf(notes: Notes[], header: Unit, reading: Reading, isComplete: boolean): Unit {
  const { name, span, ecosystem } = header;
  const { unit, recorder, sources, ownNames } = new Draft(reading.startUnit({ name, span, ecosystem }), notes);
  // These can be settled only when everything has run.
  if (isComplete) {
    sources.isUnsureEverywhere ||= changesHipExtensions(unit);
    sources.record(recorder, reading.files);
    unit.uses = unit.uses.filter((use) => use.how === "call" || !ownNames.has(use.name));
  }
  return unit;
}

/** Evaluates a project from its top CMakeLists.txt, or any other file with its surroundings unknown. */
export function readProject(file: SourceFile, reading: Reading): void {
  const { flow, budget } = reading;
  const span = spanIn(file, { start: 0, end: 0 });
  const recorder = new NoteTaker({ name: basename(dirname(file.path)), span, ecosystem: "cmake" }, flow, budget);
  const evaluation = new Evaluation(reading, recorder, file.path, execute);
  let completeUnits = 0;
  try {
    flow.unwinding(() => {
      runRoot(file, evaluation);
      completeUnits++;
      runUncalledFunctions(evaluation);
      completeUnits++;
    });
  } finally {
    const { focus } = evaluation;
    const rest = recorder.takeNotes();
    const uncalled = evaluation.recorder === recorder ? undefined : evaluation.recorder.takeNotes();
    const makeUnits = (start: Notes[], into: Reading) => {
      const project = unitOf([...start, rest], rest.facts, into, completeUnits > 0);
      project.isToolchain =
        file.path.endsWith(".cmake") && project.settings.some(({ name }) => isCompilerVariable(name));
      if (!uncalled) return;
      const functions = unitOf([uncalled], { ...uncalled.facts, name: project.name }, into, completeUnits > 1);
      functions.reads = project.reads = new Set([...project.reads, ...functions.reads]);
    };
    makeUnits(focus?.notes ?? [], reading);
    const shortcut = completeUnits > 1 && focus?.shortcut(evaluation);
    if (shortcut) {
      reading.focus?.offerShortcut((again) => {
        const start = shortcut(again.files);
        if (start) makeUnits(start, again);
        return start !== undefined;
      });
    }
  }
}
