import { somePiece, type Text } from "../../../values/text";
import type { Commands, Handler } from "../call";
import type { Evaluation } from "../evaluation";

function noteReads(template: string, { recorder }: Evaluation): void {
  for (const [, name = ""] of template.matchAll(/(?:@|\$\{|#\s*cmakedefine(?:01)?\s+)(\w+)/g))
    recorder.unit.reads.add(name);
}

/** Notes the variables that a template reads, where it is given as an argument. */
export function readTemplateText(template: Text, evaluation: Evaluation): void {
  somePiece(template, (piece) => {
    if (piece.kind === "literal") noteReads(piece.text, evaluation);
    return false;
  });
}

const readTemplateFile: Handler = ({ args: [template, ...options] }, evaluation) => {
  if (!template || options.some(({ word }) => word === "COPYONLY")) return;
  const path = evaluation.projectPath(template.value);
  if (path) noteReads(evaluation.files.read(path)?.text ?? "", evaluation);
};

export const templateCommands: Commands = {
  configure_file: readTemplateFile,
  configure_package_config_file: readTemplateFile,
};
