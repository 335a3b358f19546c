import { elementAt, itemsOf } from "../../languages/python/collections";
import { Python } from "../../languages/python/python";
import { constantKey, stringOf, text, type Value } from "../../languages/python/values";
import { spanIn, type SourceFile } from "../../languages/source";
import { spanOf } from "../../values/strings";
import type { Reading } from "../format";
import { recordDependencies, recordOwnRelease } from "./dependencies";
import { Parameters } from "./parameters";
import { inAnySpelling } from "./spellings";
import { recordOptions, runSteps } from "./steps";

export function readEasyconfig(file: SourceFile, reading: Reading): void {
  const span = spanIn(file, { start: 0, end: 0 });
  const recorder = reading.startUnit({ name: "", span, ecosystem: "easybuild" });
  const python = new Python(recorder, reading, {});
  const { variables } = python.run(file);
  const parameters = new Parameters(python, (name) => inAnySpelling(name, (each) => variables.get(each)), span);
  recorder.unit.name = stringOf(parameters.get("name")) ?? "";
  recorder.unit.span = spanOf(parameters.text("name")) ?? span;

  recordOwnRelease(parameters);
  recordDependencies(parameters);
  // A toolchain, a site's default modules and every dependency's own are loaded too.
  recorder.unread("the toolchain or another module", { span: recorder.unit.span });
  recordOptions(parameters);
  runSteps(parameters, reading);
  for (const [list, defaults] of [
    ["components", "default_component_specs"],
    ["exts_list", "exts_default_options"],
  ] as const) {
    for (const { value, guard, span: place = span } of parameters.items(list)) {
      const [name, version, options] = [0, 1, 2].map((index) => elementAt(itemsOf(python, value), index));
      const get = (key: string) =>
        key === "name"
          ? name
          : key === "version"
            ? version
            : (entry(options, key) ?? entry(parameters.get(defaults), key));
      python.flow.when(guard, () => runSteps(new Parameters(python, get, place), reading));
    }
  }
}

function entry(dict: Value | undefined, key: string): Value | undefined {
  if (dict?.kind !== "dict") return undefined;
  return inAnySpelling(key, (each) => dict.entries.get(constantKey(text(each)) ?? "")?.value);
}
