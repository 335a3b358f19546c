import { basename, dirname, join } from "node:path";
import { spanIn, type SourceFile } from "../../languages/source";
import type { Unit } from "../../model/model";
import { unknown } from "../../values/text";
import { mayConcernRocm } from "../../workspace/relevance";
import type { Reading } from "../format";
import { Evaluation, pathText } from "./evaluation";
import { runUncalled } from "./functions";
import { execute } from "./interpreter";
import { applyPresets, presetFiles } from "./presets";
import { runFile } from "./scripts";
import { recordSources } from "./sources";
import { scriptOf } from "./syntax/script";
import { Targets } from "./targets";

/** What can be settled only when everything has run. */
function finish(evaluation: Evaluation): void {
  const { targets, recorder } = evaluation;
  recordSources(evaluation);
  recorder.unit.uses = recorder.unit.uses.filter(({ how, name }) => how === "call" || !targets.isOwn(name));
}

/** Functions that nothing calls form a unit of their own, so that what they find or link excuses nothing in the project. */
function checkUncalled(project: Unit, reading: Reading, evaluation: Evaluation): void {
  const definitions = new Set([...evaluation.definitions.values()].flat().map(({ value }) => value));
  const uncalled = [...definitions].filter(({ calls, statement: { span, bodyEnd } }) => {
    return calls === 0 && mayConcernRocm(reading.files.read(span.file)?.text.slice(span.start, bodyEnd) ?? "");
  });
  const span = uncalled[0]?.statement.span;
  if (!span) return;
  evaluation.recorder = reading.startUnit({ name: project.name, span, ecosystem: "cmake" });
  evaluation.recorder.unit.reads = project.reads;
  evaluation.recorder.unread("whatever calls this function", { span });
  evaluation.targets = new Targets();
  evaluation.targetLists.useAll();
  for (const definition of uncalled) if (definition.calls === 0) runUncalled(definition, evaluation);
  finish(evaluation);
}

/** Evaluates a project from its top CMakeLists.txt, or any other file with its surroundings unknown. */
export function readProject(file: SourceFile, reading: Reading): void {
  const name = basename(file.path);
  const directory = dirname(file.path);
  const span = spanIn(file, { start: 0, end: 0 });
  const recorder = reading.startUnit({ name: basename(directory), span, ecosystem: "cmake" });
  const evaluation = new Evaluation(reading, recorder, file.path, execute);
  const isPresets = presetFiles.includes(name);
  const isList = name === "CMakeLists.txt";
  const isRoot = isList && scriptOf(file).commands.some((command) => command.name === "project");
  if (!isRoot) recorder.unread("the project around this file", { span });
  if (isPresets) return applyPresets([file.path], evaluation);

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
  runFile(file, evaluation);
  finish(evaluation);
  checkUncalled(recorder.unit, reading, evaluation);
}
