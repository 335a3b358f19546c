import { isMap, isScalar, isSeq, parseDocument, type Document, type Scalar } from "yaml";
import { Budget } from "../../values/budget";
import { and, anyOf, assuming, type Guard } from "../../values/guard";
import { upToLimit } from "../../values/stages";
import { outline, slice, spanOf } from "../../values/strings";
import { literal, type Text } from "../../values/text";
import type { Reading } from "../format";
import { textOfSegments, type Segment } from "./jinja/template";

/** A YAML node that is there where its guard holds. A mapping may have a key several times, under different guards. */
export type Node = { guard: Guard } & (
  | { kind: "scalar"; text: Text; plain: boolean }
  | { kind: "list"; items: Node[] }
  | { kind: "mapping"; entries: { key: string; written: Text; value: Node }[] }
);

/** The nodes at a path of keys, each with the guards of those above it. */
export function nodesAt(node: Node, ...[key, ...path]: string[]): Node[] {
  if (key === undefined) return [node];
  const entries = node.kind === "mapping" ? node.entries.filter((entry) => entry.key === key) : [];
  return entries.flatMap(({ value }) => nodesAt({ ...value, guard: and(node.guard, value.guard) }, ...path));
}

/** The items of a list, or else the node itself. */
export function itemsOf(node: Node): Node[] {
  return node.kind === "list" ? node.items.map((item) => ({ ...item, guard: and(node.guard, item.guard) })) : [node];
}

/** Parses a template's output. `broken` says that it is no valid YAML, so that something may be missing. */
export function parseTree(segments: Segment[], reading: Reading): { root?: Node; broken: boolean } {
  const { budget } = reading;
  const outlines = segments.map(({ value }) => outline(value));
  const source = outlines.join("").slice(0, affordableLength(segments, reading));
  const document = parseYaml(source);
  // Scalars are visited in order, so one cursor serves them all.
  let [cursor, offset] = [0, 0];

  function between(start: number, end: number): Segment[] {
    const found: Segment[] = [];
    for (let segment; start < end && (segment = segments[cursor]);) {
      const segmentEnd = offset + (outlines[cursor]?.length ?? 0);
      if (start < segmentEnd)
        found.push({ ...segment, value: slice(segment.value, Math.max(0, start - offset), end - offset) });
      if (end <= segmentEnd) break;
      [cursor, offset] = [cursor + 1, segmentEnd];
    }
    return found;
  }

  function scalar(node: Scalar): Node & { kind: "scalar" } {
    const value = String(node.value ?? "");
    const parts = runsOf(value, source, node).flatMap((run) =>
      typeof run === "string" ? [{ guard: true, value: literal(run) }] : between(run.start, run.end),
    );
    const visible = parts.filter((part) => outline(part.value).trim() !== "");
    const guard = visible.length === 0 || anyOf(visible.map((part) => part.guard));
    return { kind: "scalar", guard, text: textOfSegments(parts, guard), plain: node.type === "PLAIN" };
  }

  function convert(node: unknown): Node[] {
    budget.step();
    return budget.nested((): Node[] => {
      if (isScalar(node)) return [scalar(node)];
      if (isSeq(node)) return [{ kind: "list", guard: true, items: node.items.flatMap(convert) }];
      if (!isMap(node)) return [];
      const entries = node.items.flatMap(({ key, value }) => {
        if (!isScalar(key)) return [];
        const { guard, text } = scalar(key);
        let values: Node[] = [];
        upToLimit(reading, () => (values = convert(value)));
        return values.map((each) => ({
          key: outline(text),
          written: text,
          value: { ...each, guard: and(guard, assuming(each.guard, guard)) },
        }));
      });
      return [{ kind: "mapping", guard: true, entries }];
    });
  }

  return { root: convert(document.contents)[0], broken: document.errors.length > 0 };
}

/** The YAML parser cannot be stopped, so it gets only as many lines and items as a budget of its own pays for. */
function affordableLength(segments: Segment[], reading: Reading): number {
  const [budget, stepsPerItem] = [new Budget(), 32];
  let [offset, length] = [0, 0];
  upToLimit(reading, () => {
    for (const { value } of segments) {
      const characters = outline(value);
      for (const { index } of characters.matchAll(/[\n,[{]/g)) {
        reading.budget.place = spanOf(slice(value, index, index + 1)) ?? reading.budget.place;
        budget.step(undefined, stepsPerItem);
        length = offset + index;
      }
      length = offset += characters.length;
    }
  });
  return length;
}

/** The parser makes an Error for each fault of the text, and their stacks would take most of its time. */
export function parseYaml(source: string): Document.Parsed {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return parseDocument(source, { uniqueKeys: false, schema: "failsafe", prettyErrors: false });
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Where the characters of a scalar's value stand in the source. Those that folding or an escape made are strings. */
function runsOf(value: string, source: string, { range, type }: Scalar): ({ start: number; end: number } | string)[] {
  const [start = 0, end = 0] = range ?? [];
  const runs: ReturnType<typeof runsOf> = [];
  let at = type === "PLAIN" ? start : type?.startsWith("QUOTE") ? start + 1 : source.indexOf("\n", start) + 1;
  for (const character of value.split("")) {
    const isLayout = () => /\s/.test(source.charAt(at)) || (type === "QUOTE_SINGLE" && source.charAt(at) === "'");
    while (
      at < end &&
      source.charAt(at) !== character &&
      isLayout() &&
      !(character === " " && source.charAt(at) === "\n")
    )
      at++;
    const last = runs.at(-1);
    if (type === "QUOTE_DOUBLE" && source.charAt(at) === "\\") {
      runs.push(character);
      at += 2;
    } else if (source.charAt(at) !== character) runs.push(character);
    else if (typeof last === "object" && last.end === at) last.end = ++at;
    else runs.push({ start: at, end: ++at });
  }
  return runs;
}
