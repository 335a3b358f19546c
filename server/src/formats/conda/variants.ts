import { dirname, join } from "node:path";
import { compareVersions, isVersion } from "../../catalog/version";
import { isGiven } from "../../languages/shell/variables";
import type { Recorder } from "../../model/recorder";
import { satisfying } from "../../model/versions";
import { equals } from "../../values/conditions";
import { and, type Guard } from "../../values/guard";
import { asString, guardWhere, outline } from "../../values/strings";
import { concat, either, literal, symbol, type Text } from "../../values/text";
import type { Reading } from "../format";
import { readTemplated } from "./documents";
import { Template } from "./jinja/template";
import { stringOf, text, textOf, truth, unknownValue, type Value } from "./jinja/values";
import { requestOf } from "./requirements";
import { itemsOf, nodesAt, type Node } from "./tree";

export const variantFiles = ["conda_build_config.yaml", "variants.yaml"];

// conda's ROCm packages exist for this platform alone.
const platform = "linux-64";
const thisPlatform = /^(linux|linux64|unix|x86|x86_64)$/;
const otherPlatform =
  /^(win(32|64)?|osx|linux32|aarch64|arm64|armv\dl|ppc64(le)?|s390x|riscv64|emscripten|wasi|wasm32)$/;

const taking = (call: (...operands: Value[]) => Text): Value => ({
  kind: "function",
  call: (operands) => text(call(...operands)),
});

/** The names that conda gives to every recipe. Any other comes from a variant file that we cannot see. */
export function builtIn(name: string): Value {
  if (thisPlatform.test(name) || otherPlatform.test(name)) return truth(thisPlatform.test(name));
  if (/^(target|host|build)_platform$/.test(name)) return text(literal(platform));
  if (/^(compiler|stdlib|cdt)$/.test(name)) return taking((what) => concat(textOf(what), literal(`-${name}`)));
  if (/^pin_(subpackage|compatible)$/.test(name)) return taking((what) => textOf(what));
  if (name === "match") return { kind: "function", call: ([version, spec]) => truth(matches(version, spec)) };
  if (name.endsWith(".get")) return taking(fromEnvironment);
  return text(symbol({ is: "input", name, from: "environment" }));
}

/** rattler-build's test of a variant's version. */
function matches(version = unknownValue, spec = unknownValue): Guard {
  const request = requestOf(literal(stringOf(spec) ?? ""));
  return guardWhere(textOf(version), (form) => {
    const known = asString(form)?.replace(/\.\*$/, "");
    if (!request || !known || !isVersion(known)) return "unknown";
    return satisfying(request, (bound) => compareVersions(known, bound) >= 0);
  });
}

function fromEnvironment(variable?: Value, fallback?: Value): Text {
  const name = stringOf(variable);
  if (name === undefined) return textOf(unknownValue);
  const given = symbol({ is: "input", name, from: "environment" });
  return fallback ? either(isGiven(name), given, textOf(fallback)) : given;
}

/** The variants in the files beside a recipe: for each name, a choice of its values. */
export function readVariants(
  recipe: string,
  recorder: Recorder,
  reading: Reading,
): Map<string, { value: Text; written: Text }> {
  const variants = new Map<string, { value: Text; written: Text }>();
  for (const name of variantFiles) {
    const file = reading.files.read(join(dirname(recipe), name));
    const root = file && readTemplated(file, new Template(recorder, reading, "{{", builtIn), reading).root;
    if (root?.kind !== "mapping") continue;
    // One group may be written as a plain list.
    const zipped = nodesAt(root, "zip_keys")
      .flatMap((keys) => [keys, ...itemsOf(keys).filter(({ kind }) => kind === "list")])
      .map((group) => scalarsOf(group).map(({ text }) => outline(text)));
    for (const { key, written } of root.entries) {
      const values = nodesAt(root, key).flatMap(scalarsOf);
      // Zipped variants take their values in step.
      const subject = `variant ${zipped.find((group) => group.includes(key))?.[0] ?? key}`;
      const [last, ...others] = values.map((each, index) => ({ ...each, index })).reverse();
      if (!last || key === "zip_keys") continue;
      const value = others.reduce(
        (rest, { guard, text, index }) => either(and(guard, equals(subject, String(index))), text, rest),
        last.text,
      );
      variants.set(key, { value, written });
    }
  }
  return variants;
}

function scalarsOf(node: Node) {
  return itemsOf(node).filter((item) => item.kind === "scalar");
}
