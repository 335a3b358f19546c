import type { RE2JS } from "re2js";
import { loadLibrary } from "../../languages/libraries";

/** Where the whole match and each group lie; undefined for a group that took no part. */
export type Match = ([start: number, end: number] | undefined)[];

export interface Pattern {
  /** Whether it holds a `^`, which CMake versions treat differently after the first match. */
  anchored: boolean;
  groups: number;
  find(text: string): Match | undefined;
}

const compiled = new Map<string, Pattern | undefined>();
const mostKept = 1000;
let engine: typeof RE2JS | undefined;

/** CMake has no classes such as \d, no counted repeats, and no escapes inside brackets. */
function translate(source: string): string {
  const escaped = (character: string) => (/[ -/:-@[-`{-~]/.test(character) ? `\\${character}` : character);
  return source.replace(/\\([^])|\[(\^?)(\]?[^\]]*)\]|[{}]/g, (token, single?: string, negation = "", set?: string) => {
    if (set !== undefined) return `[${negation}${set.replace(/[\\[\]]/g, "\\$&")}]`;
    return escaped(single ?? token);
  });
}

function compile(source: string): Pattern | undefined {
  if (!/[\\^$.[\]|()?*+]/.test(source)) {
    const find = (text: string): Match | undefined => {
      const start = text.indexOf(source);
      return start < 0 ? undefined : [[start, start + source.length]];
    };
    return { anchored: false, groups: 0, find };
  }
  engine ??= loadLibrary("re2js").RE2JS;
  try {
    const expression = engine.compile(translate(source), engine.DOTALL);
    const find = (text: string): Match | undefined => {
      const matcher = expression.matcher(text);
      if (!matcher.find()) return undefined;
      return Array.from({ length: expression.groupCount() + 1 }, (_, group) =>
        matcher.start(group) < 0 ? undefined : [matcher.start(group), matcher.end(group)],
      );
    };
    return { anchored: /(?<![[\\])\^/.test(source), groups: expression.groupCount(), find };
  } catch {
    return undefined;
  }
}

/** A file's own regular expression, on an engine that takes linear time. Undefined where it is unknown or invalid. */
export function patternOf(source: string | undefined): Pattern | undefined {
  if (source === undefined || source.length > 2000) return undefined;
  if (!compiled.has(source)) {
    if (compiled.size >= mostKept) compiled.clear();
    compiled.set(source, compile(source));
  }
  return compiled.get(source);
}

/** CMake matches bytes, so it may take only a part of a character that has several. */
export function mayCutCharacter(matched: string): boolean {
  return Buffer.byteLength(matched.slice(0, 1) + matched.slice(-1)) > 2;
}

/** Every match in turn. Undefined where CMake rejects an empty one, or where its versions disagree. */
export function findAll(pattern: Pattern, text: string): Match[] | undefined {
  const matches: Match[] = [];
  for (let offset = 0; ;) {
    const match = pattern.find(text.slice(offset));
    const [start, end] = match?.[0] ?? [];
    if (!match || end === undefined) return matches;
    if (start === end || (pattern.anchored && offset > 0 && start === 0) || matches.length > 2000) return undefined;
    if (mayCutCharacter(text.slice(offset + (start ?? 0), offset + end))) return undefined;
    matches.push(match.map((range) => range && [range[0] + offset, range[1] + offset]));
    offset += end;
  }
}
