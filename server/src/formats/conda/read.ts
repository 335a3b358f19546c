import { basename } from "node:path";
import { spanIn, type SourceFile } from "../../languages/source";
import { recordPackageVersion, recordSource } from "../../model/versions";
import { equals, standIn } from "../../values/conditions";
import { and, anyOf, isExact, not, someTest, type Guard } from "../../values/guard";
import { asString, outline, spanOf } from "../../values/strings";
import { isPlain, type Text } from "../../values/text";
import type { Reading } from "../format";
import { readStructured, readTemplated } from "./documents";
import { noteInvalidYaml } from "./invalidYaml";
import { Template } from "./jinja/template";
import { text, textOf } from "./jinja/values";
import { recordRequirements } from "./requirements";
import { defaultScript, Scripts } from "./scripts";
import { itemsOf, nodesAt, type Node } from "./tree";
import { builtIn, pinsFor, readVariants } from "./variants";

export const recipeFiles = ["recipe.yaml", "meta.yaml"];

/** Many other tools have files of these names. */
function isRecipe({ path, text }: SourceFile): boolean {
  return (
    recipeFiles.includes(basename(path)) &&
    /^(package|outputs):[ \t]*(#.*)?$/m.test(text) &&
    /^\s*(requirements|build|source):/m.test(text)
  );
}

export function readConda(file: SourceFile, reading: Reading): void {
  if (!isRecipe(file)) return;
  const { flow } = reading;
  const span = spanIn(file, { start: 0, end: 0 });
  const recorder = reading.startUnit({ name: basename(file.path), span, ecosystem: "conda" });
  const isStructured = basename(file.path) === "recipe.yaml";
  const variants = readVariants(file.path, recorder, reading);
  const template = new Template(recorder, reading, isStructured ? "${{" : "{{", builtIn);
  for (const [name, { value, written }] of variants) template.define(name, text(value), spanOf(written));
  const { root, broken, segments } = (isStructured ? readStructured : readTemplated)(file, template, reading);
  // A tag that was not evaluated, such as an include, may hold what is lacking.
  if (broken && recorder.unit.unread.length === 0) noteInvalidYaml(segments, reading);
  if (broken) recorder.unread("the part of the recipe that is no valid YAML", { span });
  if (!root) return;

  const version = textAt(root, "package", "version") ?? textAt(root, "recipe", "version");
  const environment = new Map([...variants].map(([name, { value }]) => [name, value]));
  for (const name of ["target_platform", "build_platform"]) environment.set(name, textOf(builtIn(name)));
  if (version) environment.set("PKG_VERSION", version);
  const scripts = new Scripts(recorder, reading, (name) => environment.get(name));

  const hasSeveralRocms = [...variants].some(([name, { value }]) => /roc|hip|rccl/i.test(name) && !isPlain(value));

  const readPackage = (owner: Node, name: Text | undefined, fallback?: string) => {
    if (name) environment.set("PKG_NAME", name);
    recordRequirements(recorder, owner, pinsFor([root, owner], variants));
    scripts.run(owner, fallback);
    scripts.runTests(owner);
  };

  flow.when(whereBuilt(root, hasSeveralRocms), () => {
    const name = textAt(root, "package", "name") ?? textAt(root, "recipe", "name");
    recorder.unit.name = asString(name ?? []) || recorder.unit.name;
    if (version) recordPackageVersion(recorder, recorder.unit.name, version, { span });
    // Later sources are other projects that get bundled.
    const sources = nodesAt(root, "source").flatMap((each) => itemsOf(each).slice(0, 1));
    for (const node of sources.flatMap((each) =>
      ["url", "git_rev", "git_tag", "tag"].flatMap((key) => nodesAt(each, key)),
    )) {
      for (const item of itemsOf(node))
        if (item.kind === "scalar") recordSource(recorder, item.text, { span, guard: item.guard });
    }
    const outputs = nodesAt(root, "outputs").flatMap(itemsOf);
    readPackage(root, name, isStructured && outputs.length > 0 ? undefined : defaultScript);
    for (const cache of nodesAt(root, "cache")) readPackage(cache, name, defaultScript);
    outputs.forEach((output, index) => {
      // Each output is built in an environment of its own.
      const own = and(outputs.length === 1 || equals("output", String(index)), whereBuilt(output, hasSeveralRocms));
      const outputName = textAt(output, "name") ?? textAt(output, "package", "name");
      flow.when(own, () => readPackage(output, outputName, isStructured ? defaultScript : undefined));
    });
  });
}

/** The text at a path, where that does not depend on a condition. */
function textAt(owner: Node, ...path: string[]): Text | undefined {
  const [node, other] = nodesAt(owner, ...path);
  return node?.kind === "scalar" && !other ? node.text : undefined;
}

/** Where a recipe or an output is not skipped. One that is always skipped on Linux is still checked. */
function whereBuilt(owner: Node, hasSeveralRocms: boolean): Guard {
  const skips = nodesAt(owner, "build", "skip").filter(
    (node) => node.kind === "scalar" && /^true$/i.test(outline(node.text)),
  );
  const built = not(anyOf(skips.map(({ guard }) => guard)));
  // Among several releases of ROCm, a skip that we cannot evaluate may be what leaves one out.
  const isUnknown = !isExact(built) || someTest(built, ({ kind }) => kind === "opaque");
  if (isUnknown && hasSeveralRocms) return and(owner.guard, standIn("the recipe is not skipped"));
  return and(owner.guard, built === false || !isExact(built) || built);
}
