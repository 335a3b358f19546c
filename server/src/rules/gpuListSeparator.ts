import { componentsOfPackage } from "../catalog/components";
import { isRealTarget } from "../model/gpuLists";
import type { GpuList, Unit } from "../model/model";
import { and, arrival } from "../values/guard";
import { split } from "../values/lists";
import { contains } from "../values/span";
import { asString, outline, spanOf, trim } from "../values/strings";
import { alternatives, type Plain } from "../values/text";
import type { Problem, Rule } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { flowsInto, isOwn, styleOf } from "./support/gpuLists";

const names: Record<string, string> = { ";": "semicolons", ",": "commas", " ": "spaces", "|": "bars" };

export const gpuListSeparator: Rule = {
  code: "gpu-list-separator",
  description: `GPU targets are joined with a separator that their consumer does not split at.

CMake's variables take semicolons or commas; a Makefile's may take anything. \`--offload-arch\` takes commas, or one flag for each target; a comma at the end is information. In Spack the value
of \`amdgpu_target\` is a tuple, which must be joined before it goes into a flag.`,
  example: {
    file: "CMakeLists.txt",
    failing: `set(CMAKE_HIP_ARCHITECTURES "gfx90a gfx942")`,
    corrected: `set(CMAKE_HIP_ARCHITECTURES "gfx90a;gfx942")`,
  },
  *check(unit) {
    for (const list of unit.gpuLists) {
      const accepted = acceptedSeparators(list, unit);
      if (!accepted || list.role !== "built" || isReworked(list, unit) || comesAfterHip(list, unit)) continue;
      yield* printedList(list, accepted);
      if (list.direct) yield* strayCommas(list);
      for (const item of split(list.value, accepted.includes(" ") ? `${accepted}\t\n` : accepted)) {
        for (const { guard, value } of alternatives(item.value)) {
          const meetsWhere = arrival(list.guard, and(item.guard, guard));
          const blanks = unit.ecosystem === "cmake" ? leadingBlank(value, list) : [];
          for (const problem of [...checkItem(trim(value), list, accepted), ...blanks])
            yield { ...problem, meetsWhere };
        }
      }
    }
    for (const flag of unit.flags) {
      if (!isRealTarget(flag.word) || !flag.previous?.startsWith("--offload-arch=")) continue;
      yield {
        severity: "error",
        span: flag.span,
        message: `${flag.word} reaches the compiler as an argument of its own. Join the targets of --offload-arch with commas.`,
        related: [{ span: writtenAt(flag.text, flag.span).span, message: "The list is written here" }],
      };
    }
  },
};

function acceptedSeparators({ separators, splitBy, consumer }: GpuList, { ecosystem, name }: Unit): string | undefined {
  const packaged = ecosystem === "cmake" || consumer !== "GPU_TARGETS" ? [] : componentsOfPackage(ecosystem, name);
  const blank = packaged.some((component) => component.splitsTargetsAtBlanks) ? " " : "";
  // A list that is cut on its way never arrives with its semicolons.
  return separators && separators + blank + (splitBy ? ";" : "");
}

/** A project may take a variable in any form, and convert it before it is read. */
function isReworked(list: GpuList, unit: Unit): boolean {
  const isLater = (other: GpuList) => other.order > list.order && other.consumer === list.consumer;
  return (
    unit.ecosystem === "cmake" &&
    unit.reads.has(list.consumer) &&
    unit.gpuLists.some((other) => isLater(other) && flowsInto(list.value, other))
  );
}

/** Once HIP has read the variable, a project may give it another form in order to print it. */
function comesAfterHip(list: GpuList, { ecosystem, dependencies, settings, unread }: Unit): boolean {
  if (ecosystem !== "cmake" || styleOf(list.consumer) !== "package") return false;
  const finds = dependencies.filter(({ components }) => components.length > 0);
  const isOwnValue = settings.some((each) => each.span === list.span && isOwn(each));
  return isOwnValue && finds.length > 0 && [...finds, ...unread].every(({ order }) => order < list.order);
}

function* leadingBlank(item: Plain, list: GpuList): Iterable<Problem> {
  const target = trim(item);
  if (
    !outline(item).startsWith(" ") ||
    !isRealTarget(outline(target)) ||
    /\s/.test(outline(target)) ||
    !styleOf(list.consumer)
  )
    return;
  yield {
    ...writtenAt(target, list.span, `It reaches ${list.consumer} here`),
    severity: "warning",
    message: `The blank before ${outline(target)} becomes part of its name in ${list.consumer}. Remove it.`,
  };
}

/** Information, since the newest compilers pass over an empty name. No fix: another build may put a target there. */
function* strayCommas({ value, span, guard: reached, consumer }: GpuList): Iterable<Problem> {
  for (const item of split(value, ";")) {
    for (const { guard, value: text } of alternatives(item.value)) {
      const targets = asString(text)?.split(",") ?? [];
      if (targets.pop() !== "" || targets.length === 0 || !targets.every(isRealTarget)) continue;
      yield {
        ...writtenAt(text, span, `It reaches ${consumer} here`),
        severity: "information",
        meetsWhere: arrival(reached, and(item.guard, guard)),
        message: `The comma after ${targets.at(-1)} gives ${consumer} an empty target, which most versions of Clang reject. Remove it.`,
      };
    }
  }
}

/** A list as Python or Scheme prints it, such as ['gfx90a', 'gfx942'] or (gfx90a gfx942). */
function* printedList({ value, span, consumer, entries }: GpuList, accepted: string): Iterable<Problem> {
  if (!/^(\['?|\('?)gfx[^]*[\])]$/.test(outline(value))) return;
  yield {
    severity: "warning",
    span,
    message: `${consumer} gets a list as it is printed, with its brackets. Join the targets with "${accepted.charAt(0)}".`,
    related: entries.slice(1, 2).map((entry) => ({ span: entry.span, message: "The list is written here" })),
  };
}

function* checkItem(item: Plain, list: GpuList, accepted: string): Iterable<Problem> {
  const wanted = accepted.charAt(0);
  const severity = list.direct ? "error" : "warning";
  const advice = `${list.consumer} takes ${names[wanted]} between targets`;
  for (const piece of item) {
    if (piece.kind !== "symbol" || piece.meaning.is !== "targets") continue;
    const { tuple, separator } = piece.meaning;
    if (!tuple && (separator === undefined || accepted.includes(separator.charAt(0)))) continue;
    const given = tuple ? "the text of a Python tuple" : `them joined with ${JSON.stringify(separator)}`;
    yield {
      severity: "warning",
      span: list.span,
      message: `${advice}, but gets ${given}. Join them with "${wanted}".`,
      remedies: [{ intent: "join-targets", span: list.span, separator: wanted }],
    };
  }
  const words = outline(item).split(/[\s;,|]+/);
  const separator = /[\s;,|]/.exec(outline(item))?.[0];
  if (!separator || words.filter(isRealTarget).length < 2) return;
  const corrected = asString(item) && words.join(wanted);
  // A list that is right where it is written goes wrong where it is joined or used.
  const written = spanOf(item);
  const isJoinedThere = item.some(
    (piece) =>
      piece.kind === "literal" &&
      piece.text.includes(separator) &&
      written &&
      piece.span &&
      contains(written, piece.span),
  );
  const related = written ? [{ span: written, message: "The list is written here" }] : [];
  const place = isJoinedThere
    ? writtenAt(item, list.span, `It reaches ${list.consumer} here`)
    : { span: list.span, related };
  yield {
    ...place,
    severity,
    message: `${advice}, not ${names[separator] ?? "blanks"}.`,
    remedies: corrected ? replacing(item, corrected, list.direct) : [],
  };
}
