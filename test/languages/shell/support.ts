import { Shell } from "../../../server/src/languages/shell/shell";
import { Recorder } from "../../../server/src/model/recorder";
import { Budget } from "../../../server/src/values/budget";
import { setting } from "../../../server/src/values/conditions";
import { Flow } from "../../../server/src/values/flow";
import { assuming, and, not } from "../../../server/src/values/guard";
import { outline } from "../../../server/src/values/strings";
import { alternatives, concatAll, either, literal, narrow } from "../../../server/src/values/text";

export const option = setting("option", true);

/** A choice in a script, as a spec's `%if` leaves one. */
export const when = (yes, no = "") => either(option, literal(yes), literal(no));

/** Evaluates a script, given in strings and traced texts. `show` is a command that notes its arguments. */
export function evaluated(...parts) {
  const flow = new Flow();
  const span = { file: "script", start: 0, end: 0 };
  const recorder = new Recorder({ name: "script", span, ecosystem: "arch" }, flow, new Budget());
  const shown = [];
  const show = ({ words }) => void shown.push({ guard: flow.guard, words });
  const shell = new Shell(recorder, { flow, budget: new Budget() }, { commands: { show } });
  let end = 0;
  const written = (text) => literal(text, { file: "script", start: end, end: (end += text.length) });
  shell.run(concatAll(parts.map((part) => (typeof part === "string" ? written(part) : part))), span);

  /** The arguments of each `show`, with the option on or off. What is unknown is "?". */
  const lines = (on = true) => {
    const assumption = on ? option : not(option);
    const holds = ({ guard }) => and(guard, assumption) !== false;
    const form = ({ guard, value }) => {
      const forms = alternatives(narrow(value, assumption)).map((each) =>
        outline(each.value).replaceAll("\uFFFC", "?"),
      );
      return forms.join(" or ") + (assuming(guard, assumption) === true ? "" : " (maybe)");
    };
    return shown.filter(holds).map(({ words }) => words.filter(holds).map(form));
  };
  return { shell, unit: recorder.unit, shown, lines };
}
