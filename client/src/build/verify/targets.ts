import { constants, existsSync, statSync } from "node:fs";
import { relative } from "node:path";
import { readTargets, type GpuCode } from "../binaries";
import type { BuildPlan } from "../plan";
import type { Problem } from "../problems";
import { covers } from "../targetIds";
import { findFiles } from "./cache";

export interface Binary extends GpuCode {
  path: string;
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
    else if (result.targets.length > 0) binaries.push({ path, ...result });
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

/** A binary's targets, without those that only a library built for more GPUs has brought in. */
export function ownTargets({ targets, objects }: Binary, wanted: string[]): string[] {
  const followsSelection = objects.some((object) => object.every((target) => wanted.includes(target)));
  const selected = targets.filter((target) => wanted.includes(target));
  // A target may be served under another ID, as gfx90a is by both of its xnack modes.
  const losesNothing = wanted.every((target) => covers(selected, target) || !covers(targets, target));
  return followsSelection && losesNothing ? selected : targets;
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
  const judged = binaries.map((binary) => ({ ...binary, targets: ownTargets(binary, wanted) }));
  const groups = new Map<string, Binary[]>();
  for (const binary of judged)
    groups.set(binary.targets.join(), [...(groups.get(binary.targets.join()) ?? []), binary]);

  return [...groups.values()].flatMap(([first, ...others]): Problem[] => {
    if (!first || first.targets.join() === wanted.join()) return [];
    const { path, targets } = first;
    const useless = !wanted.some((target) => covers(targets, target));
    const isShare = missing.length === 0 && targets.every((target) => wanted.includes(target));
    if (isShare && !judged.some((binary) => binary.targets.length > targets.length)) return [];

    const name = relative(plan.buildDirectory, path);
    const subject = others.length > 0 ? `${name} and ${others.length} more hold` : `${name} holds`;
    const fact = `${subject} code for ${targets.join(", ")}, but ${wanted.join(", ")} was selected.`;
    if (isShare) return [{ severity: "information", message: `${fact} That is fine if it is meant for fewer GPUs.` }];
    const wrong = useless || (missing.length > 0 && !partial);
    return [{ severity: wrong ? "error" : "warning", message: `${fact} ${remedy}` }];
  });
}
