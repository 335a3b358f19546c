import { basename } from "node:path";
import { recordDependency } from "../../../model/dependencies";
import { recordPaths } from "../../../model/paths";
import type { Span } from "../../../values/span";
import { meaningOf } from "../../../values/strings";
import { empty, unknown, type Plain } from "../../../values/text";
import { take, type Commands } from "../call";
import type { Evaluation } from "../evaluation";
import { itemsOf } from "../lists";
import { findModule, runFile } from "../scripts";
import { targetName } from "../targets";
import { isHarmlessModule, isUnrelatedPackage } from "./harmless";
import { declareOption } from "./variables";

function includeFileOrModule(form: Plain, span: Span, evaluation: Evaluation, sharesPolicies = false): void {
  const name = targetName(form);
  const path = evaluation.projectPath(form);
  const module = /^[^/]+$/.test(name) && !name.endsWith(".cmake") ? findModule(name, evaluation) : undefined;
  const file = module ?? (path === undefined ? undefined : evaluation.files.read(path));
  if (file) runFile(file, evaluation, sharesPolicies);
  else if (/(^|\/)FindHIP(\.cmake)?$/.test(name))
    recordDependency(evaluation.recorder, { name: "HIP", mode: "module" }, { span });
  else if (name === "CTest") declareOption("BUILD_TESTING", true, evaluation);
  else if (!isHarmlessModule(name) && !isUnrelatedPackage(name.replace(/^Find/, ""))) {
    evaluation.recorder.unread(`the include ${basename(name)}`, { span });
  }
}

/** Includes what the project or a preset has listed in a variable such as CMAKE_PROJECT_INCLUDE. */
export function includeListedIn(variable: string, span: Span, evaluation: Evaluation): void {
  if (evaluation.variables.isUntouched(variable)) return;
  for (const item of itemsOf(evaluation.read(variable))) {
    evaluation.budget.step(span);
    evaluation.forEachFormOf(item, (form) => {
      if (meaningOf(form)?.is !== "input") includeFileOrModule(form, span, evaluation);
    });
  }
}

export const includeCommands: Commands = {
  include({ args, span }, evaluation) {
    const [[target], options] = take(args, 1);
    const result = options.findIndex(({ word }) => word === "RESULT_VARIABLE");
    if (result >= 0) evaluation.provide(options[result + 1]?.word ?? "", unknown());
    const sharesPolicies = options.some(({ word }) => word === "NO_POLICY_SCOPE");
    const isNeeded = !options.some(({ word }) => word === "OPTIONAL");
    evaluation.forEachForm(target?.value ?? empty, (form) => {
      if (isNeeded) recordPaths(evaluation.recorder, form, "needed", { span });
      includeFileOrModule(form, span, evaluation, sharesPolicies);
    });
  },
};
