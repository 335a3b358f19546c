import { and, implies, isApproximate, not, or, type Guard, type Guarded } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString } from "../../values/strings";
import { unknown, type Text } from "../../values/text";
import type { Evaluation } from "./evaluation";
import { shift } from "./shift";
import type { Argument } from "./syntax/command";
import type { Statement } from "./syntax/script";

/** An argument as a command receives it. */
export interface Arg extends Guarded<Text> {
  /** Its characters, where they are wholly known. */
  word?: string;
  written: Argument;
  /** The value of the written argument, before it was divided at its semicolons. */
  whole: Text;
}

export interface Call {
  name: string;
  args: Arg[];
  span: Span;
  statement: Statement;
}

export type Handler = (call: Call, evaluation: Evaluation) => void;

/** Handlers by the command's name, in lower case. */
export type Commands = Record<string, Handler>;

/** The first `count` arguments, whichever they are under each condition, and the rest. */
export function take(args: Arg[], count: number): [taken: (Arg | undefined)[], rest: Arg[]] {
  const taken: Arg[] = [];
  while (taken.length < count && args[0]) {
    const { first, present, rest } = shift(args);
    const { written, whole } = args[0];
    taken.push({ guard: present, value: first, word: asString(first), written, whole });
    args = rest;
  }
  return [taken, args];
}

/** The arguments in groups, one for each written argument that gave any. */
export function byWrittenArgument(args: Arg[]): Arg[][] {
  const groups: Arg[][] = [];
  for (const arg of args) {
    const last = groups.at(-1);
    if (last?.[0]?.written === arg.written) last.push(arg);
    else groups.push([arg]);
  }
  return groups;
}

/** The operations of a command such as list(), by their first argument. They get the arguments after it. */
export function withOperations(operations: Commands, other: Handler): Handler {
  const byName = new Map(Object.entries(operations));
  return (call, evaluation) => {
    const [[first], args] = take(call.args, 1);
    const operation = byName.get(first?.word ?? "");
    if (operation) operation({ ...call, args }, evaluation);
    else other(call, evaluation);
  };
}

export function keywords(names: string): ReadonlySet<string> {
  return new Set(names.split(/\s+/).filter(Boolean));
}

/** A keyword, where it is given, with the arguments that follow it. */
export interface Section extends Guarded<Arg[]> {
  keyword: string;
}

/**
 * An argument where it belongs to a section. Approximate guards may put it under a keyword that it never follows, so there
 * it is unknown, unless the keyword is the `last` before it and is given wherever it is.
 */
function argumentWhere(arg: Arg, guard: Guard, section: Section, last?: Section): Arg {
  const isDoubtful = isApproximate(guard) && !(section === last && implies(arg.guard, section.guard));
  if (isDoubtful) return { ...arg, guard, value: unknown(), word: undefined };
  return guard === arg.guard ? arg : { ...arg, guard };
}

/** Arguments grouped by keyword. What comes before any keyword is under "". */
export class Sections {
  private readonly loose: Section = { keyword: "", guard: true, value: [] };
  readonly all = [this.loose];

  /** `capacity` says how many arguments a keyword takes; those beyond it go under "". */
  constructor(args: Arg[], known: ReadonlySet<string>, capacity: (keyword: string) => number = () => Infinity) {
    let open: Guarded<Section>[] = [];
    for (const arg of args) {
      const isKeyword = arg.word !== undefined && known.has(arg.word);
      let unclaimed = arg.guard;
      for (const entry of open) {
        const guard = and(entry.guard, arg.guard);
        if (guard === false) continue;
        if (!isKeyword) entry.value.value.push(argumentWhere(arg, guard, entry.value, this.all.at(-1)));
        if (!isKeyword) unclaimed = guard === arg.guard ? false : and(unclaimed, not(entry.guard));
        if (isKeyword || capacity(entry.value.keyword) === 1) entry.guard = and(entry.guard, not(arg.guard));
      }
      open = open.filter(({ guard }) => guard !== false);
      if (isKeyword) {
        const section = { keyword: arg.word ?? "", guard: arg.guard, value: [] };
        this.all.push(section);
        if (capacity(section.keyword) > 0) open.push({ guard: arg.guard, value: section });
      } else if (unclaimed !== false)
        this.loose.value.push(argumentWhere(arg, unclaimed, this.loose, open.at(-1)?.value ?? this.loose));
    }
  }

  /** Where one of the keywords is given. */
  has(...names: string[]): Guard {
    return this.all.reduce<Guard>(
      (found, { keyword, guard }) => (names.includes(keyword) ? or(found, guard) : found),
      false,
    );
  }

  named(...names: string[]): Section[] {
    return this.all.filter(({ keyword }) => names.includes(keyword));
  }

  values(...names: string[]): Arg[] {
    return this.named(...names).flatMap(({ value }) => value);
  }

  first(name: string): Arg | undefined {
    return take(this.values(name), 1)[0][0];
  }
}
