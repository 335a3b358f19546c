import { written, type SourceFile } from "../../languages/source";
import { always, anyOf, type Guard } from "../../values/guard";
import { outline, slice, spanOf } from "../../values/strings";
import { literal, type Text } from "../../values/text";
import type { Reading } from "../format";
import type { Segment, Template } from "./jinja/template";
import { text, truth, truthOf, unknownValue, type Value } from "./jinja/values";
import { itemsOf, nodesAt, parseTree, type Node } from "./tree";

/** `segments` is the text that was parsed. */
export type Document = ReturnType<typeof parseTree> & { segments: Segment[] };

/** Cuts a stretch of a file into lines, each under the selector at its end, such as `# [linux]`. */
function selectedLines(file: SourceFile, template: Template, { flow }: Reading): (stretch: Text) => Iterable<Segment> {
  const guards = new Map<number, Guard>();
  function guardAt(offset: number): Guard {
    const end = file.text.indexOf("\n", offset) >>> 0;
    if (!guards.has(end)) {
      const start = offset === 0 ? 0 : file.text.lastIndexOf("\n", offset - 1) + 1;
      const line = file.text.slice(start, end).trimEnd();
      const opening = line.endsWith("]") ? /#\s*\[(?=[^#]*$)/.exec(line) : undefined;
      const selector = opening && written(file, start + opening.index + opening[0].length, start + line.length - 1);
      const guard = selector ? truthOf(template.evaluate(selector)) : true;
      guards.set(end, guard === "unknown" ? flow.undecidable() : guard);
    }
    return guards.get(end) ?? true;
  }
  return function* (stretch) {
    const start = spanOf(stretch)?.start ?? 0;
    for (const { 0: line, index } of outline(stretch).matchAll(/[^\n]*\n|[^\n]+/g)) {
      yield { guard: guardAt(start + index), value: slice(stretch, index, index + line.length) };
    }
  };
}

/** conda-build's way: selectors and Jinja make the text, which is then YAML. */
export function readTemplated(file: SourceFile, template: Template, reading: Reading): Document {
  const segments = template.segments(written(file, 0, file.text.length), selectedLines(file, template, reading));
  return { ...parseTree(segments, reading), segments };
}

/** rattler-build's way: the file is YAML, with a context, `if` items, and Jinja inside its strings. */
export function readStructured(file: SourceFile, template: Template, reading: Reading): Document {
  const { flow } = reading;
  const segments = [always(written(file, 0, file.text.length))];
  const { root, broken } = parseTree(segments, reading);

  function resolved(node: Node): Node[] {
    if (node.kind === "scalar") return [{ ...node, guard: flow.guard, text: template.render(node.text) }];
    if (node.kind === "list") return [{ ...node, items: node.items.flatMap(resolvedItem) }];
    const entries = node.entries.flatMap((entry) => {
      if (entry.key === "context" && node === root) return [];
      return (entry.key === "skip" ? [skip(entry.value)] : resolved(entry.value)).map((value) => ({ ...entry, value }));
    });
    return [{ ...node, guard: flow.guard, entries }];
  }

  function resolvedItem(item: Node): Node[] {
    const [condition] = nodesAt(item, "if");
    if (!condition) return resolved(item);
    const side = (key: string) => () => nodesAt(item, key).flatMap(itemsOf).flatMap(resolvedItem);
    return flow.branch(holds(condition), side("then"), side("else")).flatMap(({ value }) => value);
  }

  const holds = (node: Node): Guard => (node.kind === "scalar" ? truthOf(template.evaluate(node.text)) : "unknown");
  /** A list of conditions, as the `skip: true` under a selector that conda-build would have. */
  const skip = (node: Node): Node => ({
    kind: "scalar",
    guard: anyOf(itemsOf(node).map(holds)),
    text: literal("true"),
    plain: true,
  });

  function valueOf(node: Node): Value {
    if (node.kind === "list") return { kind: "list", items: node.items.map(valueOf) };
    if (node.kind === "mapping") return unknownValue;
    const characters = outline(node.text);
    if (node.plain && /^(true|false)$/.test(characters)) return truth(characters === "true");
    if (node.plain && /^\d+$/.test(characters)) return { kind: "text", text: node.text, isNumber: true };
    const isOneExpression = characters.lastIndexOf("${{") === 0 && characters.indexOf("}}") === characters.length - 2;
    return isOneExpression
      ? template.evaluate(slice(node.text, 3, characters.length - 2))
      : text(template.render(node.text));
  }

  for (const context of root ? nodesAt(root, "context") : []) {
    if (context.kind !== "mapping") continue;
    for (const entry of context.entries) template.define(entry.key, valueOf(entry.value), spanOf(entry.written));
  }
  return { root: root && resolved(root)[0], broken, segments };
}
