import { perFile } from "../../../languages/source";
import { somePiece, type Text } from "../../../values/text";
import type { Commands, Handler } from "../call";
import type { Evaluation } from "../evaluation";

function variablesIn(template: string): Set<string> {
  const matches = template.matchAll(/(?:@|\$\{|#\s*cmakedefine(?:01)?\s+)(\w+)/g);
  return new Set(Array.from(matches, ([, name = ""]) => name));
}

// One template may be configured thousands of times.
const variablesInFile = perFile(({ text }) => variablesIn(text));

function noteReads(names: Set<string>, { recorder, budget }: Evaluation): void {
  budget.step(undefined, names.size / 16);
  for (const name of names) recorder.unit.reads.add(name);
}

/** Notes the variables that a template reads, where it is given as an argument. */
export function readTemplateText(template: Text, evaluation: Evaluation): void {
  somePiece(template, (piece) => {
    if (piece.kind !== "literal") return false;
    evaluation.budget.step(undefined, piece.text.length / 32);
    noteReads(variablesIn(piece.text), evaluation);
    return false;
  });
}

const readTemplateFile: Handler = ({ args: [template, ...options] }, evaluation) => {
  if (!template || options.some(({ word }) => word === "COPYONLY")) return;
  const path = evaluation.projectPath(template.value);
  const file = path && evaluation.files.peek(path);
  if (file) noteReads(variablesInFile(file), evaluation);
};

export const templateCommands: Commands = {
  configure_file: readTemplateFile,
  configure_package_config_file: readTemplateFile,
};
