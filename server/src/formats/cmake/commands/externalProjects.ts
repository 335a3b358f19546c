import { recordArguments, type Word } from "../../../model/commandLine";
import { equals } from "../../../values/conditions";
import { outline, replace } from "../../../values/strings";
import { empty, somePiece } from "../../../values/text";
import { Sections, take, type Arg, type Commands, type Handler } from "../call";
import { generate } from "../generatorExpressions";
import { holdsSemicolon, semicolon, withWholeEscapes } from "../lists";
import { targetName } from "../targets";
import { meantWords } from "../words";
import { recordProcess } from "./processes";

/** There are about a hundred, and CMake itself once told them from values by their looks. */
const keyword =
  /^(COMMAND|DEPENDS|DEPENDEES|DEPENDERS|COMMENT|ALWAYS|PREFIX|URL|TIMEOUT|BYPRODUCTS|LIST_SEPARATOR|EXCLUDE_FROM_(ALL|MAIN)|WORKING_DIRECTORY|STEP_TARGETS|\w+_(DIR|SUBDIR)|(CMAKE|CONFIGURE|BUILD|INSTALL|TEST|UPDATE|PATCH|DOWNLOAD|LOG|USES_TERMINAL|GIT|URL|TLS|HTTP)_[A-Z_\d]+)$/;

/** ExternalProject keeps its arguments in a list, so a semicolon gets through only in disguise. */
function asPassedOn(args: Arg[], separator: string | undefined): Word[] {
  const isEscaped = ({ whole }: Arg) =>
    somePiece(withWholeEscapes(whole), (piece) => piece.kind === "literal" && piece.text.includes("\\;"));
  return meantWords(args).map((word) => {
    const isCut = (!separator || holdsSemicolon(word.value)) && !args.some(isEscaped);
    const text = generate(word.value);
    const isDisguised = holdsSemicolon(text) && !holdsSemicolon(word.value);
    const value = replace(separator ? replace(text, separator, semicolon) : text, "\\;", semicolon);
    return { guard: word.guard, value, splitBy: isCut && !isDisguised ? "external-project" : undefined };
  });
}

const addProject: Handler = ({ name, args, span }, evaluation) => {
  const { recorder, targets } = evaluation;
  const [[target], rest] = take(args, 1);
  const sections = new Sections(rest, new Set(rest.flatMap(({ word }) => (word && keyword.test(word) ? word : []))));
  const given = sections.first("LIST_SEPARATOR");
  // A step takes the separator of its project, which may be any.
  if (given ? !given.word : name.endsWith("step")) return;
  evaluation.forEachForm(target?.value ?? empty, (form) => targets.defineName(targetName(form), evaluation));
  // Each is a build of its own, whose compiler and ROCm need not be those of the others.
  const isThisOne = equals("the external project", outline(target?.value ?? empty));
  evaluation.flow.when(isThisOne, () => {
    for (const { keyword: section, value } of sections.all) {
      if (section === "CMAKE_ARGS") recordArguments(recorder, asPassedOn(value, given?.word), { span });
      else if (/COMMAND$/.test(section)) recordProcess(asPassedOn(value, given?.word), span, evaluation);
      else if (section.startsWith("CMAKE_CACHE")) {
        const words = asPassedOn(value, given?.word).map((word) => ({ ...word, splitBy: undefined }));
        recordArguments(recorder, words, { span });
      }
    }
  });
};

export const externalProjectCommands: Commands = {
  externalproject_add: addProject,
  externalproject_add_step: addProject,
};
