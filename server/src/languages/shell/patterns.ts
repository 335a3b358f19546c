import type { Budget } from "../../values/budget";
import { outline, slice } from "../../values/strings";
import { concatAll, type Plain, type Text } from "../../values/text";

type Token = "*" | ((character: string) => boolean);

/** A glob pattern, in which a backslash makes the next character stand for itself. */
export interface Pattern {
  source: string;
  tokens: Token[];
  /** The one string that it matches, if it has no wildcard. */
  exact?: string;
}

export function escapePattern(characters: string): string {
  return characters.replace(/[\\*?[\]!^-]/g, "\\$&");
}

export function exactly(characters: string): Pattern | undefined {
  return compilePattern(escapePattern(characters));
}

/** Undefined for a pattern with a named class, which depends on the locale. */
export function compilePattern(source: string): Pattern | undefined {
  if (source.includes("[:")) return undefined;
  const written = source.match(/\\[^]|\[[!^]?(?:\\[^]|[^\\])(?:\\[^]|[^\]\\])*\]|[^]/g) ?? [];
  const isWild = (token: string) => /^[*?]$|^\[./.test(token);
  const tokens = written.map((token): Token => {
    if (!isWild(token)) return (character) => character === token.at(-1);
    return token === "*" ? "*" : token === "?" ? () => true : characterClass(token.slice(1, -1));
  });
  return { source, tokens, exact: written.some(isWild) ? undefined : written.map((token) => token.at(-1)).join("") };
}

function characterClass(body: string): (character: string) => boolean {
  const negated = /^[!^]./.test(body);
  const ranges = [...body.slice(Number(negated)).matchAll(/\\?([^])(?:-\\?([^]))?/g)];
  return (character) => negated !== ranges.some(([, from = "", to = from]) => from <= character && character <= to);
}

/** Where the matches that begin at `start` end, shortest first. It does not backtrack. */
function matchEnds(tokens: Token[], subject: string, start: number, budget: Budget): number[] {
  const ends = [];
  let states = new Set([0]);
  for (let at = start; states.size > 0 && at <= subject.length; at++) {
    const next = new Set<number>();
    for (const state of states) {
      const token = tokens[state];
      if (token === undefined) ends.push(at);
      else if (token === "*") {
        states.add(state + 1);
        next.add(state);
      } else if (token(subject.charAt(at))) next.add(state + 1);
    }
    budget.step(undefined, states.size / 16);
    states = next;
  }
  return ends;
}

export function matches({ tokens }: Pattern, subject: string, budget: Budget): boolean {
  return matchEnds(tokens, subject, 0, budget).at(-1) === subject.length;
}

/** The length of the shortest or longest match at one end: "#" and "##" at the start, "%" and "%%" at the end. */
export function edgeMatch({ tokens }: Pattern, subject: string, edge: string, budget: Budget): number | undefined {
  const ends = edge.startsWith("#")
    ? matchEnds(tokens, subject, 0, budget)
    : matchEnds(tokens.toReversed(), subject.split("").reverse().join(""), 0, budget);
  return ends.at(edge.length === 1 ? 0 : -1);
}

/** Replaces the first match, or all, in a text that is wholly known. */
export function replaceMatches(text: Plain, pattern: Pattern, replacement: Text, all: boolean, budget: Budget): Text {
  const subject = outline(text);
  if (subject === "") return pattern.tokens.length > 0 && matches(pattern, "", budget) ? replacement : text;
  const parts: Text[] = [];
  let kept = 0;
  for (let at = 0; at < subject.length && (all || parts.length === 0); at = Math.max(at + 1, kept)) {
    const end = matchEnds(pattern.tokens, subject, at, budget).at(-1) ?? at;
    if (end === at) continue;
    parts.push(slice(text, kept, at), replacement);
    kept = end;
  }
  return concatAll([...parts, slice(text, kept)]);
}
