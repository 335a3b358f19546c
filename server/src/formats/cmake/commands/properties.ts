import { deviceTargets } from "../../../catalog/components";
import { isRealTarget, mentionsTargets, recordPossibleGpus } from "../../../model/gpuLists";
import { SOME_SOURCES, type Splitter } from "../../../model/model";
import { recordLinked } from "../../../model/uses";
import { and } from "../../../values/guard";
import { split } from "../../../values/lists";
import type { Span } from "../../../values/span";
import { asString, exactSpanOf } from "../../../values/strings";
import { concat, empty, literal, unknown, type Text } from "../../../values/text";
import { assign, assignUnknown } from "../assign";
import { byWrittenArgument, keywords, Sections, take, type Arg, type Call, type Commands } from "../call";
import { isTrue } from "../comparisons";
import { addOptions, COMPILE_OPTIONS, dropOptions, noteReset, readOptions } from "../compileOptions";
import type { Evaluation } from "../evaluation";
import { generate } from "../generatorExpressions";
import { hold, withdrawProperty } from "../heldValues";
import { appended, listOf, narrowed } from "../lists";
import { forEachOwner, keyOf, type Owner } from "../owners";
import { bound } from "../variables";
import { recordOptions } from "../words";
import { addLinks } from "./links";
import { ofDirectory, optionProperties } from "./options";
import { setInCache } from "./variables";

const someSources: Owner = { kind: "SOURCE", name: SOME_SOURCES };

interface Property {
  name: Arg;
  items: Arg[];
  span: Span;
  mode?: "APPEND" | "APPEND_STRING";
  splitBy?: Splitter;
}

/** CMake fills these from other commands too, so what was set under their name is not all that they hold. */
const builtIn = /^(INTERFACE_|COMPILE_|LINK_|INCLUDE_|SOURCES$)/;

/** What the project has put in a property; unknown where it has put nothing. */
function currentValue(owner: Owner, property: string, evaluation: Evaluation): Text {
  return narrowed(evaluation.properties.get(keyOf(owner, property)).value, evaluation.flow.guard);
}

function store(owner: Owner, name: string, { items, mode }: Property, evaluation: Evaluation): void {
  const key = keyOf(owner, name);
  const old = mode && evaluation.properties.has(key) ? currentValue(owner, name, evaluation) : empty;
  const value = mode === "APPEND_STRING" ? concat(old, listOf(items)) : appended(old, items);
  evaluation.properties.set(key, bound(value));
}

function setLanguage(path: string, property: string, value: Text, evaluation: Evaluation): void {
  const { recorder, directory, flow } = evaluation;
  if (property === "HIP_SOURCE_PROPERTY_FORMAT") recorder.revise(({ sources }) => sources.forFindHip.add(path));
  if (property !== "LANGUAGE" && property !== "HEADER_FILE_ONLY") return;
  const language =
    property === "LANGUAGE"
      ? { guard: flow.guard, value }
      : { guard: and(flow.guard, isTrue(value)), value: literal("none") };
  recorder.revise(({ sources }) =>
    path.includes("…") ? sources.unsureOfLanguages.add(directory) : sources.setLanguage(path, language),
  );
}

/** We do not follow which imported target is of which package, so all that have been found so far count. */
function makePackagesGlobal({ recorder }: Evaluation): void {
  const { order } = recorder;
  recorder.revise(({ unit }) => {
    unit.dependencies = unit.dependencies.map((each) =>
      each.order < order && each.directory !== undefined ? { ...each, directory: undefined } : each,
    );
  });
}

const forConsumers = /^INTERFACE_(SYSTEM_)?/;

function setOptions({ kind, name: artifact }: Owner, name: string, property: Property, evaluation: Evaluation): void {
  const { recorder, directory } = evaluation;
  const { span, mode } = property;
  if (kind === "DIRECTORY" && artifact === directory) {
    if (name === COMPILE_OPTIONS && !mode) dropOptions(undefined, evaluation);
    return ofDirectory(name)({ args: property.items, span }, evaluation);
  }
  const isKept = kind === "TARGET" && name === COMPILE_OPTIONS;
  if (isKept && !mode) dropOptions(artifact, evaluation);
  if (name === `INTERFACE_${COMPILE_OPTIONS}` && !mode) {
    noteReset(artifact, "interface", evaluation);
    // It is no artifact of the project, so it has no resets.
    if (deviceTargets.has(artifact))
      recorder.unit.settings.push({ name, ...recorder.fact({ span }), value: empty, scope: "property", artifact });
  }
  const items = isKept ? addOptions(artifact, property.items, evaluation) : property.items;
  const { phase = "compile", prefix } = optionProperties.get(name.replace(forConsumers, "")) ?? {};
  const scope = forConsumers.test(name) ? "interface" : undefined;
  recordOptions(recorder, items, { phase, artifact, scope, isListed: kind === "TARGET" || undefined }, span, prefix);
}

function setProperty(owner: Owner, property: Property, evaluation: Evaluation): void {
  const { recorder } = evaluation;
  const { items, span, splitBy } = property;
  const name = property.name.word;
  if (!name) return;
  if (!builtIn.test(name)) store(owner, name, property, evaluation);
  const value = generate(listOf(items));
  if (owner.kind === "CACHE" && name === "VALUE") return setInCache({ name: owner.name }, value, span, evaluation);
  if (!["TARGET", "SOURCE", "DIRECTORY"].includes(owner.kind) && !name.startsWith("RULE_LAUNCH_"))
    return recordPossibleGpus(recorder, name, value, { span });
  if (owner.kind === "SOURCE") setLanguage(owner.name, name, listOf(items), evaluation);
  if (name === "IMPORTED_GLOBAL") makePackagesGlobal(evaluation);
  const artifact = owner.name;
  if (optionProperties.has(name.replace(forConsumers, ""))) setOptions(owner, name, property, evaluation);
  else if (name.endsWith("LINK_LIBRARIES"))
    addLinks(artifact, items, name.startsWith("INTERFACE") ? "interface" : "private", span, evaluation);
  else {
    const key = keyOf(owner, name);
    // Two names with unknown parts may be those of different targets.
    if (!property.mode && !artifact.includes("…") && owner !== someSources) withdrawProperty(key, evaluation);
    const nameSpan = exactSpanOf(property.name.value);
    hold(key, undefined, evaluation, { name, nameSpan, value, scope: "property", artifact, splitBy }, { span });
  }
}

/** For the language of sources: those that we cannot name may then be of any directory. */
function noteOtherDirectory(sections: Sections, { recorder }: Evaluation): void {
  if (sections.has("DIRECTORY", "TARGET_DIRECTORY") !== false && sections.values("").some(({ word }) => !word))
    recorder.revise(({ sources }) => (sources.isUnsureEverywhere = true));
}

function setOnAll(kind: string, sections: Sections, property: Property, evaluation: Evaluation): void {
  const owners = sections.values("");
  if (property.name.word === "LANGUAGE") noteOtherDirectory(sections, evaluation);
  const rdc =
    kind === "SOURCE" && builtIn.test(property.name.word ?? "")
      ? split(generate(listOf(property.items)), "; ").find(({ value }) => asString(value) === "-fgpu-rdc")
      : undefined;
  if (rdc) {
    const paths = new Set(owners.flatMap(({ value }) => evaluation.projectPath(value) ?? []));
    const given = { paths, flag: rdc.value, span: property.span, guard: and(evaluation.flow.guard, rdc.guard) };
    evaluation.recorder.revise(({ sources }) => sources.relocatable.push(given));
  }
  // For any other flag no rule asks which source has it, so it is recorded once for all of them.
  if (kind === "SOURCE" && builtIn.test(property.name.word ?? "")) setProperty(someSources, property, evaluation);
  else forEachOwner(kind, owners, evaluation, (owner) => setProperty(owner, property, evaluation));
}

/** Names and values in turn. A list of GPUs left unquoted spills over into the next pairs, and is put together again. */
function pairsOf(args: Arg[], span: Span): Property[] {
  const pairs: Property[] = [];
  for (let rest = args; rest.length > 1;) {
    const [[name], after] = take(rest, 1);
    const [group = []] = byWrittenArgument(after);
    if (!name || !group[0]) break;
    const goesOn = name.word === "HIP_ARCHITECTURES" && isRealTarget(after[group.length]?.word ?? "");
    const isList =
      (!group[0].written.quoted || goesOn) &&
      group[0].written !== name.written &&
      (name.word === "HIP_ARCHITECTURES" || mentionsTargets(group[0].whole));
    if (isList) {
      const end = after.findIndex(({ word }, index) => index >= group.length && !word?.startsWith("gfx"));
      const items = after.slice(0, end < 0 ? undefined : end);
      const written = { ...group[0].written.span, end: items.at(-1)?.written.span.end ?? span.end };
      pairs.push({ name, items, span: written, splitBy: "argument-list" });
      rest = after.slice(items.length);
    } else {
      const [[value], later] = take(after, 1);
      pairs.push({ name, items: value ? [value] : [], span });
      rest = later;
    }
  }
  return pairs;
}

const pairKeywords = keywords("PROPERTIES DIRECTORY TARGET_DIRECTORY");

function settingPairs(kind: string) {
  return ({ args, span }: Call, evaluation: Evaluation) => {
    const sections = new Sections(args, pairKeywords);
    const pairs = pairsOf(sections.values("PROPERTIES"), span);
    for (const pair of pairs) evaluation.flow.when(pair.name.guard, () => setOnAll(kind, sections, pair, evaluation));
  };
}

function propertyValue(owner: Owner, property: string | undefined, evaluation: Evaluation): Text {
  if (property === COMPILE_OPTIONS && owner.kind === "TARGET") return readOptions(owner.name, evaluation);
  if (property === COMPILE_OPTIONS && owner.name === evaluation.directory) return readOptions(undefined, evaluation);
  return !property || builtIn.test(property) ? unknown() : currentValue(owner, property, evaluation);
}

const setKeywords = keywords("APPEND APPEND_STRING DIRECTORY TARGET_DIRECTORY");

export const propertyCommands: Commands = {
  set_target_properties: settingPairs("TARGET"),
  set_source_files_properties: settingPairs("SOURCE"),
  set_directory_properties: settingPairs("DIRECTORY"),

  set_property({ args: [kind, ...args], span }, evaluation) {
    const at = args.findIndex(({ word }) => word === "PROPERTY");
    const [[name], items] = take(args.slice(at + 1), 1);
    if (!kind?.word || at < 0 || !name) return;
    const sections = new Sections(args.slice(0, at), setKeywords);
    const mode = (["APPEND", "APPEND_STRING"] as const).find((each) => sections.has(each) !== false);
    setOnAll(kind.word, sections, { name, items, span, mode }, evaluation);
  },

  get_property({ args: [target, kind, ...args], span }, evaluation) {
    assignUnknown([target], span, evaluation);
    if (!kind?.word || args.at(-2)?.word !== "PROPERTY") return;
    forEachOwner(kind.word, args.slice(0, -2).slice(0, 1), evaluation, (owner) => {
      assign(target, propertyValue(owner, args.at(-1)?.word, evaluation), span, evaluation);
    });
  },

  get_directory_property({ args: [target, ...rest], span }, evaluation) {
    const isOptions = rest.length === 1 && rest[0]?.word === COMPILE_OPTIONS;
    assign(target, isOptions ? readOptions(undefined, evaluation) : unknown(span), span, evaluation);
  },

  get_target_property({ args, span }, evaluation) {
    const [[target, owner, property]] = take(args, 3);
    if (owner?.word?.includes("::") && !evaluation.targets.isTestedFor(owner.word, evaluation.flow.guard)) {
      evaluation.forEachForm(owner.value, (form) => recordLinked(evaluation.recorder, form, undefined, { span }));
    }
    forEachOwner("TARGET", owner ? [{ ...owner, guard: true }] : [], evaluation, (each) => {
      assign(target, propertyValue(each, property?.word, evaluation), span, evaluation);
    });
  },
};
