import { dirname, resolve } from "node:path";
import type { Node } from "jsonc-parser";
import { findVariable } from "../../catalog/variables";
import { loadLibrary } from "../../languages/libraries";
import { perFile, spanIn, written, type SourceFile } from "../../languages/source";
import { mentionsTargets } from "../../model/gpuLists";
import { equals, setting, standIn } from "../../values/conditions";
import { allOf, and, anyOf, type Guard, not } from "../../values/guard";
import { limits } from "../../values/limits";
import type { Span } from "../../values/span";
import { concatAll, literal, unknown, type Text } from "../../values/text";
import { recordAssignment } from "./assign";
import { constantOf } from "./comparisons";
import { pathText, type Evaluation } from "./evaluation";
import { bound, eitherBinding } from "./variables";

export const presetFiles = ["CMakePresets.json", "CMakeUserPresets.json"];

/** A cache or environment variable as a preset writes it. Without a value, it takes back an inherited one. */
interface Entry {
  name: string;
  store: "cache" | "environment";
  nameSpan?: Span;
  span: Span;
  file: SourceFile;
  value?: Node;
}

interface Preset {
  hidden: boolean;
  inherits: string[];
  entries: Entry[];
}

/** The parser recurses, so text that nests deeply is not given to it. */
function nestsTooDeeply(text: string): boolean {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = "[{".includes(bracket) ? depth + 1 : Math.max(depth - 1, 0);
    if (depth > limits.nesting) return true;
  }
  return false;
}

let library: typeof import("jsonc-parser") | undefined;
const json = () => (library ??= loadLibrary("jsonc-parser"));

const treeOf = perFile(({ text }) => (nestsTooDeeply(text) ? undefined : json().parseTree(text)));
const member = (node: Node | undefined, name: string) => node && json().findNodeAtLocation(node, [name]);
const strings = (node?: Node) =>
  (node?.children ?? [node]).flatMap((each) => (each?.type === "string" ? String(each.value) : []));

function presetOf(node: Node, file: SourceFile): Preset {
  const spanOf = ({ offset, length }: Node, inset = 0) =>
    spanIn(file, { start: offset + inset, end: offset + length - inset });
  const entriesIn = (field: string, store: Entry["store"]) =>
    (member(node, field)?.children ?? []).flatMap((property): Entry[] => {
      const [key, given] = property.children ?? [];
      const value = member(given, "value") ?? given;
      if (!key || !value) return [];
      const isText = value.type === "string" || value.type === "boolean";
      const place = { nameSpan: spanOf(key, 1), span: spanOf(property), file };
      return [{ name: String(key.value), store, ...place, value: isText ? value : undefined }];
    });
  const entries = [...entriesIn("cacheVariables", "cache"), ...entriesIn("environment", "environment")];
  const toolchain = member(node, "toolchainFile");
  if (toolchain)
    entries.push({ name: "CMAKE_TOOLCHAIN_FILE", store: "cache", span: spanOf(toolchain), file, value: toolchain });
  return { hidden: member(node, "hidden")?.value === true, inherits: strings(member(node, "inherits")), entries };
}

function presetsIn(paths: string[], { files }: Evaluation): Map<string, Preset> {
  const presets = new Map<string, Preset>();
  const queue = new Set(paths);
  for (const path of queue) {
    const file = files.read(path);
    const tree = file && treeOf(file);
    if (!tree) continue;
    for (const included of strings(member(tree, "include"))) queue.add(resolve(dirname(path), included));
    for (const node of member(tree, "configurePresets")?.children ?? []) {
      for (const name of strings(member(node, "name"))) presets.set(name, presetOf(node, file));
    }
  }
  return presets;
}

/** A preset and those that it inherits from, the one whose entries win first. */
function lineageOf(name: string, presets: Map<string, Preset>, { budget }: Evaluation): Set<string> {
  const seen = new Set<string>();
  for (const pending = [name]; pending.length > 0; budget.step()) {
    const next = pending.pop() ?? "";
    if (!seen.has(next)) pending.push(...(presets.get(next)?.inherits.toReversed() ?? []));
    seen.add(next);
  }
  return seen;
}

function entriesOf(name: string, presets: Map<string, Preset>, evaluation: Evaluation): Entry[] {
  const entries = new Map<string, Entry>();
  for (const each of lineageOf(name, presets, evaluation)) {
    for (const entry of presets.get(each)?.entries ?? []) {
      const key = `${entry.store} ${entry.name}`;
      if (!entries.has(key)) entries.set(key, entry);
    }
  }
  return [...entries.values()];
}

function valueOf(node: Node, file: SourceFile, { variables, directory }: Evaluation): Text {
  if (node.type === "boolean") return literal(node.value ? "TRUE" : "FALSE");
  const start = node.offset + 1;
  const end = node.offset + node.length - 1;
  if (file.text[end] !== '"') return unknown();
  const parts: Text[] = [];
  let done = start;
  for (const { 0: token, 1: space, 2: name = "", index } of file.text
    .slice(start, end)
    .matchAll(/\\.|\$(\w*)\{([^{}]*)\}/g)) {
    parts.push(written(file, done, start + index));
    done = start + index + token.length;
    if (space === undefined) parts.push(/["\\/]/.test(token.charAt(1)) ? written(file, done - 1, done) : unknown());
    else if (space.endsWith("env")) parts.push(variables.environment.get(name).value);
    else
      parts.push(
        name === "sourceDir" ? pathText(directory) : name === "fileDir" ? pathText(dirname(file.path)) : unknown(),
      );
  }
  return concatAll([...parts, written(file, done, end)]);
}

function namesInstall({ value }: Entry): boolean {
  return /rocm(-|\/core-)\d/.test(String(value?.value));
}

/** What an entry decides of the project's own options. */
function choiceMadeBy({ name, store, value }: Entry): Guard {
  const word = String(value?.value ?? "");
  if (store !== "cache" || name.startsWith("CMAKE_") || !/^\w+$/.test(word)) return true;
  const isOn = constantOf(word);
  const chosen = isOn === undefined ? equals(name, word) : isOn ? setting(name, true) : not(setting(name, false));
  return and(setting(`${name} is given`, true), chosen);
}

/** Records what the configure presets set. A build uses at most one, so each holds under a guard of its own. */
export function applyPresets(paths: string[], evaluation: Evaluation): void {
  const { variables } = evaluation;
  const presets = presetsIn(paths, evaluation);
  const users = new Map<Entry, string[]>();
  for (const name of presets.keys()) {
    for (const entry of entriesOf(name, presets, evaluation)) users.set(entry, [...(users.get(entry) ?? []), name]);
  }
  const entries = [...users.keys()].sort((a, b) => Number(a.store === "cache") - Number(b.store === "cache"));
  const inherited = new Set(
    [...presets].flatMap(([name, { hidden }]) => (hidden ? [] : [...lineageOf(name, presets, evaluation)])),
  );
  for (const entry of entries) {
    if (!entry.value) continue;
    const { name, nameSpan, span, store } = entry;
    const value = valueOf(entry.value, entry.file, evaluation);
    const names = users.get(entry) ?? [];
    const visible = names.filter((each) => !presets.get(each)?.hidden);
    // A preset for another compiler usually also turns off what that compiler cannot build.
    const choicesOf = (preset: string) =>
      !/^(CMAKE_CXX_|CMAKE_TOOLCHAIN_FILE|CXX)/.test(name) ||
      allOf(entriesOf(preset, presets, evaluation).map(choiceMadeBy));
    let guard: Guard = anyOf(
      (visible.length > 0 ? visible : names).map((each) => and(equals("preset", each), choicesOf(each))),
    );
    const isOverridden = visible.length === 0 && names.some((each) => inherited.has(each));
    if (isOverridden) guard = and(guard, standIn("a preset that we do not know inherits it"));
    // Where presets offer a choice of GPUs or of installs, nobody expects every one of them to suit their ROCm.
    const isOneOfSeveral = (isAlike: (other: Entry) => boolean) =>
      isAlike(entry) &&
      entries.some(
        (other) =>
          isAlike(other) &&
          other.value?.value !== entry.value?.value &&
          !users.get(other)?.some((each) => names.includes(each)),
      );
    const isChoiceOfKind = mentionsTargets(value) || name === "CMAKE_TOOLCHAIN_FILE";
    if (isOneOfSeveral((other) => isChoiceOfKind && other.name === name) || isOneOfSeveral(namesInstall)) {
      guard = and(guard, setting("a preset for another machine is chosen", false));
    }
    recordAssignment(
      { name, nameSpan, value, scope: store === "cache" ? "preset" : store },
      { span, guard },
      evaluation,
    );
    // Every option is followed both ways in any case, so only what ROCm's rules look at is carried into the project.
    if (
      mentionsTargets(value) ||
      /^CMAKE_(TOOLCHAIN_FILE|CXX_COMPILER|PROJECT_\w*INCLUDE\w*)$/.test(name) ||
      (store === "environment" && findVariable(name))
    ) {
      variables[store].set(name, eitherBinding(guard, bound(value), variables[store].get(name)));
    }
  }
}
