import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Install } from "../../../server/src/protocol";
import { describeLacks, installName, Refusal, type BuildRequest } from "./request";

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

export function refuseUnbuildable({ folder, install, project, settings }: BuildRequest): void {
  refuseFolder(folder);
  refuseInstall(install);
  refuseSettings(settings);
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

function refuseSettings({ buildArgs, buildDirectory }: BuildRequest["settings"]): void {
  if (buildArgs.some((arg) => /^--(config|preset)\b/.test(arg))) {
    const message = "rocm.buildArgs cannot choose a configuration, since another would be tested. Use rocm.buildType.";
    throw new Refusal(message, { setting: "rocm.buildArgs" });
  }
  const variable = /\$\{[^}]*\}/.exec(buildDirectory.replace(/^\$\{(workspaceFolder|userHome)\}/, ""))?.[0];
  if (variable) {
    const message = `rocm.buildDirectory cannot hold ${variable}. It may start with \${workspaceFolder} or \${userHome}.`;
    throw new Refusal(message, { setting: "rocm.buildDirectory" });
  }
}
