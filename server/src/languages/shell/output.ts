import { always } from "../../values/guard";
import { join, type List } from "../../values/lists";
import { asString, cut, mapCharacters, meaningOf, outline, slice } from "../../values/strings";
import {
  alternatives,
  concat,
  concatAll,
  empty,
  literal,
  mapForms,
  somePiece,
  symbol,
  type Text,
} from "../../values/text";
import { mapKnown, replaced } from "./parameters";

const newline = literal("\n");

export function withoutFinalNewlines(text: Text): Text {
  const trimmed = (form: Text) => {
    const characters = outline(form);
    let end = characters.length;
    while (characters.charAt(end - 1) === "\n") end--;
    return slice(form, 0, end);
  };
  const rest = trimmed(text);
  const mayEndLine = somePiece(rest.slice(-1), (piece) => piece.kind === "literal" && piece.text.endsWith("\n"));
  return mayEndLine ? mapForms(rest, trimmed) : rest;
}

function unescaped(characters: string): string | undefined {
  if (/\\[^nt]|\\$/.test(characters)) return undefined;
  return characters.replaceAll("\\n", "\n").replaceAll("\\t", "\t");
}

function echo(words: List): Text | undefined {
  const option = /^-[neE]+$/.exec(outline(words[0]?.value ?? empty))?.[0] ?? "";
  const line = join(words.slice(option ? 1 : 0), literal(" "));
  const hasEscapes = somePiece(line, (piece) => piece.kind === "literal" && piece.text.includes("\\"));
  if (hasEscapes && option.includes("e")) return undefined;
  return option.includes("n") ? line : concat(line, newline);
}

/** Formats whose only conversion is `%s`. */
export function printf(words: List): Text | undefined {
  const [first, ...values] = outline(words[0]?.value ?? empty) === "--" ? words.slice(1) : words;
  const format = first?.guard === true ? asString(first.value) : undefined;
  if (!first || format === undefined || /%(?!s)/.test(format) || unescaped(format) === undefined) return undefined;
  const parts = cut(
    first.value.filter((piece) => piece.kind === "literal"),
    "%s",
  ).map((part) => (outline(part).includes("\\") ? literal(unescaped(outline(part)) ?? "") : part));
  const count = parts.length - 1;
  const once = (given: List) => concatAll(parts.flatMap((part, at) => [part, given[at]?.value ?? empty]));
  if (count === 0 || values.length === 0) return once([]);
  if (count === 1)
    return join(
      values.map((each) => ({ guard: each.guard, value: once([each]) })),
      empty,
    );
  if (values.some(({ guard }) => guard !== true)) return undefined;
  const rounds = Array.from({ length: Math.ceil(values.length / count) }, (_, round) => round * count);
  return concatAll(rounds.map((start) => once(values.slice(start, start + count))));
}

function tr(operands: string[], input: Text): Text | undefined {
  const [from, to] = operands.map(unescaped);
  if (operands.length !== 2 || !from || !to) return undefined;
  if (/^(\[:upper:\] \[:lower:\]|A-Z a-z)$/.test(`${from} ${to}`))
    return mapKnown(input, (form) => mapCharacters(form, (each) => each.toLowerCase()));
  if (from === "-d" && !/.-.|\[/s.test(to)) return [...to].reduce((text, each) => replaced(text, each, empty), input);
  return from.length === 1 && to.length === 1 ? replaced(input, from, literal(to)) : undefined;
}

/** Scripts of the form `s/old/new/`, with or without `g`, where neither part holds anything special. */
function sed(operands: string[], input: Text): Text | undefined {
  const scripts = operands.filter((operand) => operand !== "-e");
  if (scripts.length === 0 || (scripts.length > 1 && operands.length !== scripts.length * 2)) return undefined;
  let text = input;
  for (const script of scripts) {
    const [, mark = "", old = "", added = "", all] =
      /^s([/|,:#@])([\w ;,:=-]+)\1([\w ;,:=.+-]*)\1(g?)$/.exec(script) ?? [];
    if (!old || (old + added).includes(mark)) return undefined;
    // Without "g" only the first of a line changes, which is all of them where there is just one.
    const isSingle = () => alternatives(text).every(({ value }) => outline(value).split(old).length <= 2);
    if (!all && (old.length === 1 || !isSingle())) return undefined;
    text = replaced(text, old, literal(added));
  }
  return text;
}

function cutFields(operands: string[], input: Text): Text | undefined {
  const [, delimiter, first, last = first] = /^-d(.)-f([1-9])(?:-([1-9]))?$/.exec(operands.join("")) ?? [];
  if (!delimiter) return undefined;
  const line = withoutFinalNewlines(input);
  const meaning = meaningOf(line);
  if (meaning?.is === "version" && !meaning.part && delimiter === "." && first === last) {
    const part = (["major", "minor"] as const)[Number(first) - 1];
    if (part) return symbol({ ...meaning, part });
  }
  if (asString(line)?.includes("\n") !== false || input.length === 0) return undefined;
  const fields = cut(
    line.filter((piece) => piece.kind === "literal"),
    delimiter,
  );
  const picked = fields.length === 1 ? fields : fields.slice(Number(first) - 1, Number(last));
  return concat(join(picked.map(always), literal(delimiter)), newline);
}

function paste(input: Text, separator: string): Text {
  const lines = mapForms(input, (form) => slice(form, 0, outline(form).replace(/\n$/, "").length));
  return concat(replaced(lines, "\n", literal(separator)), newline);
}

function hipconfig([option = ""]: string[]): Text | undefined {
  if (/^(-R|--rocmpath)$/.test(option)) return symbol({ is: "rocm-root" });
  return /^(-v|--version)$/.test(option) ? symbol({ is: "version", of: "hip" }) : undefined;
}

/** What a program prints, where that follows from its arguments and its input. */
export function outputOf(program: string, words: List, input: Text | undefined): Text | undefined {
  if (program === "echo") return echo(words);
  if (program === "printf") return printf(words);
  if (
    /^(cat|cut)$/.test(program) &&
    /(\uFFFC|rocm[^/]*)\/\.info\/version$/.test(outline(words.at(-1)?.value ?? empty))
  ) {
    return outputOf(program, words.slice(0, -1), symbol({ is: "version", of: "rocm" }));
  }
  const operands = words.flatMap(({ guard, value }) => (guard === true ? (asString(value) ?? []) : []));
  if (operands.length < words.length) return undefined;
  // ROCm's packages are built for no other system.
  if (program === "uname" && /^(-s)?$/.test(operands.join())) return concat(literal("Linux"), newline);
  if (program === "hipconfig") return hipconfig(operands);
  if (!input || somePiece(input, (piece) => piece.kind === "symbol" && piece.meaning.is === "output")) return undefined;
  if (program === "tr") return tr(operands, input);
  if (program === "sed") return sed(operands, input);
  if (program === "cut") return cutFields(operands, input);
  if (program === "cat" && operands.length === 0) return input;
  const separator = program === "paste" ? /^-s-?d(.)-?$/.exec(operands.join(""))?.[1] : undefined;
  return separator ? paste(input, separator) : undefined;
}
