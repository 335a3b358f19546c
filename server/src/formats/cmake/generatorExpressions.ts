import { equals, opaque } from "../../values/conditions";
import { allOf, and, anyOf, assuming, not, type Guard } from "../../values/guard";
import { limits } from "../../values/limits";
import { asString, guardWhere, outline, slice } from "../../values/strings";
import { choice, concat, concatAll, either, empty, literal, somePiece, type Text, unknown } from "../../values/text";
import type { Arg } from "./call";
import { areEqual, compare, isTrue, operators } from "./comparisons";
import { itemsOf, listOf, semicolon } from "./lists";
import { depthOf } from "./summary";
import { question } from "./symbols";
import { definedElsewhere } from "./targets";

/** The subject of guards that test which language a source is compiled in. */
export const LANGUAGE = "compile language";

const one = literal("1");
const zero = literal("0");
const comma = literal(",");
const truthValue = (guard: Guard) => either(guard, one, zero);
const holds = (text: Text = empty): Guard =>
  guardWhere(text, (form) => (asString(form) === undefined ? question("is 1", form) : asString(form) === "1"));
const content = (parameters: Text[]) =>
  listOf(
    parameters.map((value) => ({ guard: true, value })),
    comma,
  );
const isOneOf = (subject: string, values: Text[]) => anyOf(values.map((value) => equals(subject, outline(value))));
const compilerIs = (ids: Text[]) => opaque(`compiler is ${ids.map(outline).join()}`);

const expressions = new Map<string, (parameters: Text[]) => Text>([
  ["BOOL", ([value = empty]) => truthValue(isTrue(value))],
  ["NOT", ([value]) => truthValue(not(holds(value)))],
  ["AND", (values) => truthValue(allOf(values.map(holds)))],
  ["OR", (values) => truthValue(anyOf(values.map(holds)))],
  ["IF", ([condition, yes = empty, no = empty]) => either(holds(condition), yes, no)],
  ["STREQUAL", ([left = empty, right = empty]) => truthValue(areEqual(left, right))],
  ["CONFIG", (names) => (names.length > 0 ? truthValue(isOneOf("configuration", names)) : unknown())],
  ["COMPILE_LANGUAGE", (names) => (names.length > 0 ? truthValue(isOneOf(LANGUAGE, names)) : unknown())],
  ["COMPILE_LANG_AND_ID", ([name = empty, ...ids]) => truthValue(and(isOneOf(LANGUAGE, [name]), compilerIs(ids)))],
  [
    "TARGET_EXISTS",
    ([name = empty]) =>
      /^[\w-]+::[\w-]+$/.test(outline(name)) ? truthValue(definedElsewhere(outline(name))) : unknown(),
  ],
  ["JOIN", ([list = empty, ...glue]) => listOf(itemsOf(list), content(glue))],
  [
    "LIST",
    ([operation = empty, list = empty, action = empty, added = empty, ...selector]) => {
      const step = `${outline(operation)} ${outline(action)}`;
      if (outline(operation) === "JOIN") return listOf(itemsOf(list), action);
      if (!/^TRANSFORM (AP|PRE)PEND$/.test(step) || selector.length > 0) return unknown();
      const change = (item: Text) => (step.endsWith("PREPEND") ? concat(added, item) : concat(item, added));
      return listOf(itemsOf(list).map(({ guard, value }) => ({ guard, value: change(value) })));
    },
  ],
  ["INSTALL_INTERFACE", () => empty],
  ["SEMICOLON", () => semicolon],
  ["COMMA", () => comma],
  ...["BUILD_INTERFACE", "BUILD_LOCAL_INTERFACE", "LINK_ONLY", "HOST_LINK", "DEVICE_LINK", "TARGET_OBJECTS"].map(
    (name) => [name, content] as const,
  ),
]);

function apply([head = empty, ...parameters]: Text[]): Text {
  const name = asString(head) ?? "";
  const operator = name.startsWith("VERSION_") && operators.get(name);
  if (operator) return truthValue(compare(operator, parameters[0] ?? empty, parameters[1] ?? empty));
  if (/^[A-Z]/.test(name)) return expressions.get(name)?.(parameters) ?? unknown();
  return either(holds(head), content(parameters), empty);
}

function holdsExpression(text: Text): boolean {
  return somePiece(text, (piece) => piece.kind === "literal" && piece.text.includes("$<"));
}

/** The text with its `$<...>` evaluated. Conditions become guards, and the rest is unknown. */
export function generate(written: Text): Text {
  if (!holdsExpression(written)) return written;
  const text = written.flatMap((piece) =>
    piece.kind === "choice"
      ? choice(piece.options.map(({ guard, value }) => ({ guard, value: generate(value) })))
      : piece,
  );
  // For each open expression, its name and its parameters so far.
  const open: Text[][][] = [[[]]];
  const add = (more: Text) => open.at(-1)?.at(-1)?.push(more);
  let done = 0;
  for (const { 0: token, index } of outline(text).matchAll(/\$<|[>:,]/g)) {
    const fields = open.at(-1) ?? [];
    const isText = token === ":" ? fields.length > 1 : token === "," && fields.length === 1;
    if (token !== "$<" && (open.length === 1 || isText)) continue;
    add(slice(text, done, index));
    done = index + token.length;
    if (token === "$<") open.push([[]]);
    else if (token === ">") add(apply(open.pop()?.map(concatAll) ?? []));
    else fields.push([]);
    if (open.length > limits.nesting) break;
  }
  return open.length > 1 ? unknown() : concatAll([...(open[0]?.[0] ?? []), slice(text, done)]);
}

/** Arguments that end up in a list-valued property, as its items. One expression may reach over several arguments. */
export function generatedItems(args: Arg[]): Arg[] {
  const result: Arg[] = [];
  let group: Arg[] = [];
  let depth = 0;
  for (const arg of args) {
    group.push(arg);
    const first = group[0] ?? arg;
    depth += depthOf(arg.value);
    if (depth > 0 && arg !== args.at(-1)) continue;
    if (group.length === 1 && arg.word && !/;|\$</.test(arg.word)) result.push(arg);
    else {
      const text = listOf(group.map(({ guard, value }) => ({ guard: assuming(guard, first.guard), value })));
      for (const { guard, value } of itemsOf(generate(text))) {
        result.push({ ...first, guard: and(first.guard, guard), value, word: asString(value) });
      }
    }
    group = [];
    depth = 0;
  }
  return result;
}
