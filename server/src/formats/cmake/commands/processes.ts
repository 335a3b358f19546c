import { recordArguments, recordCommand, type Word } from "../../../model/commandLine";
import { mentionsTargets } from "../../../model/gpuLists";
import { split } from "../../../values/lists";
import type { Span } from "../../../values/span";
import { outline, replace } from "../../../values/strings";
import {
  alternatives,
  empty,
  literal,
  mapForms,
  type Meaning,
  somePiece,
  symbol,
  type Text,
} from "../../../values/text";
import { assign, assignUnknown } from "../assign";
import { keywords, Sections, take, type Arg, type Call, type Commands } from "../call";
import type { Evaluation } from "../evaluation";
import { generate, generatedItems } from "../generatorExpressions";
import { holdsSemicolon } from "../lists";
import { targetName } from "../targets";
import { meantWords, recordNamedGpus } from "../words";

/** Passes over `cmake -E env NAME=value`, which only wraps the real command. */
export function recordProcess(words: Word[], span: Span, { recorder }: Evaluation): void {
  const [shell, option, script] = words.map(({ value }) => outline(value));
  if (words[2] && option === "-c" && /(^|\/)(ba)?sh$/.test(shell ?? "") && !/["'\\&|]|; /.test(script ?? "")) {
    const plain = split(words[2].value, " ").map((word): Word => ({ ...word, splitBy: "shell" }));
    return recordCommand(recorder, plain, { span });
  }
  recordNamedGpus(recorder, words, span);
  if (option === "-E" && /^(cmake_)?echo/.test(script ?? "")) {
    const next = words.findIndex(({ value }) => outline(value) === "&&") + 1;
    return next > 0 ? recordCommand(recorder, words.slice(next), { span }) : undefined;
  }
  const isWrapped = option === "-E" && script === "env";
  const start = isWrapped ? words.findIndex(({ value }, index) => index > 2 && !outline(value).includes("=")) : 0;
  if (start > 0) recordCommand(recorder, words.slice(0, start), { span });
  recordCommand(recorder, words.slice(Math.max(start, 0)), { span });
}

function outputOf(commands: Arg[][]): Text {
  const programOf = (path: Text) => outline(path).replace(/.*\//s, "");
  const [[first, option, ...more] = [], ...filters] = commands;
  // A project that runs a program counts on having found it.
  const found = alternatives(first?.value ?? empty).filter(({ value }) => !outline(value).endsWith("-NOTFOUND"));
  return mapForms((found.length === 1 ? found[0] : first)?.value ?? empty, (form) => {
    const program = programOf(form);
    const isAlone = filters.length === 0 && more.length === 0;
    const known: Partial<Record<string, Meaning>> = {
      "hipconfig --rocmpath": { is: "rocm-root" },
      "hipconfig -R": { is: "rocm-root" },
      "hipconfig --version": { is: "version", of: "hip" },
      "hipconfig -v": { is: "version", of: "hip" },
    };
    const later = filters.flatMap(([name]) => alternatives(name?.value ?? empty).map(({ value }) => programOf(value)));
    return symbol((isAlone && known[`${program} ${option?.word}`]) || { is: "output", programs: [program, ...later] });
  });
}

const processKeywords = keywords(`COMMAND WORKING_DIRECTORY TIMEOUT RESULT_VARIABLE RESULTS_VARIABLE OUTPUT_VARIABLE
  ERROR_VARIABLE INPUT_FILE OUTPUT_FILE ERROR_FILE OUTPUT_QUIET ERROR_QUIET COMMAND_ECHO OUTPUT_STRIP_TRAILING_WHITESPACE
  ERROR_STRIP_TRAILING_WHITESPACE ENCODING ECHO_OUTPUT_VARIABLE ECHO_ERROR_VARIABLE COMMAND_ERROR_IS_FATAL`);

const customKeywords =
  keywords(`OUTPUT TARGET COMMAND MAIN_DEPENDENCY DEPENDS BYPRODUCTS IMPLICIT_DEPENDS WORKING_DIRECTORY
  COMMENT DEPFILE JOB_POOL JOB_SERVER_AWARE VERBATIM APPEND USES_TERMINAL COMMAND_EXPAND_LISTS DEPENDS_EXPLICIT_ONLY CODEGEN
  PRE_BUILD PRE_LINK POST_BUILD SOURCES`);

/** Without VERBATIM, CMake writes arguments out as they are, with a blank between the items of an unquoted list. */
function asShellSees(word: Word, needsShell: boolean): Word {
  const hasQuotes = somePiece(word.value, (piece) => piece.kind === "literal" && /["'\\]/.test(piece.text));
  if (!hasQuotes) return { ...word, splitBy: needsShell ? "shell-command" : (word.splitBy ?? "custom-command") };
  return word.splitBy ? { guard: word.guard, value: replace(word.value, ";", literal(" ")) } : word;
}

/** Whether an argument counts on the shell, from which VERBATIM would shield it. */
function holdsShellSyntax({ value }: Arg): boolean {
  const isRedirection = /^(\d?[<>]+|[&|]+)[^<>&|]/.test(outline(value));
  return (
    isRedirection || somePiece(value, (piece) => piece.kind === "literal" && /["'\\`*?~[]|\$[$(]/.test(piece.text))
  );
}

/** For commands that try things out, where only a list that falls apart is surely a mistake. */
function recordSplitOptions({ args, span }: Call, { recorder }: Evaluation): void {
  const words = meantWords(
    args.filter(({ whole }) => mentionsTargets(whole)),
    "argument-list",
  );
  recordArguments(
    recorder,
    words.filter(({ splitBy, value }) => splitBy && holdsSemicolon(value)),
    { span },
  );
}

function customCommand({ args, span }: Call, evaluation: Evaluation): void {
  const sections = new Sections(args, customKeywords);
  const commands = sections.named("", "COMMAND");
  const needsShell = commands.some(({ value }) => value.some(holdsShellSyntax));
  for (const { keyword, guard, value } of commands) {
    const written = value.filter(({ word }) => word !== "ARGS" && (keyword !== "" || word !== "ALL"));
    const expands = sections.has("COMMAND_EXPAND_LISTS") === true;
    const items = expands ? generatedItems(written) : written;
    const isVerbatim = sections.has("VERBATIM") !== false;
    const words = meantWords(items, "argument-list")
      .map((word) => (isVerbatim ? word : asShellSees(word, needsShell)))
      .map((word) => ({ ...word, value: generate(word.value) }));
    evaluation.flow.when(guard, () => recordProcess(words, span, evaluation));
  }
}

export const processCommands: Commands = {
  execute_process({ args, span }, evaluation) {
    const sections = new Sections(args, processKeywords);
    const commands = sections.named("COMMAND").map(({ value }) => value);
    // A compiler that runs while configuring is being probed, so what it is given says nothing of the build.
    for (const command of commands) {
      const words = meantWords(command, "argument-list").filter(
        ({ value }) => !/^(--offload-arch|-mcpu|-march)/.test(outline(value)),
      );
      recordProcess(words, span, evaluation);
    }
    assignUnknown(sections.values("RESULT_VARIABLE", "RESULTS_VARIABLE", "ERROR_VARIABLE"), span, evaluation);
    assign(sections.first("OUTPUT_VARIABLE"), outputOf(commands), span, evaluation);
  },

  add_test: recordSplitOptions,

  try_compile(call, evaluation) {
    const { args, span } = call;
    recordSplitOptions(call, evaluation);
    const results = args.filter(
      (_, at) => at === 0 || /^(OUTPUT_VARIABLE|COPY_FILE_ERROR)$/.test(args[at - 1]?.word ?? ""),
    );
    assignUnknown(results, span, evaluation);
  },

  add_custom_command: customCommand,

  add_custom_target(call, evaluation) {
    const [[target], args] = take(call.args, 1);
    evaluation.forEachForm(target?.value ?? empty, (form) =>
      evaluation.targets.defineName(targetName(form), evaluation),
    );
    customCommand({ ...call, args }, evaluation);
  },
};
