import { posix } from "node:path";
import { asString, outline, slice } from "../../../values/strings";
import { concat, empty, literal, mapForms, unknown, type Plain, type Text } from "../../../values/text";
import { assign, assignUnknown } from "../assign";
import { keywords, Sections, take, withOperations, type Commands } from "../call";
import { pathText, type Evaluation } from "../evaluation";

/** A part of a known path. Where a symbol may hold a slash, only a known last part tells anything. */
function partOf(path: Plain, part: string): Text {
  const characters = outline(path);
  const nameStart = characters.lastIndexOf("/") + 1;
  const name = asString(slice(path, nameStart));
  if (name === undefined || /\/\/|\\|^\.|\/\.*$|\/\.[^./]|:/.test(characters)) return unknown();
  const dot = part.includes("LAST") || part === "NAME_WLE" ? name.lastIndexOf(".") : name.indexOf(".");
  const nameEnd = dot < 0 ? characters.length : nameStart + dot;
  if (/^(DIRECTORY|PATH|PARENT_PATH)$/.test(part)) return slice(path, 0, nameStart > 1 ? nameStart - 1 : nameStart);
  if (/^(NAME|FILENAME)$/.test(part)) return slice(path, nameStart);
  if (/^(NAME_WL?E|STEM)$/.test(part)) return slice(path, nameStart, nameEnd);
  return /^((LAST_)?EXT|EXTENSION)$/.test(part) ? slice(path, nameEnd) : unknown();
}

export function absolutePath(path: Plain, base: Text | undefined, evaluation: Evaluation): Text {
  const known = asString(path);
  if (known === undefined) return outline(path).includes("/..") ? unknown() : path;
  const directory = base ? evaluation.projectPath(base) : evaluation.directory;
  const own = directory && evaluation.projectPath(path, directory);
  if (own) return pathText(own);
  return known.startsWith("/") && posix.resolve(known) === known ? path : unknown();
}

const componentKeywords = keywords("BASE_DIR CACHE");
const outputKeyword = keywords("OUTPUT_VARIABLE");

export const pathCommands: Commands = {
  get_filename_component({ args, span }, evaluation) {
    const [[target, path, mode], rest] = take(args, 3);
    const part = mode?.word ?? "";
    const base = new Sections(rest, componentKeywords).first("BASE_DIR")?.value;
    const value = mapForms(path?.value ?? empty, (form) =>
      part === "ABSOLUTE" || part === "REALPATH" ? absolutePath(form, base, evaluation) : partOf(form, part),
    );
    assign(target, value, span, evaluation);
  },

  cmake_path: withOperations(
    {
      GET({ args, span }, evaluation) {
        const path = args[0]?.word && args.length === 3 ? evaluation.read(args[0].word) : unknown();
        assign(
          args.at(-1),
          mapForms(path, (form) => partOf(form, args[1]?.word ?? "")),
          span,
          evaluation,
        );
      },
      SET({ args: [target, ...rest], span }, evaluation) {
        assign(target, (rest.length === 1 && rest[0]?.value) || unknown(), span, evaluation);
      },
      APPEND({ args: [source, ...rest], span }, evaluation) {
        const sections = new Sections(rest, outputKeyword);
        const start = source?.word ? evaluation.read(source.word) : unknown();
        const parts = sections
          .values("")
          .map(({ word, guard, value }) => (guard === true && /^\w/.test(word ?? "") ? value : undefined));
        const isSimple = /[^/]$/.test(outline(start)) && parts.every((part) => part !== undefined);
        const value = isSimple ? concat(start, ...parts.flatMap((part) => [literal("/"), part])) : unknown();
        assign(sections.first("OUTPUT_VARIABLE") ?? source, value, span, evaluation);
      },
    },
    ({ args, span }, evaluation) => {
      const output = new Sections(args, outputKeyword).first("OUTPUT_VARIABLE");
      const answers = /^(HAS_|IS_|COMPARE|NATIVE_PATH|HASH|CONVERT)/.test(args[0]?.word ?? "");
      const last = args.findLast(({ word }) => word !== "NORMALIZE");
      assignUnknown([output ?? (answers ? last : args[1])], span, evaluation);
    },
  ),
};
