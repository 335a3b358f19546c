import { componentOfTarget, findComponent } from "../../catalog/components";
import { findGpu } from "../../catalog/gpus";
import { parseTargetId } from "../../catalog/targetId";
import { findVariable } from "../../catalog/variables";
import type { Feature } from "../../protocol";
import type { Span } from "../../values/span";
import { wordAt, type Range } from "../edits";
import type { Subject } from "../subject";
import { describeComponent, describePackage } from "./components";
import { describeFeature, describeGpu, featureMeanings } from "./gpus";
import { paragraphs } from "./markdown";
import { describeValues, describeVariable } from "./variables";

export interface Hover extends Range {
  markdown: string;
}

/** The word at the offset, where the whole run of `characters` matches `pattern`, whose first group is the word. */
function matchAt({ file }: Subject, offset: number, characters: RegExp, pattern: RegExp) {
  const run = wordAt(file.text, offset, characters);
  const [start, end] = pattern.exec(file.text.slice(run.start, run.end))?.indices?.[1] ?? [];
  if (start === undefined || end === undefined || offset < run.start + start) return undefined;
  const range = { start: run.start + start, end: run.start + end };
  return { ...range, word: file.text.slice(range.start, range.end) };
}

function holds({ file }: Subject, span: Span, offset: number): boolean {
  return span.file === file.path && span.start <= offset && offset <= span.end;
}

function onTarget(subject: Subject, offset: number): Hover | undefined {
  const { file, units = [], install } = subject;
  const entry = units
    .flatMap(({ gpuLists }) => gpuLists.flatMap(({ entries }) => entries))
    .find(({ id, span }) => holds(subject, span, offset) && file.text.slice(span.start, span.end) === id);
  // Outside the lists that were evaluated, a name counts unless it is part of a longer one, such as a file's.
  const found = entry
    ? { ...entry.span, word: entry.id }
    : matchAt(subject, offset, /[\w:+./-]/, /^(?:amdgpu_targets_|\w+:-)?(gfx[\w-]+(?::\w+[+-])*)[:.]?$/d);
  const id = found && parseTargetId(found.word);
  const gpu = id && findGpu(id.processor);
  if (!gpu) return undefined;
  const features = [...id.features].filter(([name]) => !id.problem && name in featureMeanings);
  const meanings = features.map(([name, on]) => describeFeature(name as Feature, on));
  return { ...found, markdown: paragraphs(describeGpu(gpu, install), ...meanings) };
}

function onImportedTarget(subject: Subject, offset: number): Hover | undefined {
  const found = matchAt(subject, offset, /[\w:-]/, /([\w-]+::[\w-]+)$/d);
  const component = found && componentOfTarget(found.word);
  return component && { ...found, markdown: describeComponent(component) };
}

/** Only where the model has a dependency or a use, since `hip` may as well be a variant or a directory. */
function onComponent(subject: Subject, offset: number): Hover | undefined {
  const named = (subject.units ?? []).flatMap(({ dependencies, uses }) => [
    ...dependencies.filter(({ implicit }) => !implicit),
    ...uses
      .filter(({ how }) => how === "library" || how === "lookup" || how === "variable")
      .map((use) => ({ ...use, span: use.nameSpan ?? use.span, components: use.component ? [use.component] : [] })),
  ]);
  const word = wordAt(subject.file.text, offset, /[\w/-]/);
  const written = subject.file.text.slice(word.start, word.end);
  const bare = (name: string) => name.replace(/-?\d[\d.]*$/, "");
  const isNamed = (name: string) => bare(name) === bare(written) || name.split(/[^\w/-]+/).includes(written);
  const fact = named.find(({ span, name }) => written && holds(subject, span, offset) && isNamed(name));
  const held = fact?.components.flatMap((id) => findComponent(id) ?? []) ?? [];
  return fact && held.length > 0 ? { ...word, markdown: describePackage(fact.name, held) } : undefined;
}

function onVariable(subject: Subject, offset: number): Hover | undefined {
  const found = matchAt(subject, offset, /[\w-]/, /^(?:-D)?(\w+)/d);
  const variable = found && offset <= found.end ? findVariable(found.word) : undefined;
  const reached = (subject.units ?? []).flatMap(({ carriers }) =>
    carriers.filter(({ span }) => holds(subject, span, offset)),
  );
  const [innermost] = reached.toSorted((a, b) => a.span.end - a.span.start - (b.span.end - b.span.start));
  const carriers = reached.filter(({ name }) => name === innermost?.name);
  const range = variable ? found : innermost?.span;
  if (!range) return undefined;
  const values = innermost && describeValues(innermost.name, carriers);
  return { ...range, markdown: paragraphs(variable && describeVariable(variable), values) };
}

function isInRocmCode({ units, editing, file }: Subject, offset: number): boolean {
  return !!units && editing.lexicon.stretchAt(file, offset)?.kind !== "comment";
}

/** The hovers to which an evaluation adds nothing. */
export function hoverFromText(subject: Subject, offset: number): Hover | undefined {
  return isInRocmCode(subject, offset) ? (onTarget(subject, offset) ?? onImportedTarget(subject, offset)) : undefined;
}

export function hoverAt(subject: Subject, offset: number): Hover | undefined {
  if (!isInRocmCode(subject, offset)) return undefined;
  return hoverFromText(subject, offset) ?? onComponent(subject, offset) ?? onVariable(subject, offset);
}
