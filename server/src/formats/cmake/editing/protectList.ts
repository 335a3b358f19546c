import type { Renderings, Site } from "../../../editing/editing";
import { indentAt, insertion, replacement } from "../../../editing/edits";
import type { SourceFile } from "../../../languages/source";
import type { Span } from "../../../values/span";
import { statementAt, type Statement, type Word } from "./text";

/** The ways to keep a list of targets in one argument. */
export function* protectList({ file }: Site, { span: list }: { span: Span }): Renderings {
  const statement = statementAt(file, list.start);
  if (!statement) return;
  const { name, args } = statement;
  const pointed = args.filter(({ start, end }) => start <= list.start && list.start < end);
  const covered = args.filter(({ start, end }) => list.start <= start && end <= list.end);
  if (pointed.length > 0 && covered.length > 1) return yield* joined(file, covered);
  // Where the list's place is the whole statement, each argument that can hold several items is tried.
  for (const word of pointed.length > 0 ? pointed : args.filter(({ text }) => /;|\$\{/.test(text))) {
    const keyword = args.slice(0, args.indexOf(word)).findLast(({ text }) => /^[A-Z_]+$/.test(text));
    if (name === "externalproject_add" && keyword?.text === "CMAKE_ARGS") yield* cached(file, args, keyword, word);
    else yield* quoted(file, statement, word);
  }
}

/** Targets that were written as an argument each. */
function* joined(file: SourceFile, words: Word[]): Renderings {
  const range = { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
  const items = words.map(({ text }) => text.replace(/^"(.*)"$/, "$1"));
  if (/[\\#[]/.test(file.text.slice(range.start, range.end)) || items.some((item) => item.includes('"'))) return;
  yield [replacement(file, range, `"${items.join(";")}"`)];
}

function* quoted(file: SourceFile, { name, args }: Statement, word: Word): Renderings {
  // Without VERBATIM the quotes do not reach the shell.
  const lacksVerbatim = name.startsWith("add_custom_") && !args.some(({ text }) => text === "VERBATIM");
  const verbatim = lacksVerbatim ? [insertion(file, args.at(-1)?.end ?? word.end, " VERBATIM")] : [];
  if (!/["\\]/.test(word.text)) yield [replacement(file, word, `"${word.text}"`), ...verbatim];
  else if (lacksVerbatim && /^"[^"]*"$/.test(word.text)) yield verbatim;
}

/** Moves an argument from CMAKE_ARGS to CMAKE_CACHE_ARGS, which keeps lists whole. */
function* cached(file: SourceFile, args: Word[], keyword: Word, word: Word): Renderings {
  const bare = word.text.replaceAll('"', "");
  const typed = `"${bare.replace(/^(-D\w+)=/, "$1:STRING=")}"`;
  const index = args.indexOf(word);
  const [previous, next, last] = [args[index - 1], args[index + 1], args.at(-1)];
  if (!bare.startsWith("-D") || bare.includes("\\") || !previous || !last) return;
  if (previous === keyword && (!next || /^[A-Z_]+$/.test(next.text))) {
    return yield [replacement(file, keyword, "CMAKE_CACHE_ARGS"), replacement(file, word, typed)];
  }
  const startsLine = file.text.slice(args[args.indexOf(keyword) - 1]?.end, keyword.start).includes("\n");
  const gap = startsLine ? `\n${indentAt(file.text, keyword.start)}` : " ";
  const start = file.text.slice(previous.end, word.start).trim() === "" ? previous.end : word.start;
  yield [replacement(file, { start, end: word.end }, ""), insertion(file, last.end, `${gap}CMAKE_CACHE_ARGS ${typed}`)];
}
