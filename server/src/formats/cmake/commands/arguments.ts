import { isRealTarget, recordPossibleGpus } from "../../../model/gpuLists";
import { always, and, anyOf, implies, not } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { asString } from "../../../values/strings";
import { either, empty, literal, unknown } from "../../../values/text";
import { Sections, take, type Arg, type Call, type Commands } from "../call";
import type { Evaluation } from "../evaluation";
import { argsOf } from "../expand";
import { itemsOf, listOf } from "../lists";
import { isOpenEnded } from "../symbols";
import { replace } from "../../../values/strings";

const yes = literal("TRUE");
const no = literal("FALSE");

/** The arguments of the running function from `start` on, each kept whole. */
function ownArguments(start: number, { written }: Arg, evaluation: Evaluation): Arg[] {
  const count = asString(evaluation.read("ARGC"));
  if (count === undefined) {
    return take(argsOf({ ...written, quoted: false }, evaluation.read("ARGV"), evaluation), start)[1];
  }
  return Array.from({ length: Math.max(Number(count) - start, 0) }, (_, index) =>
    argsOf({ ...written, quoted: true }, evaluation.read(`ARGV${start + index}`), evaluation),
  ).flat();
}

/** A list of GPUs after a keyword for one value, in a file that never looks at what is left over. */
function recordSurplus(given: Arg[], singles: string[], span: Span, { recorder, files }: Evaluation): void {
  given.forEach(({ word = "", guard }, at) => {
    const isGpu = (arg?: Arg) => !!arg?.word && isRealTarget(arg.word) && implies(arg.guard, guard);
    if (!singles.includes(word) || !isGpu(given[at + 1]) || !isGpu(given[at + 2])) return;
    if (files.read(span.file)?.text.includes("UNPARSED_ARGUMENTS")) return;
    recordPossibleGpus(recorder, word, listOf(given.slice(at + 1, at + 3)), { span }, "one-value");
  });
}

function parseArguments({ args, span }: Call, evaluation: Evaluation): void {
  const { variables } = evaluation;
  const fromFunction = args[0]?.word === "PARSE_ARGV";
  const [[prefix, ...lists], rest] = take(args.slice(fromFunction ? 2 : 0), 4);
  if (!prefix?.word) return;
  const [options = [], singles = [], multiples = []] = lists.map((list) =>
    itemsOf(list?.value ?? empty).flatMap(({ value }) => asString(value) ?? []),
  );
  const given = fromFunction
    ? ownArguments(Number(args[1]?.word) || 0, prefix, evaluation)
    : rest.flatMap((arg) =>
        argsOf({ ...arg.written, quoted: false }, arg.value, evaluation).map((item) => ({
          ...item,
          guard: and(arg.guard, item.guard),
        })),
      );
  const capacity = (keyword: string) => (options.includes(keyword) ? 0 : singles.includes(keyword) ? 1 : Infinity);
  const sections = new Sections(given, new Set([...options, ...singles, ...multiples]), capacity);
  recordSurplus(given, singles, span, evaluation);
  // Unknown arguments where a keyword could stand may hold any keyword.
  const isOpen = anyOf(
    sections.values("").map(({ guard, value, written }) => !written.quoted && isOpenEnded(value) && guard),
  );

  const keep = (keyword: string, items: Arg[]) => {
    const present = anyOf(items.map(({ guard }) => guard));
    const isEscaped = fromFunction && !singles.includes(keyword);
    const value = listOf(
      isEscaped ? items.map((item) => ({ ...item, value: replace(item.value, ";", literal("\\;")) })) : items,
    );
    recordPossibleGpus(evaluation.recorder, keyword, value, { span });
    const mayBeGiven = and(isOpen, not(present));
    variables.scope.set(`${prefix.word}_${keyword}`, {
      value: either(mayBeGiven, unknown(), value),
      defined: mayBeGiven === false ? present : anyOf([present, and(mayBeGiven, evaluation.flow.undecidable())]),
    });
  };
  for (const name of options) {
    evaluation.provide(`${prefix.word}_${name}`, either(sections.has(name), yes, either(isOpen, unknown(), no)));
  }
  for (const name of singles)
    keep(
      name,
      take(sections.values(name).reverse(), 1)[0].flatMap((arg) => (arg?.value.length ? arg : [])),
    );
  for (const name of multiples) keep(name, sections.values(name));
  keep("UNPARSED_ARGUMENTS", sections.values(""));
  const isComplete = sections.all.every(
    ({ keyword, value }) => keyword === "" || capacity(keyword) === 0 || value.length > 0,
  );
  keep("KEYWORDS_MISSING_VALUES", isComplete ? [] : [{ ...prefix, ...always(unknown()) }]);
}

export const argumentCommands: Commands = { cmake_parse_arguments: parseArguments };
