import { basename, dirname } from "node:path";
import { lineageOf } from "../../languages/python/classes";
import { itemsOf } from "../../languages/python/collections";
import { Python } from "../../languages/python/python";
import { none, type Call, type PythonClass, type Value } from "../../languages/python/values";
import { spanIn, type SourceFile } from "../../languages/source";
import { ROCM } from "../../values/conditions";
import type { Reading } from "../format";
import { apiMember } from "./api";
import { buildsWithCMake, directivesOfBase } from "./bases";
import { recordBuildArguments } from "./build";
import { applyDirectives } from "./directives";
import { runMethods, selfOf } from "./methods";
import { importModule } from "./modules";
import { startProcess } from "./programs";
import { Recipe, type Directive } from "./recipe";
import { compareSymbol } from "./specObjects";
import { roundsOf } from "./targetLoops";
import { versionPart } from "./versionObjects";
import { recordUrlReleases } from "./versions";

export function readRecipe(file: SourceFile, reading: Reading): void {
  const recorder = reading.startUnit({ name: "", span: spanIn(file, { start: 0, end: 0 }), ecosystem: "spack" });
  const python = new Python(recorder, reading, {
    global: (name, span) =>
      name === "spack" ? importModule(recipe, reading.files, name, file) : apiMember(recipe, name, span),
    module: (name, from) => importModule(recipe, reading.files, name, from),
    compare: (symbol, comparison, known, span) => compareSymbol(recipe, symbol, comparison, known, span),
    integerOf: (meaning, span) =>
      meaning.is === "version" && meaning.part
        ? versionPart(recipe, ROCM, meaning.part === "major" ? 0 : 1, span)
        : undefined,
    setEnvironment: (name, value, span) => recipe.processEnvironment.set(name, value, span),
    rounds: roundsOf,
    unknownCall: (name, call) => unknownCall(recipe, name, call),
  });
  const recipe: Recipe = new Recipe(python, reading);
  python.run(file);
  const classes = python.classes.filter(({ span }) => span.file === file.path);
  const type = packageClass(recipe, classes, file);
  if (!type) return;
  Object.assign(recorder.unit, { name: packageName(type), span: type.span });
  applyDirectives(recipe, directivesOf(recipe, type));
  if (lineageOf(type).some(buildsWithCMake)) recorder.unit.programs.push({ name: "cmake", ...recorder.fact(type) });
  const self = selfOf(recipe, type);
  recordUrlReleases(recipe, self);
  runMethods(recipe, type, self);
  for (const builder of classes.filter(({ name }) => name.endsWith("Builder"))) {
    runMethods(recipe, builder, selfOf(recipe, builder, self));
  }
}

/** `HsaRocrDev` is the class of hsa-rocr-dev. */
function packageName({ name }: PythonClass): string {
  return name
    .replace(/^_/, "")
    .replace(/(?<=.)[A-Z]/g, "-$&")
    .toLowerCase();
}

function packageClass({ directives }: Recipe, classes: PythonClass[], file: SourceFile): PythonClass | undefined {
  const bare = (name: string) => name.replace(/[-_]/g, "").toLowerCase();
  const candidates = classes.filter(({ name, bases }) => bases.length > 0 && !/(Builder|Error)$/.test(name));
  return (
    classes.find(({ name }) => bare(name) === bare(basename(dirname(file.path)))) ??
    candidates.findLast((each) => directives.has(each)) ??
    candidates.at(-1) ??
    classes.at(-1)
  );
}

/** Those of its bases first. A base that we cannot read may declare anything. */
function directivesOf(recipe: Recipe, type: PythonClass): Directive[] {
  const classes = lineageOf(type).filter((each) => each.kind === "class");
  return classes.reverse().flatMap((each) => {
    const inherited = each.bases.flatMap(({ value, span = each.span }) => {
      if (value.kind !== "class" && value.kind !== "host") {
        const name = value.kind === "unknown" ? value.name?.replace(/.*\./s, "") : undefined;
        recipe.recorder.unread(name ? `the base class ${name}` : "a base class", { span });
      }
      return directivesOfBase(value, span);
    });
    return [...inherited, ...(recipe.directives.get(each) ?? [])];
  });
}

/** Spack's directives that cannot add a dependency on ROCm, and what else class bodies call. */
const harmless =
  /^(maintainers|license|redistribute|build_system|generator|conditional|can_splice|filter_compiler_wrappers|on_package_attributes|(os|sys|re|platform|shutil|tty|glob|textwrap)\..*|\..*|min|max|sum|float|type|hasattr|Spec)$/;

function unknownCall(recipe: Recipe, name: string, call: Call): Value | undefined {
  const { python, recorder } = recipe;
  if (python.defining) {
    if (!harmless.test(name)) recorder.unread(`the function ${name.replace(/.*\./s, "")}`, { span: call.span });
    return undefined;
  }
  // What is added to a list that we do not know, such as that of super().cmake_args(), is bound for the build.
  if (!/\.(append|extend)$/.test(name)) return startProcess(recipe, name, call);
  const added = name.endsWith(".append") ? call.args : call.args.flatMap(({ value }) => itemsOf(python, value));
  recordBuildArguments(recipe, added, call.span);
  return none;
}
