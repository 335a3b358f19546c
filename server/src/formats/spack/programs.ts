import { runProgram, runScript } from "../../languages/commands";
import { itemsOf } from "../../languages/python/collections";
import { textOf, truthOf } from "../../languages/python/conversions";
import { argument, callable, none, text, unknownValue } from "../../languages/python/values";
import type { Call, HostObject, Item, Value } from "../../languages/python/values";
import type { Span } from "../../values/span";
import { outline } from "../../values/strings";
import { symbol, type Text } from "../../values/text";
import type { Recipe } from "./recipe";

/** What a program prints is known only as its output. */
function run({ python, recorder, reading, processEnvironment }: Recipe, items: Item[], span: Span): Value {
  processEnvironment.held.clear();
  const words = items.map(({ guard, value, span: added }) => ({ guard, value: textOf(python, value, added) }));
  runProgram(recorder, reading, words, span);
  return text(symbol({ is: "output", programs: words.slice(0, 1).map(({ value }) => outline(value)) }, span));
}

/** A program that can be called. */
export function executable(recipe: Recipe, program: Text): HostObject {
  const call = ({ args, span }: Call) => run(recipe, [{ guard: true, value: text(program) }, ...args], span);
  return { kind: "host", call, attribute: (name) => (name === "add_default_arg" ? callable(call) : undefined) };
}

/** A call of one of Python's own ways to start a program, if `name` is one. */
export function startProcess(recipe: Recipe, name: string, call: Call): Value | undefined {
  if (!/^(os\.system|subprocess\.(run|call|check_call|check_output|getoutput|Popen))$/.test(name)) return undefined;
  const { python, recorder, reading } = recipe;
  const command = argument(call, 0, "args") ?? unknownValue();
  const usesShell = /(system|getoutput)$/.test(name) || truthOf(python, call.keywords.get("shell") ?? none) === true;
  const returnsOutput = name.endsWith("output");
  if (!usesShell) {
    const output = run(recipe, command.kind === "text" ? call.args.slice(0, 1) : itemsOf(python, command), call.span);
    return returnsOutput ? output : unknownValue();
  }
  const script = textOf(python, command);
  runScript(recorder, reading, script, call.span);
  const programs = outline(script).match(/(?<=^|\| ?)[^\s|]+/g) ?? [];
  return returnsOutput ? text(symbol({ is: "output", programs }, call.span)) : unknownValue();
}
