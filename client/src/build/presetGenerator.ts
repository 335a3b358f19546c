import { parse } from "jsonc-parser";
import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod";
import { readOrEmpty } from "./files";
import type { Environment } from "./request";

const preset = z.object({
  name: z.string(),
  generator: z.string().optional(),
  inherits: z.union([z.string(), z.array(z.string())]).default([]),
});
const presetsFile = z.object({
  include: z.array(z.string()).default([]),
  configurePresets: z.array(preset).default([]),
});

/** The one field that CMake does not print for a preset. CMake must have accepted the preset, so it has no cycle. */
export async function presetGenerator(name: string, folder: string, environment: Environment) {
  const presets = await readPresets(folder, environment);
  const generatorOf = (name: string): string | undefined => {
    const { generator, inherits = [] } = presets.find((each) => each.name === name) ?? {};
    return generator || [inherits].flat().map(generatorOf).find(Boolean);
  };
  return generatorOf(name);
}

async function readPresets(folder: string, environment: Environment): Promise<z.infer<typeof preset>[]> {
  const paths = new Set(["CMakeUserPresets.json", "CMakePresets.json"].map((name) => join(folder, name)));
  const presets = [];
  for (const path of paths) {
    const { data } = presetsFile.safeParse(parse(await readOrEmpty(path)));
    presets.push(...(data?.configurePresets ?? []));
    for (const included of data?.include ?? []) {
      paths.add(resolve(dirname(path), expandMacros(included, folder, path, environment)));
    }
  }
  return presets;
}

function expandMacros(text: string, folder: string, file: string, environment: Environment): string {
  const macros: Environment = {
    sourceDir: folder,
    sourceParentDir: dirname(folder),
    sourceDirName: basename(folder),
    fileDir: dirname(file),
    hostSystemName: "Linux",
    dollar: "$",
  };
  return text.replace(/\$(penv)?\{(\w+)\}/g, (_, penv, name: string) => (penv ? environment : macros)[name] ?? "");
}
