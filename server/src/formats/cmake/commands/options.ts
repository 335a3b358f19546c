import type { FlagUse } from "../../../model/model";
import { recordSetting } from "../../../model/settings";
import { split } from "../../../values/lists";
import { asString, outline, slice } from "../../../values/strings";
import { and } from "../../../values/guard";
import { type Arg, type Call, type Commands, type Handler, keywords, Sections } from "../call";
import { addOptions, COMPILE_OPTIONS } from "../compileOptions";
import type { Evaluation } from "../evaluation";
import { isInteresting } from "../summary";
import { recordOptions } from "../words";
import { addLinks, forEachTarget, linkScopes } from "./links";

/** How the items of each property become flags. */
export const optionProperties = new Map<string, { phase: FlagUse["phase"]; prefix?: string }>([
  ["COMPILE_OPTIONS", { phase: "compile" }],
  ["COMPILE_DEFINITIONS", { phase: "compile", prefix: "-D" }],
  ["INCLUDE_DIRECTORIES", { phase: "compile", prefix: "-I" }],
  ["LINK_OPTIONS", { phase: "link" }],
  ["LINK_DIRECTORIES", { phase: "link", prefix: "-L" }],
]);

const modifiers = keywords("PRIVATE PUBLIC INTERFACE BEFORE AFTER SYSTEM");
const withoutModifiers = (args: Arg[]) => args.filter(({ word }) => !modifiers.has(word ?? ""));

const scopeKeywords = keywords("PRIVATE PUBLIC INTERFACE");

const ofTarget =
  (property: string): Handler =>
  (call, evaluation) => {
    const { phase = "compile", prefix } = optionProperties.get(property) ?? {};
    forEachTarget(call, evaluation, (artifact, args) => {
      for (const { keyword, value } of new Sections(args, scopeKeywords).all) {
        const use = { phase, artifact, scope: linkScopes.get(keyword), isListed: true };
        const given = withoutModifiers(value);
        const isOwnOption = property === COMPILE_OPTIONS && keyword !== "INTERFACE";
        recordOptions(
          evaluation.recorder,
          isOwnOption ? addOptions(artifact, given, evaluation) : given,
          use,
          call.span,
          prefix,
        );
      }
    });
  };

export const ofDirectory =
  (property: string, isListed = true) =>
  ({ args, span }: Pick<Call, "args" | "span">, evaluation: Evaluation): void => {
    const { recorder, variables, directory } = evaluation;
    const { phase = "compile", prefix } = optionProperties.get(property) ?? {};
    const given = withoutModifiers(args);
    const options = property === COMPILE_OPTIONS && isListed ? addOptions(undefined, given, evaluation) : given;
    const isForAll =
      !variables.directoryScope.parent &&
      !recorder.met.get("target") &&
      !evaluation.handedDown.some(({ variable }) => variable === property);
    const record = (artifact?: string) => recordOptions(recorder, options, { phase, artifact, isListed }, span, prefix);
    // Which targets get a definition or a directory makes no difference to whether it is right.
    if (prefix || isForAll) return record();
    record(directory);
    if (phase === "link" || args.some(({ value }) => isInteresting(value))) evaluation.handDown(record);
  };

export const optionCommands: Commands = {
  target_compile_options: ofTarget("COMPILE_OPTIONS"),
  target_compile_definitions: ofTarget("COMPILE_DEFINITIONS"),
  target_include_directories: ofTarget("INCLUDE_DIRECTORIES"),
  target_link_options: ofTarget("LINK_OPTIONS"),
  target_link_directories: ofTarget("LINK_DIRECTORIES"),
  add_compile_options: ofDirectory("COMPILE_OPTIONS"),
  add_compile_definitions: ofDirectory("COMPILE_DEFINITIONS"),
  include_directories: ofDirectory("INCLUDE_DIRECTORIES"),
  add_link_options: ofDirectory("LINK_OPTIONS"),
  link_directories: ofDirectory("LINK_DIRECTORIES"),

  // Despite its name it takes any flags, and several in one argument.
  add_definitions(call, evaluation) {
    const args = call.args.flatMap((arg) =>
      split(arg.value, " ").map(({ guard, value }) => ({
        ...arg,
        guard: and(arg.guard, guard),
        value,
        whole: value,
        word: asString(value),
      })),
    );
    ofDirectory("COMPILE_OPTIONS", false)({ ...call, args }, evaluation);
  },

  // It takes away only what add_definitions gave. We do not follow in which directories, so it counts for all.
  remove_definitions({ args }, { recorder }) {
    const removed = new Set(args.map(({ word }) => word));
    recorder.revise(({ unit }) => {
      unit.flags = unit.flags.filter(({ word, isListed }) => isListed !== false || !removed.has(word));
    });
  },

  link_libraries({ args, span }, evaluation) {
    addLinks(evaluation.directory, args, "public", span, evaluation);
    evaluation.handDown((target) => addLinks(target, args, "public", span, evaluation));
  },

  // A feature such as cxx_std_17 only raises the standard, so it is recorded only where it does away with an old one.
  target_compile_features(call, evaluation) {
    forEachTarget(call, evaluation, (artifact, args) => {
      for (const { value, guard } of args) {
        const language = /^(cxx|hip)_std_(?=17|2\d)/.exec(outline(value))?.[1];
        if (!language) continue;
        const standard = { name: `${language.toUpperCase()}_STANDARD`, value: slice(value, "cxx_std_".length) };
        recordSetting(evaluation.recorder, { ...standard, scope: "property", artifact }, { span: call.span, guard });
      }
    });
  },
};
