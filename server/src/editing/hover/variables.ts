import type { Variable } from "../../catalog/variables";
import type { Carrier } from "../../model/model";
import { PACKAGE, ROCM } from "../../values/conditions";
import { isDecision, or, type Guard, type Guarded } from "../../values/guard";
import { split } from "../../values/lists";
import type { Test } from "../../values/tests";
import { alternatives, isPlain, type Meaning, type Text } from "../../values/text";
import { code, paragraphs } from "./markdown";

const mostForms = 8;
const mostLines = 30;
const longestValue = 400;

export function describeVariable({ name, summary, where, targets }: Variable): string {
  const kinds = where.map((place) => (place === "cmake" ? "CMake" : place)).join(" or ");
  const separators = Array.from(targets?.separators ?? "", (each) => (each === " " ? "a space" : code(each)));
  return paragraphs(
    `**${name}** (${kinds} variable)`,
    summary,
    targets && `Between two targets goes ${separators.join(" or ")}.`,
  );
}

function placeholder(meaning: Meaning): string {
  if (meaning.is === "input") return `‹${meaning.name} as given›`;
  if (meaning.is === "output") return `‹output of ${meaning.programs.join(" | ") || "a command"}›`;
  return { "rocm-root": "‹ROCm root›", version: "‹version›", targets: "‹chosen targets›", unknown: "‹unknown›" }[
    meaning.is
  ];
}

function show(text: Text): string {
  const shown = text
    .map((piece) =>
      piece.kind === "literal" ? piece.text : piece.kind === "symbol" ? placeholder(piece.meaning) : "…",
    )
    .join("");
  if (shown.trim() === "") return "nothing";
  return code(shown.length > longestValue ? `${shown.slice(0, longestValue)}…` : shown);
}

/** A setting's subject is a switch, or a phrase such as "NAME is given". Other phrases are not fit to show. */
function describeSetting(subject: string, holds: boolean): string | undefined {
  const is = holds ? "is" : "is not";
  const [, name, state] = /^(\S+) (?:is )?(given|found|empty|changed)$/.exec(subject) ?? [];
  if (name) return `${code(name)} ${is} ${state}`;
  const [, kind, item = ""] = /^(environment|TARGET) (\S+)$/.exec(subject) ?? [];
  if (kind) return `${code(item)} ${is} ${kind === "TARGET" ? "a target" : "set"}`;
  return /^(USE )?\S+$/.test(subject) ? `${code(subject)} is ${holds ? "on" : "off"}` : undefined;
}

function describeTest(test: Test, holds: boolean): string | undefined {
  const subject = test.subject === ROCM ? "ROCm" : test.subject === PACKAGE ? "the version" : code(test.subject);
  if (test.kind === "atLeast") return `${subject} is ${holds ? "at least" : "below"} ${test.version}`;
  if (test.kind === "equals") return `${subject} is ${holds ? "" : "not "}${code(test.value)}`;
  return test.kind === "setting" ? describeSetting(test.subject, holds) : undefined;
}

/** Spelt out only where the guard is one chain of tests that all have names. */
function describeGuard(guard: Guard): string {
  const clauses = [];
  while (isDecision(guard) && (guard.yes === false || guard.no === false)) {
    clauses.push(describeTest(guard.test, guard.no === false));
    guard = guard.yes || guard.no;
  }
  if (guard !== true || clauses.includes(undefined)) return " in some builds";
  return clauses.length > 0 ? ` if ${clauses.join(" and ")}` : "";
}

/** Each different text once, with the condition under which it holds. */
function describeEach(texts: readonly Guarded<Text>[]): string[] {
  const guards = new Map<string, Guard>();
  for (const { guard, value } of texts) guards.set(show(value), or(guards.get(show(value)) ?? false, guard));
  return Array.from(guards, ([shown, guard]) => shown + describeGuard(guard));
}

function list(lines: string[]): string {
  const shown =
    lines.length > mostLines ? [...lines.slice(0, mostLines), `and ${lines.length - mostLines} more`] : lines;
  return shown.map((line) => `- ${line}`).join("\n");
}

/** `carriers` are the evaluations of one place: several where it is in a loop or a function. */
export function describeValues(name: string, carriers: Carrier[]): string {
  const values = carriers.map(({ value }) => value);
  const forms = values.map(alternatives);
  // Independent conditions multiply the forms of a list, but not its items.
  const isWidened = (index: number) => forms[index]?.length === 1 && !isPlain(values[index] ?? []);
  if (forms.some((each, index) => each.length > mostForms || isWidened(index))) {
    return paragraphs(`${code(name)} holds`, list(describeEach(values.flatMap((value) => split(value, ";, \t\n")))));
  }
  const lines = describeEach(forms.flat());
  const lead = `${code(name)} evaluates to`;
  return lines.length === 1 ? `${lead} ${lines.join("")}` : paragraphs(lead, list(lines));
}
