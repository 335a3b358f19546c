import { workspace, type Uri } from "vscode";
import * as z from "zod";
import { Refusal } from "./build";

const strings = z.array(z.string());
const schema = z.object({
  installPath: z.string(),
  gpuTargets: strings,
  targetVariables: strings,
  buildDirectory: z.string(),
  buildType: z.string(),
  cmakePath: z.string(),
  configurePreset: z.string(),
  configureArgs: strings,
  buildArgs: strings,
  environment: z.record(z.string(), z.string().nullable()),
  "test.launcher": strings,
  "test.devices": z.array(z.union([z.int().transform(String), z.string()])),
  "test.parallel": z.int().min(1),
  "test.timeout": z.number().min(0),
});

export type Settings = z.infer<typeof schema>;

/** VS Code underlines a value of the wrong type in settings.json, but still hands it over. */
export function readSetting<Name extends keyof Settings>(name: Name, scope?: Uri): Settings[Name] {
  const result = schema.shape[name].safeParse(workspace.getConfiguration("rocm", scope).get(name));
  if (result.success) return result.data as Settings[Name];
  throw new Refusal(`rocm.${name} cannot be used. ${result.error.issues[0]?.message}.`, { setting: `rocm.${name}` });
}

export function readSettings(scope: Uri): Settings {
  return Object.fromEntries(schema.keyof().options.map((name) => [name, readSetting(name, scope)])) as Settings;
}
