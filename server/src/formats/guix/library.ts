import { versionAtLeast, versionPart } from "../../languages/functional/comparisons";
import { append, chosenTargets, itemsOf, joined } from "../../languages/functional/lists";
import {
  boolean,
  eitherValue,
  Procedure,
  stringOf,
  text,
  textOf,
  unknown,
  type Item,
  type Value,
} from "../../languages/functional/values";
import { keywordArguments, nameOf, partsOf } from "../../languages/scheme/data";
import { bodyAfterFirst } from "../../languages/scheme/forms";
import type { Form, Scheme } from "../../languages/scheme/interpreter";
import { equals, setting } from "../../values/conditions";
import { not } from "../../values/guard";
import type { Span } from "../../values/span";
import { outline, spanOf } from "../../values/strings";
import { concat, empty, literal, symbol, unknown as unknownText } from "../../values/text";
import { modifyPhases, substituteKeywordArguments, withoutKeywords } from "./arguments";
import { inPath, labelled, modifyInputs, outsideVersion } from "./inputs";
import { GuixRecord, inputFields, targetsProperty } from "./package";

const none = unknown();
const packageFields = [...inputFields, "name", "version", "source", "arguments", "properties"];
const architectures = ["x86-64", "x86-32", "aarch64", "arm32", "ppc64le", "riscv64"];

/** The package's own targets or else the default ones, unless `--amd-gpu` chooses others. */
function currentTargets({ scope }: Form): Value {
  const self = scope.find("this-package")?.();
  const own = self instanceof GuixRecord ? targetsProperty(self) : undefined;
  const byDefault = own ?? scope.find("%default-amd-gpu-targets")?.();
  if (byDefault?.kind !== "list") return chosenTargets;
  return eitherValue(setting("--amd-gpu", false), chosenTargets, byDefault);
}

/** Adds the syntax and the procedures of Guix. `made` is told of each package. */
export function provideGuix(scheme: Scheme, made: (record: GuixRecord) => void): void {
  const readPackage = (form: Form, parent?: Value) => {
    const record = GuixRecord.read("package", form, parent);
    made(record);
    return record;
  };
  const accessor =
    (field: string) =>
    ([owner = none]: Value[]) =>
      scheme.each(owner, (form) => {
        if (form instanceof GuixRecord)
          return inputFields.includes(field) ? labelled(form.get(field)) : form.get(field);
        const version = field === "version" ? outsideVersion(form) : undefined;
        if (version) return text(version);
        const { name, span } = form.kind === "unknown" ? form : none;
        return { kind: "unknown", name: name && `the ${field} of ${name}`, span };
      });
  const rocmRoot = (site: Span) =>
    eitherValue(setting("ROCM_PATH", true), text(symbol({ is: "rocm-root" }, site)), boolean(false));
  const outputOf = (programs: string[], site: Span) => text(symbol({ is: "output", programs }, site));
  const readPort = ([port]: Value[]) => (port?.kind === "text" ? port : unknown());
  const first = ([value = none]: Value[]) => value;
  const inPackage = ([, path]: Value[]) => text(concat(unknownText(), literal("/"), textOf(path)));

  scheme.provideMacros({
    package: (form) => readPackage(form),
    "package/inherit": (form) =>
      readPackage({ ...form, parts: form.parts.slice(1) }, scheme.evaluate(form.parts[0], form.scope)),
    origin: (form) => GuixRecord.read("origin", form),
    "git-reference": (form) => GuixRecord.read("git-reference", form),
    gexp: ({ parts, scope }) => scheme.fill(parts[0] ?? none, "ungexp", scope),
    "modify-inputs": modifyInputs,
    "modify-phases": modifyPhases,
    "substitute-keyword-arguments": substituteKeywordArguments,
    "current-amd-gpu-targets": currentTargets,
    "current-amd-gpu-targets-string": (form) => text(joined(itemsOf(currentTargets(form)), literal(";"))),
    "with-directory-excursion": bodyAfterFirst,
    "with-imported-modules": bodyAfterFirst,
    "with-extensions": bodyAfterFirst,
  });
  const appended = (args: readonly Item[]) =>
    text(
      joined(
        args.map((each) => ({ ...each, value: inPath(each.value) })),
        empty,
      ),
    );
  scheme.provideVariadic({ "file-append": appended, "string-append": appended });
  scheme.provideProcedures({
    ...Object.fromEntries(packageFields.map((field) => [`package-${field}`, accessor(field)])),
    ...Object.fromEntries(architectures.map((name) => [`target-${name}?`, () => boolean(equals("system", name))])),
    error: (_, site) => {
      scheme.aborted(scheme.flow.guard, site);
      return unknown(site);
    },
    "origin-uri": accessor("uri"),
    "hidden-package": first,
    "package-with-extra-patches": first,
    "specification->package": ([specification]) => {
      const name = stringOf(specification)?.replace(/:.*/, "");
      return name ? { kind: "unknown", name, origin: "outside", span: spanOf(textOf(specification)) } : unknown();
    },
    "local-file": (_, site) => new GuixRecord("file", site),
    "plain-file": (_, site) => new GuixRecord("file", site),
    memoize: ([procedure]) => (procedure instanceof Procedure ? procedure : unknown()),
    "strip-keyword-arguments": ([keywords, args = none]) => withoutKeywords(args, partsOf(keywords).map(nameOf)),
    "ensure-keyword-arguments": ([args = none, wanted = none]) => {
      const keywords = keywordArguments(itemsOf(wanted)).map(({ keyword }) => `#:${keyword}`);
      return append(withoutKeywords(args, keywords), wanted);
    },
    "version>=?": ([a = none, b = none]) => boolean(versionAtLeast(scheme, a, b)),
    "version>?": ([a = none, b = none]) => boolean(not(versionAtLeast(scheme, b, a))),
    "version-major": ([version = none]) => text(versionPart(version, 0, 1)),
    "version-major+minor": ([version = none]) => text(versionPart(version, 0, 2)),
    "cc-for-target": (_, site) => text(literal("gcc", site)),
    "cxx-for-target": (_, site) => text(literal("g++", site)),
    getenv: ([name], site) => (stringOf(name) === "ROCM_PATH" ? rocmRoot(site) : unknown(site)),
    "open-input-pipe": ([command], site) => outputOf(outline(textOf(command)).split(/[\s|]+/), site),
    "open-pipe*": ([, program], site) => outputOf([outline(textOf(program))], site),
    // A port of a pipe stands for what can be read from it.
    "read-line": readPort,
    "get-string-all": readPort,
    "search-input-directory": inPackage,
    which: ([program = none]) => inPackage([none, program]),
  });
}
