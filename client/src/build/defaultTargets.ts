// Neither CMake's file API nor CTest says what EXCLUDE_FROM_ALL leaves out, so the generated rules are read.
import { basename, dirname, join, resolve } from "node:path";
import { readOrEmpty } from "./files";
import type { BuildPlan } from "./plan";
import type { Artifact } from "./verify/fileApi";

export const namesTargets = ({ buildArgs }: BuildPlan): boolean =>
  buildArgs.some((arg) => /^(-t|--target)\b/.test(arg));

/** The CMake targets of those artifacts that a plain build is not known to bring up to date. */
export async function leftOutTargets(plan: BuildPlan, artifacts: Artifact[]): Promise<string[]> {
  const built = !namesTargets(plan) || plan.buildArgs.includes("all") ? await partsOfAll(plan) : [];
  // Ninja's rules name the artifact, and Make's the target's directory.
  const paths = new Set(built.map((part) => resolve(plan.buildDirectory, part)));
  const targets = new Set([
    ...built.map((part) => /^(.+)\.dir$/.exec(basename(dirname(part)))?.[1]),
    ...plan.buildArgs,
  ]);
  const leftOut = artifacts.filter(({ path, target }) => !paths.has(path) && !targets.has(target));
  return [...new Set(leftOut.map(({ target }) => target))];
}

/** Each directory has an `all` of its own, which depends on its targets and on the `all` of its subdirectories. */
async function partsOfAll({ buildDirectory, generator, buildType }: BuildPlan): Promise<string[]> {
  const files: Record<string, string> = {
    Ninja: "build.ninja",
    "Ninja Multi-Config": `CMakeFiles/impl-${buildType}.ninja`,
  };
  const text = await readOrEmpty(join(buildDirectory, files[generator] ?? "CMakeFiles/Makefile2"));
  const rules = new Map<string, string[]>();
  // Ninja escapes a character with a dollar, and Make with a backslash.
  const plain = text.replaceAll(`all$:${buildType}`, "all");
  for (const [, name = "", parts = ""] of plain.matchAll(/^(?:build )?((?:[$\\] |\S)*all):(?: phony)? (.*)$/gm)) {
    rules.set(name, [...(rules.get(name) ?? []), ...(parts.match(/(?:[$\\].|\S)+/g) ?? [])]);
  }
  const reached = new Set(["all"]);
  for (const name of reached) for (const part of rules.get(name) ?? []) reached.add(part);
  return [...reached].map((part) => part.replace(/[$\\](.)/g, "$1"));
}
