import { perFile, type SourceFile } from "../../../languages/source";
import type { Span } from "../../../values/span";
import { nextCommandLine, readCommand, skipBlank, type Command } from "./command";

/** A command with, where it opens a block, the statements up to the block's end. */
export interface Statement extends Command {
  body?: Statement[];
  /** Where the block ends. */
  bodyEnd?: number;
  /** The `elseif` or `else` that follows the body. */
  otherwise?: Statement;
}

export interface Script {
  /** Every command in the order written, those that end blocks included. */
  commands: Command[];
  statements: Statement[];
  /** The first place where half-typed text made us lose something. */
  damage?: Span;
}

const blocks = ["if", "foreach", "while", "function", "macro", "block"];
const mostRecoveries = 20;

function commandsOf(file: SourceFile): Pick<Script, "commands" | "damage"> {
  const { path, text } = file;
  const commands: Command[] = [];
  let damage: Span | undefined;
  for (let offset = skipBlank(text, 0), recoveries = 0; offset < text.length && recoveries < mostRecoveries;) {
    const command = readCommand(file, offset);
    if (command) commands.push(command);
    if (command && !command.unfinished) {
      offset = skipBlank(text, command.span.end);
      continue;
    }
    // A template's own conditions decide which of its commands CMake gets to see.
    if (/^(\{%|<%)/.test(text.slice(offset, offset + 2)))
      return { commands: [], damage: { file: path, start: offset, end: offset + 2 } };
    // An open quote or parenthesis must not hide what follows, so reading starts afresh at the next command.
    damage ??= command?.span ?? { file: path, start: offset, end: offset + 1 };
    offset = nextCommandLine(text, command?.span.end ?? offset);
    recoveries++;
  }
  return { commands, damage };
}

/** A block without its end runs to the end of the one around it. */
export const scriptOf = perFile((file): Script => {
  const script: Script = { ...commandsOf(file), statements: [] };
  const open: { opener: Statement; clause: Statement }[] = [];
  for (const command of script.commands) {
    const { name, span } = command;
    const innermost = open.at(-1);
    if (name.startsWith("end") && blocks.includes(name.slice(3))) {
      const index = open.findLastIndex(({ opener }) => opener.name === name.slice(3));
      if (index < 0 || index < open.length - 1) script.damage ??= span;
      if (index >= 0) for (const { opener } of open.splice(index)) opener.bodyEnd = span.end;
    } else if (name === "else" || name === "elseif") {
      if (innermost?.opener.name !== "if") script.damage ??= span;
      else innermost.clause = innermost.clause.otherwise = { body: [], ...command };
    } else {
      const statement: Statement = blocks.includes(name) ? { body: [], ...command } : command;
      (innermost?.clause.body ?? script.statements).push(statement);
      if (statement.body) open.push({ opener: statement, clause: statement });
    }
  }
  script.damage ??= open[0]?.opener.span;
  return script;
});
