import type { Install, ProjectDescription } from "../../../server/src/protocol";

/** The `rocm` settings that shape a build. */
export interface BuildSettings {
  gpuTargets: string[];
  targetVariables: string[];
  buildDirectory: string;
  buildType: string;
  cmakePath: string;
  configurePreset: string;
  configureArgs: string[];
  buildArgs: string[];
  environment: EnvironmentChanges;
}

/** `null` removes a variable. */
export type EnvironmentChanges = Record<string, string | null>;
export type Environment = Record<string, string | undefined>;

/** All that a plan is made from. */
export interface BuildRequest {
  folder: string;
  install: Install;
  project: ProjectDescription;
  settings: BuildSettings;
  inherited: Environment;
  /** The names of ROCm's CMake packages, whether or not the install has them. */
  rocmPackages: string[];
  /** A directory of the extension's own, for files that must outlive a build directory. */
  storageDirectory: string;
}

export type NextStep = "selectInstall" | "selectTarget" | "trust" | "openFolder" | { setting: string };

/** A reason not to start, with a message for the user. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly nextStep?: NextStep,
  ) {
    super(message);
  }
}

export function installName(install: Install): string {
  if (install.rocmVersion) return `ROCm ${install.rocmVersion}`;
  return install.hipVersion ? `HIP ${install.hipVersion.split(".", 2).join(".")}` : "ROCm";
}

export function describeLacks(install: Install): string {
  return new Intl.ListFormat("en-GB").format(install.lacks.map((lack) => lack.what));
}
