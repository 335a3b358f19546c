import { basename, dirname, extname, isAbsolute, join, parse, relative, sep } from "node:path";
import { recordPaths } from "../../../model/paths";
import { always } from "../../../values/guard";
import { asString, outline, replace } from "../../../values/strings";
import { empty, literal, mapForms, unknown, type Text } from "../../../values/text";
import { assign, assignUnknown } from "../assign";
import { keywords, Sections, take, withOperations, type Commands, type Handler } from "../call";
import { constantOf } from "../comparisons";
import { pathText, type Evaluation } from "../evaluation";
import { listOf } from "../lists";
import { patternOf } from "../patterns";
import { versionFileContent } from "../versions";
import { absolutePath } from "./paths";
import { readTemplateText } from "./templates";

const readFile: Handler = ({ args, span }, evaluation) => {
  const [[path, target]] = take(args, 2);
  const content = mapForms(path?.value ?? empty, (form) =>
    /\/\.info\/version(-dev)?$/.test(outline(form)) ? versionFileContent() : unknown(span),
  );
  assign(target, content, span, evaluation);
};

const mostMatches = 300;

/** Nearly all globs have one star, for which the engine of regular expressions is far too slow. */
function wildcardOf(part: string): (name: string) => boolean {
  const [, head, tail = ""] = /^([^*?]*)\*([^*?]*)$/.exec(part) ?? [];
  if (head !== undefined) return (name) => name.startsWith(head) && name.slice(head.length).endsWith(tail);
  const source = part
    .replace(/[^\w*?]/g, "\\$&")
    .replaceAll("*", ".*")
    .replaceAll("?", ".");
  return (name) => !!patternOf(`^${source}$`)?.find(name);
}

/** Undefined where the source tree does not tell: a file that is missing may yet be generated. */
function matchingPaths(glob: Text, evaluation: Evaluation): string[] | undefined {
  const { files, budget } = evaluation;
  const path = evaluation.projectPath(glob);
  if (!path || /[[\]]/.test(path)) return undefined;
  const { root } = parse(path);
  let found = [root];
  for (const part of path.slice(root.length).split(sep)) {
    const fits = /[*?]/.test(part) ? wildcardOf(part) : undefined;
    if (fits && found.some((directory) => dirname(directory) === directory)) return undefined;
    found = found.flatMap((directory) =>
      (fits ? files.list(directory).filter(fits) : [part]).map((name) => join(directory, name)),
    );
    budget.step(undefined, found.length);
    if (found.length > mostMatches) return undefined;
  }
  found = /[*?][^/]*$/.test(path) ? found : found.filter((each) => files.exists(each));
  return found.length > 0 ? found : undefined;
}

/** The files below a directory whose names fit the glob's last part. A name with a dot is taken for a file's. */
function matchingBelow(glob: Text, evaluation: Evaluation): string[] | undefined {
  const path = evaluation.projectPath(glob);
  if (!path || /[*?[\]]/.test(dirname(path)) || !/^\*\.\w+$/.test(basename(path))) return undefined;
  const directories = [dirname(path)];
  const found = [] as string[];
  let seen = 0;
  for (const directory of directories) {
    const names = evaluation.files.list(directory);
    if ((seen += names.length) > mostMatches || dirname(directory) === directory) return undefined;
    for (const name of names) {
      if (name.endsWith(extname(path))) found.push(join(directory, name));
      else if (!name.includes(".")) directories.push(join(directory, name));
    }
  }
  evaluation.budget.step(undefined, seen);
  return found.length > 0 ? found.sort() : undefined;
}

const globKeywords = keywords("LIST_DIRECTORIES RELATIVE CONFIGURE_DEPENDS FOLLOW_SYMLINKS");

const globbing =
  (match: typeof matchingPaths): Handler =>
  ({ args, span }, evaluation) => {
    const [[target], rest] = take(args, 1);
    const sections = new Sections(rest, globKeywords, (keyword) => (/^(CONFIGURE|FOLLOW)/.test(keyword) ? 0 : 1));
    const base = sections.first("RELATIVE");
    const from = base && evaluation.projectPath(base.value);
    const listsDirectories = sections.first("LIST_DIRECTORIES")?.word;
    const isUsual = !listsDirectories || constantOf(listsDirectories) === (match === matchingPaths);
    const isFollowed = (!base || from) && isUsual;
    const items = sections.values("").flatMap(({ guard, value }) => {
      const paths = isFollowed ? match(value, evaluation) : undefined;
      const texts = paths?.map((path) => pathText(from ? relative(from, path) : path)) ?? [unknown(span)];
      return texts.map((text) => ({ ...always(text), guard }));
    });
    assign(target, listOf(items), span, evaluation);
  };

const operations: Commands = {
  READ: readFile,
  STRINGS: readFile,
  CONFIGURE({ args }, evaluation) {
    for (const { value } of args) readTemplateText(value, evaluation);
  },
  GLOB: globbing(matchingPaths),
  GLOB_RECURSE: globbing(matchingBelow),
  TO_CMAKE_PATH({ args, span }, evaluation) {
    const path = args.length === 2 ? args[0]?.value : undefined;
    const isSimple = path && !/:|\/$|\/\//.test(outline(path));
    assign(args.at(-1), isSimple ? replace(path, "\\", literal("/")) : unknown(), span, evaluation);
  },
  REAL_PATH({ args, span }, evaluation) {
    const [[path, target], options] = take(args, 2);
    const value = mapForms(path?.value ?? empty, (form) =>
      options.length > 0 ? unknown() : absolutePath(form, undefined, evaluation),
    );
    assign(target, value, span, evaluation);
  },
  RELATIVE_PATH({ args, span }, evaluation) {
    const [[target, ...ends]] = take(args, 3);
    const [from, to] = ends.map((end) => asString(end?.value ?? empty));
    const isKnown =
      from && to && isAbsolute(from) && isAbsolute(to) && !to.endsWith("/") && !relative(from, to).endsWith("..");
    assign(target, isKnown ? pathText(relative(from, to)) : unknown(), span, evaluation);
  },
};

const otherOperation: Handler = ({ args, span }, evaluation) => {
  const operation = args[0]?.word ?? "";
  const results = args.filter((_, index) =>
    /^(STATUS|LOG|RESULT|\w+_VAR|RESULT_VARIABLE)$/.test(args[index - 1]?.word ?? ""),
  );

  if (/^(SIZE|MD5|SHA.*|TIMESTAMP|READ_SYMLINK|TO_NATIVE_PATH)$/.test(operation)) results.push(...args.slice(2, 3));
  assignUnknown(results, span, evaluation);
};

export const fileCommands: Commands = {
  file: withOperations(operations, otherOperation),

  install({ args, span }, { recorder }) {
    if (!/^(FILES|PROGRAMS)$/.test(args[0]?.word ?? "") || args.some(({ word }) => word === "OPTIONAL")) return;
    const end = args.findIndex(({ word }) => word === "DESTINATION" || word === "TYPE");
    for (const { value, guard } of args.slice(1, end)) recordPaths(recorder, value, "needed", { span, guard });
  },
};
