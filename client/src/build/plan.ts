import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import which from "which";
import type { Install } from "../../../server/src/protocol";
import { findCMake, readArguments, readPreset, resolveSetting, type CMake, type Definitions } from "./cmake";
import { applyChanges, expandVariables, installEnvironment } from "./environment";
import {
  describeLacks,
  installName,
  Refusal,
  type BuildRequest,
  type Environment,
  type EnvironmentChanges,
} from "./request";
import { normalTarget } from "./targetIds";
import { selectionVariables, targetVariables } from "./variables";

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
  const name = directoryName(request, targets, buildType);
  return {
    sourceDirectory: folder,
    buildDirectory: join(resolveSetting(folder, settings.buildDirectory || "build"), name),
    cmake,
    install,
    rocmPackages: request.rocmPackages,
    targets,
    buildType,
    generator:
      user.generator ?? preset.generator ?? environment.CMAKE_GENERATOR ?? (hasNinja ? "Ninja" : "Unix Makefiles"),
    basePreset: settings.configurePreset || undefined,
    cacheVariables: {
      CMAKE_EXPORT_COMPILE_COMMANDS: "ON",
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

/** The refusals that hold whatever is chosen, so that nobody is asked to choose in vain. */
export function refuseFolder(folder: string, platform = process.platform): void {
  if (platform !== "linux") {
    throw new Refusal("ROCm builds run on Linux. Reopen this folder in WSL, in a container or on a remote host.");
  }
  if (!existsSync(join(folder, "CMakeLists.txt"))) {
    throw new Refusal(
      `${folder} has no CMakeLists.txt. Open the folder that holds the project's top one.`,
      "openFolder",
    );
  }
}

export function refuseInstall(install: Install): void {
  if (install.lacks.length > 0) {
    const remedies = [...new Set(install.lacks.map((lack) => lack.remedy))].join(" ");
    const message = `${installName(install)} at ${install.root} cannot build: it lacks ${describeLacks(install)}.`;
    throw new Refusal(`${message} ${remedies}`, "selectInstall");
  }
  if (!existsSync(install.compiler ?? install.root)) {
    throw new Refusal(`The ROCm install at ${install.root} is no longer there. Select another.`, "selectInstall");
  }
}

function refuseUnbuildable({ folder, install, project, settings }: BuildRequest): void {
  refuseFolder(folder);
  refuseInstall(install);
  if (project.hipDevice && !install.cmakePackages.hip) {
    throw new Refusal(
      `This project links hip::device, and ${installName(install)} at ${install.root} has no hip-config.cmake. ` +
        "Add HIP's development files to it, or select another install.",
      "selectInstall",
    );
  }
  if (settings.gpuTargets.length === 0) throw new Refusal("No GPU target is selected.", "selectTarget");
  const unnamed = settings.gpuTargets.find((target) => !/^(gfx|amdgcn)[\w:+-]+$/.test(target));
  if (unnamed !== undefined) {
    throw new Refusal(`"${unnamed}" in rocm.gpuTargets is not one target ID, such as gfx90a.`, "selectTarget");
  }
}

/** Readable, safe for Make, and distinct for each choice: CMake keeps the first install and targets that it saw. */
function directoryName({ folder, install, settings }: BuildRequest, targets: string[], buildType: string): string {
  const identity = [
    folder,
    install.root,
    install.rocmVersion,
    install.hipVersion,
    targets,
    buildType,
    settings.configurePreset,
  ];
  const hash = createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 6);
  const processors = [...new Set(targets.map((target) => target.split(":")[0]))];
  const shown = processors.length > 3 ? [`${processors.length}-targets`] : processors;
  return [installName(install), ...shown, buildType, hash]
    .join("-")
    .replace(/[^\w.]+/g, "-")
    .toLowerCase();
}
