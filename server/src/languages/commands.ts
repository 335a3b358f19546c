import type { Reading } from "../formats/format";
import { recordCommand } from "../model/commandLine";
import type { Recorder } from "../model/recorder";
import type { List } from "../values/lists";
import type { Span } from "../values/span";
import { outline, spanOf } from "../values/strings";
import type { Text } from "../values/text";
import { Shell } from "./shell/shell";

/** A line that a recipe in another language hands to a shell. */
export function runScript(recorder: Recorder, reading: Reading, script: Text, span: Span): void {
  new Shell(recorder, reading).run(script, spanOf(script) ?? span);
}

/** A program that a recipe starts with a list of arguments, which no shell reads unless the program is one. */
export function runProgram(recorder: Recorder, reading: Reading, words: List, span: Span): void {
  const [program = "", option] = words.slice(0, 2).map(({ value }) => outline(value));
  const script = /(^|\/)(ba)?sh$/.test(program) && option === "-c" ? words[2] : undefined;
  if (script) runScript(recorder, reading, script.value, span);
  else recordCommand(recorder, words, { span });
}
