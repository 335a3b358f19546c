import { dirname, join } from "node:path";
import type { SourceFile } from "../../languages/source";
import { asString } from "../../values/strings";
import { alternatives } from "../../values/text";
import { pathText, type Evaluation } from "./evaluation";
import { itemsOf } from "./lists";
import { scriptOf } from "./syntax/script";

/** Runs a file in the current scope. A file that includes itself is not followed round. */
export function runFile(file: SourceFile, evaluation: Evaluation, sharesPolicies = false): void {
  const { openFiles, variables, flow, recorder, substitutions, condition, policies } = evaluation;
  if (openFiles.includes(file.path)) return;
  const { statements, damage } = scriptOf(file);
  if (damage) recorder.unread("the unfinished text", { span: damage });
  for (const [, digit] of file.text.matchAll(/CMAKE_MATCH_(?:(\d)|\$)/g)) {
    for (const group of digit ?? "0123456789") evaluation.readGroups.put(Number(group), true);
  }
  const restorers = ["CMAKE_CURRENT_LIST_FILE", "CMAKE_CURRENT_LIST_DIR"].map((name) => variables.scope.keep(name));
  evaluation.provide("CMAKE_CURRENT_LIST_FILE", pathText(file.path));
  evaluation.provide("CMAKE_CURRENT_LIST_DIR", pathText(dirname(file.path)));
  Object.assign(evaluation, { substitutions: undefined, condition: undefined, openFiles: [...openFiles, file.path] });
  evaluation.run(statements);
  for (const exit of ["return", "break", "continue"] as const) flow.resume(exit);
  Object.assign(evaluation, { substitutions, condition, openFiles });
  if (!sharesPolicies) evaluation.policies = policies;
  for (const restore of restorers) restore();
}

/** The project's own module of this name, through CMAKE_MODULE_PATH. */
export function findModule(name: string, evaluation: Evaluation): SourceFile | undefined {
  for (const item of itemsOf(evaluation.read("CMAKE_MODULE_PATH"))) {
    for (const { value } of alternatives(item.value)) {
      const directory = asString(value) && evaluation.projectPath(value);
      const file = directory && evaluation.files.read(join(directory, `${name}.cmake`));
      if (file) return file;
    }
  }
  return undefined;
}
