import { createHash } from "node:crypto";
import { delimiter, join } from "node:path";
import which from "which";
import type { Install } from "../../../server/src/protocol";
import { findCMake, readArguments, readPreset, resolveSetting, type CMake, type Definitions } from "./cmake";
import { applyChanges, expandVariables, installEnvironment } from "./environment";
import { refuseUnbuildable } from "./refusals";
import { installName, type BuildRequest, type Environment, type EnvironmentChanges } from "./request";
import { normalTarget } from "./targetIds";
import { selectionVariables, targetVariables } from "./variables";

/** What Ninja Multi-Config offers by itself. A project may name any of them as its default. */
const MULTI_CONFIG_TYPES = ["Debug", "Release", "RelWithDebInfo"];

/** One configuration of one folder. Configure, build, test and the exported preset all follow it. */
export interface BuildPlan {
  sourceDirectory: string;
  buildDirectory: string;
  cmake: CMake;
  install: Install;
  rocmPackages: string[];
  targets: string[];
  buildType: string;
  generator: string;
  basePreset?: string;
  cacheVariables: Record<string, string>;
  /** The cache variables that the user's own arguments set. */
  userVariables: Record<string, string>;
  otherConfigureArgs: string[];
  buildArgs: string[];
  /** The whole environment of every command. */
  environment: Record<string, string>;
  /** The part of it that the plan decides. */
  environmentChanges: EnvironmentChanges;
  inherited: Environment;
}

/** Throws a Refusal where no right build can come of the request. It asks CMake for its version and the preset. */
export async function planBuild(request: BuildRequest): Promise<BuildPlan> {
  refuseUnbuildable(request);
  const { folder, install, settings, inherited } = request;
  const targets = [...new Set(settings.gpuTargets.map(normalTarget))].sort();

  const userChanges = expandVariables(settings.environment, inherited);
  const ownEnvironment = applyChanges(inherited, userChanges);
  const cmake = await findCMake(settings.cmakePath, folder, ownEnvironment);
  const preset: Definitions = settings.configurePreset
    ? await readPreset(cmake, settings.configurePreset, folder, { ...ownEnvironment, ROCM_PATH: install.root })
    : { variables: {}, environment: {} };
  const user = readArguments(settings.configureArgs);

  // As a cache variable, a prefix path would be searched before the install.
  const { CMAKE_PREFIX_PATH: prefixes, ...presetVariables } = preset.variables;
  const base = applyChanges({ ...inherited, ...preset.environment }, userChanges);
  base.CMAKE_PREFIX_PATH = [prefixes?.split(";"), base.CMAKE_PREFIX_PATH].flat().join(delimiter);
  const environmentChanges = {
    ...preset.environment,
    // Some projects let an environment variable override their cache variable of the same name.
    ...Object.fromEntries(targetVariables(request).map((name) => [name, null])),
    ...userChanges,
    ...installEnvironment(install, targets, base),
  };
  const environment = applyChanges(inherited, environmentChanges);

  const buildType =
    user.variables.CMAKE_BUILD_TYPE || settings.buildType || presetVariables.CMAKE_BUILD_TYPE || "Release";
  const hasNinja = await which("ninja", { path: environment.PATH, nothrow: true });
  const generator =
    user.generator ?? preset.generator ?? environment.CMAKE_GENERATOR ?? (hasNinja ? "Ninja" : "Unix Makefiles");
  const name = directoryName(request, { targets, buildType, generator, environment });
  return {
    sourceDirectory: folder,
    buildDirectory: join(resolveSetting(folder, settings.buildDirectory || "build"), name),
    cmake,
    install,
    rocmPackages: request.rocmPackages,
    targets,
    buildType,
    generator,
    basePreset: settings.configurePreset || undefined,
    cacheVariables: {
      CMAKE_EXPORT_COMPILE_COMMANDS: "ON",
      ...(generator.includes("Multi-Config") &&
        !MULTI_CONFIG_TYPES.includes(buildType) && {
          CMAKE_CONFIGURATION_TYPES: [...MULTI_CONFIG_TYPES, buildType].join(";"),
        }),
      ...presetVariables,
      ...(await selectionVariables(request, cmake, targets)),
      ...user.variables,
      CMAKE_BUILD_TYPE: buildType,
    },
    userVariables: user.variables,
    otherConfigureArgs: user.others,
    buildArgs: settings.buildArgs,
    environment,
    environmentChanges,
    inherited,
  };
}

/** Readable, safe for Make, and distinct for each choice: CMake keeps the first install and targets that it saw. */
function directoryName(
  { folder, install, settings }: BuildRequest,
  {
    targets,
    buildType,
    generator,
    environment,
  }: Pick<BuildPlan, "targets" | "buildType" | "generator" | "environment">,
): string {
  const identity = [
    folder,
    install.root,
    install.rocmVersion,
    install.hipVersion,
    targets,
    buildType,
    settings.configurePreset,
    generator,
    // The build tool does not see these flags, and so would not compile again when they change.
    ["HIPCC_COMPILE_FLAGS_APPEND", "HIPCC_LINK_FLAGS_APPEND", "CCC_OVERRIDE_OPTIONS"].map((name) => environment[name]),
  ];
  const hash = createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 6);
  const processors = [...new Set(targets.map((target) => target.split(":")[0]))];
  const shown = processors.length > 3 ? [`${processors.length}-targets`] : processors;
  return [installName(install), ...shown, buildType, hash]
    .join("-")
    .replace(/[^\w.]+/g, "-")
    .toLowerCase();
}
