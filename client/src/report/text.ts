import { join as commandLine } from "shlex";
import type {
  Install,
  InstallsResult,
  MachineGpu,
  MachineGpusResult,
  ProjectDescription,
} from "../../../server/src/protocol";
import { installName, type BuildPlan } from "../build";

export interface ReportFacts {
  folder: string;
  found: Pick<InstallsResult, "installs" | "rejected">;
  selected?: Install;
  gpus: MachineGpusResult;
  project: ProjectDescription;
  /** The plan, or why there is none. */
  plan: BuildPlan | string;
}

const fields = (values: Record<string, string | undefined>) =>
  Object.entries(values).map(([name, value]) => `  ${`${name}:`.padEnd(20)}${value || "unknown"}`);
const list = (items?: string[]) => items && (items.join(", ") || "none");
const yesOrNo = (value?: boolean) => (value === undefined ? undefined : value ? "yes" : "no");

/** Plain text, so that it can be pasted into a bug report and no path is read as markup. */
export function reportText({ folder, found, selected, gpus, project, plan }: ReportFacts): string {
  const sections = [
    [`ROCm environment of ${folder}`],
    typeof plan === "string" ? ["This folder cannot be built yet", `  ${plan}`] : planSection(plan),
    [
      "Project",
      ...fields({
        "Uses ROCm": yesOrNo(project.usesRocm),
        "HIP language": yesOrNo(project.hipLanguage),
        "Links hip::device": yesOrNo(project.hipDevice),
        "Target variables": list(project.targetVariables),
        "Targets named": list(project.targets),
      }),
    ],
    ["GPUs in this machine", ...gpuLines(gpus)],
    ...found.installs.map((install) => installSection(install, install.root === selected?.root)),
    found.installs.length === 0 ? ["No ROCm install was found"] : [],
    found.rejected.flatMap(({ path, foundBy, reason }) => [
      `Not an install: ${path}`,
      ...fields({ "Named by": foundBy, Reason: reason }),
    ]),
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

function planSection(plan: BuildPlan): string[] {
  const settings = (values: Record<string, string | null>) =>
    Object.entries(values).flatMap(([name, value]) => (value === null ? [] : `    ${name}=${value}`));
  return [
    `Ready to build for ${plan.targets.join(", ")} with ${installName(plan.install)}`,
    ...fields({
      CMake: `${plan.cmake.version} at ${plan.cmake.path}`,
      Generator: plan.generator,
      "Base preset": plan.basePreset ?? "none",
      "Other arguments": commandLine(plan.otherConfigureArgs) || "none",
      "Build directory": plan.buildDirectory,
    }),
    "  Cache variables:",
    ...settings(plan.cacheVariables),
    "  Environment:",
    ...settings(plan.environmentChanges),
  ];
}

function gpuLines(result: MachineGpusResult): string[] {
  if ("unreadable" in result) return [`  Unknown: ${result.unreadable}`];
  const line = ({ index, target, overriddenFrom, integrated }: MachineGpu) =>
    `  ${index}: ${target}${integrated ? ", integrated" : ""}${overriddenFrom ? `, a ${overriddenFrom} under HSA_OVERRIDE_GFX_VERSION` : ""}`;
  return result.gpus.length > 0 ? result.gpus.map(line) : ["  None. Building needs no GPU."];
}

function installSection(install: Install, selected: boolean): string[] {
  return [
    `${installName(install)} at ${install.root}${selected ? " (selected)" : ""}`,
    ...install.lacks.map(({ what, remedy }) => `  Cannot build: it lacks ${what}. ${remedy}`),
    ...fields({
      "Found through": list(install.foundBy),
      Layout: install.layout,
      "HIP version": install.hipVersion,
      Compiler: install.compiler ?? "none",
      "Device libraries": install.deviceLibraries ?? "none",
      Components: list(install.components),
      Targets: list(install.targets),
    }),
  ];
}
