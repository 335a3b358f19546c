import { recordCommand } from "../../model/commandLine";
import { recordAbort } from "../../model/versions";
import { opaque } from "../../values/conditions";
import { always, type Guard } from "../../values/guard";
import { asString, outline } from "../../values/strings";
import { concatAll, either, empty, literal, concat, unknown } from "../../values/text";
import { integerOf } from "./arithmetic";
import { assignmentIn, assignScalar } from "./assignments";
import { plainTest } from "./conditions";
import { printf, withoutFinalNewlines } from "./output";
import type { Call, Handler } from "./shell";
import { isSingle, itemsOf, scalar, unset } from "./variables";

const outlines = ({ words }: Call) => words.map(({ value }) => outline(value));

/** A command that stops the build. What follows it is still checked. */
export function abort({ shell, place }: Call): Guard {
  const { guard, span } = shell.condition ?? { guard: true, span: place.span };
  recordAbort(shell.recorder, guard, { span });
  return true;
}

function leave(call: Call): Guard {
  const { name, shell } = call;
  const [written] = outlines(call);
  const status = integerOf(written);
  if (name === "exit" && written !== undefined && status !== 0) return abort(call);
  shell.reading.flow.exit("return");
  return written === undefined ? shell.status : Number.isNaN(status) ? "unknown" : status === 0;
}

function jump(kind: "break" | "continue"): Handler {
  return ({ shell }) => {
    if (shell.loops > 0) shell.reading.flow.exit(kind);
    return true;
  };
}

/** `which` and its like. They print a path that ends in the name, or nothing. */
function locate({ words, shell, place }: Call): Guard {
  const [program, other] = words.filter(({ value }) => !outline(value).startsWith("-"));
  const name = program && !other ? asString(program.value) : undefined;
  if (!program || name === undefined || name.includes("/")) {
    shell.print(unknown(place.span));
    return "unknown";
  }
  const isFound = opaque(`${name} is installed`);
  shell.print(either(isFound, concat(unknown(), literal("/"), program.value), empty));
  return isFound;
}

/** A command that runs its arguments, after options and, for `env`, assignments. */
function wrapper({ name, words, shell, place }: Call): Guard {
  if (name === "command" && /^-[vV]/.test(outline(words[0]?.value ?? empty))) {
    return locate({ name, words, shell, place });
  }
  let status: Guard = true;
  shell.scopes.inside("function", () => {
    const start = words.findIndex((word, index) => {
      const assignment = assignmentIn(word);
      const manner = { local: true, exported: true };
      if (assignment) shell.reading.flow.when(word.guard, () => assignScalar(shell, assignment, manner, place));
      return !assignment && !outline(word.value).startsWith("-") && outline(words[index - 1]?.value ?? empty) !== "-u";
    });
    if (start >= 0) status = shell.execute(words.slice(start), place, false);
  });
  return status;
}

function read(call: Call): Guard {
  const { shell } = call;
  const operands = outlines(call);
  const names = operands.filter((operand) => /^[A-Za-z_]\w*$/.test(operand));
  const printed = shell.input?.find((piece) => piece.kind === "symbol" && piece.meaning.is === "output");
  for (const name of names) shell.set(name, printed ? [printed] : unknown(call.place.span));
  const options = operands.filter((operand) => !names.includes(operand)).join("");
  const line = shell.input && withoutFinalNewlines(shell.input);
  if (call.name === "read" && /^(-r)?-r?a$/.test(options) && names[0] && line) {
    if (!/[\n\\]/.test(outline(line))) shell.setArray(names[0], shell.expander.split(line));
  }
  return "unknown";
}

function shift(call: Call): Guard {
  const { scopes } = call.shell;
  const count = integerOf(outlines(call)[0] ?? "1");
  const items = itemsOf(scopes.own("@") ?? scalar(unknown()));
  if (count > items.length && items.every(isSingle)) return false;
  const isKnown = count >= 0 && items.slice(0, count).every(isSingle);
  scopes.set("@", isKnown ? { kind: "array", items: items.slice(count) } : scalar(unknown()));
  return isKnown || "unknown";
}

function set(call: Call): Guard {
  const [first = "-"] = outlines(call);
  const items = first === "--" ? call.words.slice(1) : /^[-+]/.test(first) ? undefined : call.words;
  if (items) call.shell.scopes.set("@", { kind: "array", items });
  return true;
}

function forget(call: Call): Guard {
  const operands = outlines(call);
  if (operands.includes("-f")) return true;
  for (const operand of operands) {
    const [, name, index] = /^(\w+)(\[)?/.exec(operand) ?? [];
    if (name) call.shell.environment.withdraw(name);
    if (name) call.shell.scopes.set(name, index ? scalar(unknown()) : unset);
  }
  return true;
}

function evaluate({ shell, words, place }: Call): Guard {
  const line = concatAll(words.map(({ guard, value }) => either(guard, concat(value, literal(" ")), empty)));
  return shell.evaluate(line, place.span);
}

/** `sh -c script`. A script in a file is a program like any other. */
export function startShell({ name, shell, words, place }: Call): Guard {
  const [option, script] = words;
  if (!option || !script || !/^-[a-z]*c$/.test(outline(option.value))) {
    const start = words.findIndex(({ value }) => !outline(value).startsWith("-"));
    recordCommand(shell.recorder, start < 0 ? [always(literal(name))] : words.slice(start), place);
    shell.print(unknown(place.span));
    return "unknown";
  }
  shell.subshell(() => shell.evaluate(script.value, place.span));
  return shell.status;
}

/** `printf -v name ...`. */
export function printInto({ shell, words: [, name, ...words], place }: Call): Guard {
  shell.set(asString(name?.value ?? empty) ?? "", printf(words) ?? unknown(place.span));
  return true;
}

export const builtins: Record<string, Handler> = {
  ":": () => true,
  true: () => true,
  false: () => false,
  cd: () => true,
  "[": ({ shell, words }) => plainTest(shell, words.slice(0, -1)),
  test: ({ shell, words }) => plainTest(shell, words),
  return: leave,
  exit: leave,
  break: jump("break"),
  continue: jump("continue"),
  env: wrapper,
  command: wrapper,
  which: locate,
  ccache: wrapper,
  sccache: wrapper,
  exec: wrapper,
  builtin: wrapper,
  read,
  mapfile: read,
  readarray: read,
  getopts: read,
  let: ({ shell, words }) => {
    for (const { value } of words) shell.expander.number([{ kind: "text", text: value, quoted: true }]);
    return "unknown";
  },
  shift,
  set,
  unset: forget,
  eval: evaluate,
  sh: startShell,
  bash: startShell,
};
