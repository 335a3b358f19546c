import { basename, dirname, join } from "node:path";
import { compareVersions, isVersion } from "../../catalog/version";
import { isGiven } from "../../languages/shell/variables";
import type { Recorder } from "../../model/recorder";
import { satisfying } from "../../model/versions";
import { equals } from "../../values/conditions";
import { and, type Guard, type Guarded } from "../../values/guard";
import { asString, guardWhere, outline } from "../../values/strings";
import { concat, either, literal, symbol, type Text } from "../../values/text";
import type { Reading } from "../format";
import { readTemplated } from "./documents";
import { Template } from "./jinja/template";
import { stringOf, text, textOf, truth, unknownValue, type Value } from "./jinja/values";
import { requestOf } from "./requirements";
import { itemsOf, nodesAt, type Node } from "./tree";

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

export interface Variant {
  /** A choice of its values. */
  value: Text;
  written: Text;
  /** Each value where it is chosen, as the version of the package of this name. */
  pins: Guarded<Text>[];
}

/** A key names a package, whichever of these characters either has. */
function normalisedKey(name: string): string {
  return name.replace(/[-.]/g, "_");
}

/** The variants in the files beside a recipe, by name. */
export function readVariants(recipe: string, recorder: Recorder, reading: Reading): Map<string, Variant> {
  const [config, rattler] = ["conda_build_config.yaml", "variants.yaml"].map((name) =>
    reading.files.read(join(dirname(recipe), name)),
  );
  // A build loads one of them by itself. The other may be given to it, so that one has values but pins nothing.
  const [other, loaded] = rattler && basename(recipe) === "recipe.yaml" ? [config, rattler] : [rattler, config];
  const variants = new Map<string, Variant>();
  for (const file of [other, loaded]) {
    const root = file && readTemplated(file, new Template(recorder, reading, "{{", builtIn), reading).root;
    if (root?.kind !== "mapping") continue;
    // One group may be written as a plain list.
    const zipped = nodesAt(root, "zip_keys")
      .flatMap((keys) => [keys, ...itemsOf(keys).filter(({ kind }) => kind === "list")])
      .map((group) => scalarsOf(group).map(({ text }) => normalisedKey(outline(text))));
    for (const { key, written } of root.entries) {
      const values = nodesAt(root, key).flatMap(scalarsOf);
      // Zipped variants take their values in step.
      const subject = `variant ${zipped.find((group) => group.includes(normalisedKey(key)))?.[0] ?? key}`;
      const options = values.map(({ guard, text }, index) => ({
        guard: and(guard, values.length === 1 || equals(subject, String(index))),
        value: text,
      }));
      const [last, ...others] = options.toReversed();
      if (!last || key === "zip_keys") continue;
      const value = others.reduce((rest, option) => either(option.guard, option.value, rest), last.value);
      variants.set(key, { value, written, pins: file === loaded ? options : [] });
    }
  }
  return variants;
}

/** Gives the pins of a package's name, except under the keys that rattler-build is told by `owners` to ignore. */
export function pinsFor(owners: Node[], variants: Map<string, Variant>): (name: string) => Guarded<Text>[] {
  const pins = new Map([...variants].map(([key, variant]) => [normalisedKey(key), variant.pins]));
  const ignored = owners.flatMap((owner) => nodesAt(owner, "build", "variant", "ignore_keys")).flatMap(scalarsOf);
  for (const { text } of ignored) pins.delete(normalisedKey(outline(text)));
  return (name) => pins.get(normalisedKey(name)) ?? [];
}

function scalarsOf(node: Node) {
  return itemsOf(node).filter((item) => item.kind === "scalar");
}
