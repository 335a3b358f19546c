import { constants, existsSync, statSync } from "node:fs";
import { relative } from "node:path";
import { readTargets } from "../binaries";
import type { BuildPlan } from "../plan";
import type { Problem } from "../problems";
import { processorOf } from "../targetIds";
import { findFiles } from "./cache";

export interface Binary {
  path: string;
  targets: string[];
}

const remedy =
  "Set targets before find_package(hip) or enabling HIP, and only as a default. " +
  "If the project has a variable of its own for them, name it in rocm.targetVariables.";

/** The binaries with GPU code among a build's artifacts and in its sub-builds, and those that cannot be read. */
export async function readBinaries(artifacts: string[], directories: string[]) {
  const paths = new Set(artifacts.filter((path) => existsSync(path)));
  for (const directory of directories) {
    for (const path of await findFiles(directory, "**")) {
      const isProgram = (statSync(path).mode & constants.S_IXUSR) !== 0;
      if (isProgram || /\.(so(\.\d+)*|a|hsaco|co)$/.test(path)) paths.add(path);
    }
  }
  const binaries: Binary[] = [];
  const unreadable: { path: string; reason: string }[] = [];
  for (const path of paths) {
    const result = await readTargets(path);
    if ("unreadable" in result) unreadable.push({ path, reason: result.unreadable });
    else if (result.targets.length > 0) binaries.push({ path, targets: result.targets });
  }
  return { binaries, unreadable };
}

/**
 * Code objects that a program loads itself come from custom commands, which CMake cannot list. Ready-made ones for
 * other GPUs may lie among them, so they give only a warning, and only where none is for a selected target.
 */
export async function checkCodeObjects(plan: BuildPlan): Promise<Problem[]> {
  const paths = (await findFiles(plan.buildDirectory, "**/*.{co,hsaco,hipfb}")).filter(
    (path) => !/\/_deps\/[^/]+-src\//.test(path),
  );
  const { binaries } = await readBinaries(paths.sort(), []);
  const targets = binaries.flatMap((binary) => binary.targets);
  if (plan.targets.some((target) => covers(targets, target))) return [];
  return compareTargets(plan, binaries, true).map((problem) => ({ ...problem, severity: "warning" }));
}

/** Whether code built for `built` runs wherever `wanted` would. */
function covers(built: string[], wanted: string): boolean {
  const [processor, ...features] = wanted.split(":");
  const runsWith = (state: string[]) =>
    built.some(
      (target) =>
        processorOf(target) === processor &&
        target
          .split(":")
          .slice(1)
          .every((f) => state.includes(f)),
    );
  const states = (name: string) =>
    ["+", "-"].map((sign) => name + sign).filter((state) => !features.some((f) => f.startsWith(name) && f !== state));
  return states("xnack").every((xnack) => states("sramecc").every((sramecc) => runsWith([xnack, sramecc])));
}

/**
 * Compares what was built with what was asked for. A project may build one binary for each target, so a target is
 * missing only when no binary has it. With `partial`, only some CMake targets were built, and the others may have it.
 */
export function compareTargets(
  plan: Pick<BuildPlan, "targets" | "buildDirectory">,
  binaries: Binary[],
  partial: boolean,
): Problem[] {
  const wanted = plan.targets;
  const all = binaries.flatMap(({ targets }) => targets);
  const missing = wanted.filter((target) => !covers(all, target));
  const groups = new Map<string, Binary[]>();
  for (const binary of binaries)
    groups.set(binary.targets.join(), [...(groups.get(binary.targets.join()) ?? []), binary]);

  return [...groups.values()].flatMap(([first, ...others]): Problem[] => {
    if (!first || first.targets.join() === wanted.join()) return [];
    const { path, targets } = first;
    const useless = !wanted.some((target) => covers(targets, target));
    const isShare =
      targets.every((target) => wanted.includes(target)) &&
      !binaries.some((binary) => binary.targets.length > targets.length);
    if (isShare && missing.length === 0) return [];

    const name = relative(plan.buildDirectory, path);
    const subject = others.length > 0 ? `${name} and ${others.length} more hold` : `${name} holds`;
    const wrong = useless || (missing.length > 0 && !partial);
    return [
      {
        severity: wrong ? "error" : "warning",
        message: `${subject} code for ${targets.join(", ")}, but ${wanted.join(", ")} was selected. ${remedy}`,
      },
    ];
  });
}
