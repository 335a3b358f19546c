import type { Variable } from "../../catalog/variables";
import type { Carrier } from "../../model/model";
import { PACKAGE, ROCM } from "../../values/conditions";
import { isDecision, type Guard } from "../../values/guard";
import { split } from "../../values/lists";
import type { Test } from "../../values/tests";
import { alternatives, type Meaning, type Text } from "../../values/text";
import { code, paragraphs } from "./markdown";

const mostForms = 8;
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

function describeTest(test: Test, holds: boolean): string | undefined {
  const subject = test.subject === ROCM ? "ROCm" : test.subject === PACKAGE ? "the version" : code(test.subject);
  if (test.kind === "atLeast") return `${subject} is ${holds ? "at least" : "below"} ${test.version}`;
  if (test.kind === "equals") return `${subject} is ${holds ? "" : "not "}${code(test.value)}`;
  return test.kind === "setting" ? `${subject} is ${holds ? "on" : "off"}` : undefined;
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

function formsOf({ value }: Carrier): string[] {
  return alternatives(value).map((form) => show(form.value) + describeGuard(form.guard));
}

/** `carriers` are the evaluations of one place: several where it is in a loop or a function. */
export function describeValues(name: string, carriers: Carrier[]): string {
  const forms = [...new Set(carriers.flatMap(formsOf))];
  const [only] = carriers;
  const list = (lines: string[]) => lines.map((line) => `- ${line}`).join("\n");
  // Independent conditions multiply the forms of a list, but not its items.
  if (
    only &&
    carriers.length === 1 &&
    (forms.length > mostForms || (forms.length === 1 && only.value.some(isChoice)))
  ) {
    const items = split(only.value, ";, \t\n").map((item) => show(item.value) + describeGuard(item.guard));
    return paragraphs(`${code(name)} holds`, list([...new Set(items)].slice(0, 5 * mostForms)));
  }
  if (forms.length === 1) return `${code(name)} evaluates to ${forms.join("")}`;
  const more = forms.length > 2 * mostForms ? [`and ${forms.length - 2 * mostForms} more`] : [];
  return paragraphs(`${code(name)} evaluates to`, list([...forms.slice(0, 2 * mostForms), ...more]));
}

function isChoice(piece: Text[number]): boolean {
  return piece.kind === "choice";
}
