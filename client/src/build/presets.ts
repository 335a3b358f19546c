import { applyEdits, modify, parse, printParseErrorCode, type JSONPath, type ParseError } from "jsonc-parser";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { rivalVariables, searchPaths } from "./environment";
import { isInside } from "./paths";
import type { BuildPlan } from "./plan";
import { installName, Refusal } from "./request";

/** The oldest format with build and test presets, that of CMake 3.20. */
const VERSION = 2;

const presets = z.array(z.looseObject({ name: z.string() })).default([]);
const presetsFile = z.object({
  version: z.number().default(0),
  configurePresets: presets,
  buildPresets: presets,
  testPresets: presets,
});

const VENDOR = "rocm-authoring";
const [names, variables] = [z.array(z.string()), z.looseObject({}).optional()];
const earlierExport = z.object({
  vendor: z.object({ [VENDOR]: z.object({ cacheVariables: names, environment: names }) }),
  cacheVariables: variables,
  environment: variables,
});

/** Writes the plan to CMakeUserPresets.json as a configure, a build and a test preset, and leaves the rest as it is. */
export async function exportPreset(plan: BuildPlan): Promise<{ path: string; name: string }> {
  const path = join(plan.sourceDirectory, "CMakeUserPresets.json");
  const original = existsSync(path) ? await readFile(path, "utf8") : "";
  const mark = original.startsWith("\ufeff") ? "\ufeff" : "";
  let text = original.slice(mark.length).trim() ? original.slice(mark.length) : "{}\n";
  const existing = readPresets(text, path);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const set = (where: JSONPath, value: unknown) =>
    (text = applyEdits(text, modify(text, where, value, { formattingOptions })));

  if (existing.version < VERSION) set(["version"], VERSION);
  const name = basename(plan.buildDirectory);
  const configuration = plan.buildType;
  const exported = {
    configurePresets: configurePreset(plan),
    buildPresets: { configurePreset: name, configuration },
    testPresets: {
      configurePreset: name,
      configuration,
      output: { outputOnFailure: true },
      execution: { noTestsAction: "error" },
    },
  };
  for (const list of ["configurePresets", "buildPresets", "testPresets"] as const) {
    const index = existing[list].findIndex((preset) => preset.name === name);
    set([list, index], withAdditions({ name, ...exported[list] }, withoutExported(existing[list][index])));
  }
  await writeFileAtomic(path, mark + text);
  return { path, name };
}

function readPresets(text: string, path: string) {
  const errors: ParseError[] = [];
  const content = presetsFile.safeParse(parse(text, errors));
  const [error] = errors;
  if (!error && content.success) return content.data;
  const reason = error
    ? `${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split("\n").length}`
    : `"${content.error?.issues[0]?.path.join(".")}" is not as CMake expects`;
  throw new Refusal(`${path} was left as it is, because it cannot be read: ${reason}. Correct it and export again.`);
}

/** An earlier export without the variables that it wrote itself, which the settings may no longer have. */
function withoutExported(preset: Record<string, unknown> = {}): Record<string, unknown> {
  const { vendor, cacheVariables, environment } = earlierExport.safeParse(preset).data ?? {};
  if (!vendor) return preset;
  const without = (values = {}, names: string[]) =>
    Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)));
  return {
    ...preset,
    cacheVariables: without(cacheVariables, vendor[VENDOR].cacheVariables),
    environment: without(environment, vendor[VENDOR].environment),
  };
}

/** Keeps the fields and variables that the user added to an earlier export. */
function withAdditions(fresh: Record<string, unknown>, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const isObject = (value: unknown): value is Record<string, unknown> =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  const merged = Object.entries(fresh).map(([key, value]) => {
    const before = earlier[key];
    return [key, isObject(value) && isObject(before) ? withAdditions(value, before) : value];
  });
  return { ...earlier, ...Object.fromEntries(merged) };
}

/** A preset cannot remove a variable: its null leaves what the terminal has. So these get a harmless value. */
function inPlaceOfRemovals({ install, environmentChanges, inherited }: BuildPlan): Record<string, string> {
  const emptied = searchPaths.filter((name) => environmentChanges[name] === null).map((name) => [name, ""]);
  // Tools take an empty root for a path. They find the rarer ones better by themselves, so those are set only at need.
  const redirected = Object.entries(rivalVariables(install)).filter(
    ([name, value]) => value && (name === "HIP_PATH" || name in inherited),
  );
  return Object.fromEntries([...emptied, ...redirected]);
}

function configurePreset(plan: BuildPlan) {
  const literal = (text: string) => text.replaceAll("$", "${dollar}");
  const literals = (values: Record<string, string | null>) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value && literal(value)]));
  // A directory of its own, because nothing would keep a terminal's build from running beside the editor's.
  const directory = `${plan.buildDirectory}-preset`;
  const environment = literals({ ...plan.environmentChanges, ...inPlaceOfRemovals(plan) });
  // The editor's own PATH has no place in a terminal.
  const { PATH } = plan.inherited;
  if (PATH) environment.PATH &&= environment.PATH.replace(literal(PATH), () => "$penv{PATH}");
  return {
    displayName: `${installName(plan.install)}, ${plan.targets.join(", ")}, ${plan.buildType}`,
    generator: plan.generator,
    binaryDir: isInside(plan.sourceDirectory, directory)
      ? `\${sourceDir}/${literal(relative(plan.sourceDirectory, directory))}`
      : literal(directory),
    warnings: { unusedCli: false },
    cacheVariables: literals(plan.cacheVariables),
    environment,
    vendor: { [VENDOR]: { cacheVariables: Object.keys(plan.cacheVariables), environment: Object.keys(environment) } },
  };
}
