import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join as commandLine, quote } from "shlex";
import { namesTargets } from "./defaultTargets";
import {
  forgetConfigured,
  isConfigured,
  prepareDirectory,
  recordConfigured,
  removeDirectory,
  withLock,
} from "./directory";
import { mayGlobMore, recordGlobbed } from "./globbedSources";
import type { BuildPlan } from "./plan";
import { parseProblems, type Problem } from "./problems";
import { captureProcess } from "./process";
import { outdateReplacedSources } from "./replacedSources";
import { installName } from "./request";
import {
  hasNewerInputs,
  outdateExternalProjects,
  outdateOthersOutputs,
  recordOutputs,
  removeAbandonedOutputs,
} from "./staleOutputs";
import { verifyBuild, verifyConfiguration, type Binary } from "./verify";
import { readFileApi, type Artifact, type Configured } from "./verify/fileApi";

/** Whoever watches a step and may cancel it. */
export interface Observer {
  signal: AbortSignal;
  write(text: string): void;
  /** Called as each stage begins. */
  stage?(name: string): void;
}

export interface Outcome {
  /** "unverified": the build succeeded, but its targets could not be read back. "wrong": it differs from the request. */
  status: "succeeded" | "unverified" | "wrong" | "failed" | "cancelled";
  summary: string;
  problems: Problem[];
  /** After a build, the binaries that hold GPU code. */
  binaries?: Binary[];
  /** After a build, what each CMake target makes, whether or not it was built. */
  artifacts?: Artifact[];
}

const cancelled: Outcome = { status: "cancelled", summary: "Cancelled.", problems: [] };
const firstError = (problems: Problem[]) => problems.find(({ severity }) => severity === "error");

export function configure(plan: BuildPlan, observer: Observer): Promise<Outcome> {
  return exclusively(plan, observer, async () => (await runConfigure(plan, observer)).outcome);
}

/** Builds `cmakeTargets`, or all, and configures first where it must. */
export function build(plan: BuildPlan, observer: Observer, cmakeTargets: string[] = []): Promise<Outcome> {
  return exclusively(plan, observer, async () => {
    const current = await currentConfiguration(plan);
    if (current) {
      showEnvironment(plan, observer);
      return runBuild(plan, current, observer, cmakeTargets);
    }
    const { outcome, configured } = await runConfigure(plan, observer);
    if (!configured) return outcome;
    const built = await runBuild(plan, configured, observer, cmakeTargets);
    const problems = [...outcome.problems, ...built.problems];
    return { ...built, problems: [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()] };
  });
}

const readConfiguration = (plan: BuildPlan) => readFileApi(plan.buildDirectory, plan.buildType);

/** Undefined where the directory must be configured first. */
async function currentConfiguration(plan: BuildPlan): Promise<Configured | undefined> {
  if (!(await isConfigured(plan))) return undefined;
  const configured = await readConfiguration(plan).catch(() => undefined);
  if (!configured || hasNewerInputs(plan, configured) || (await mayGlobMore(plan, configured))) return undefined;
  return configured;
}

export async function clean(plan: BuildPlan, observer: Observer): Promise<Outcome> {
  const directory = plan.buildDirectory;
  const done = (summary: string): Outcome => ({ status: "succeeded", summary, problems: [] });
  if (!existsSync(directory)) return done("Nothing to clean: this configuration has no build directory.");
  return exclusively(plan, observer, async () => {
    await removeDirectory(directory);
    return done(`Removed ${directory}.`);
  });
}

async function exclusively(plan: BuildPlan, observer: Observer, work: () => Promise<Outcome>): Promise<Outcome> {
  const onWait = () => {
    observer.stage?.("Waiting for another build");
    observer.write(`Waiting for the other build of ${plan.buildDirectory} to end.\n`);
  };
  try {
    return await withLock(plan.buildDirectory, observer.signal, onWait, work);
  } catch (error) {
    if (observer.signal.aborted) return cancelled;
    throw error;
  }
}

/** `configured` is absent where nothing may be built. */
async function runConfigure(
  plan: BuildPlan,
  observer: Observer,
): Promise<{ outcome: Outcome; configured?: Configured }> {
  await prepareDirectory(plan);
  showEnvironment(plan, observer);
  const ran = await runCMake(plan, observer, "Configuring", [
    ...["-S", plan.sourceDirectory, "-B", plan.buildDirectory, "-G", plan.generator, "--no-warn-unused-cli"],
    ...Object.entries(plan.cacheVariables).map(([name, value]) => `-D${name}=${value}`),
    ...plan.otherConfigureArgs,
  ]);
  if (ran.status !== "succeeded") return { outcome: ran };

  const configured = await readConfiguration(plan);
  const found = await verifyConfiguration(plan, configured);
  const problems = [...ran.problems, ...found];
  const mistake = firstError(found);
  if (mistake) {
    await forgetConfigured(plan);
    return { outcome: { status: "wrong", summary: mistake.message, problems } };
  }
  await recordGlobbed(plan, configured);
  await recordConfigured(plan);
  const summary = `Configured for ${plan.targets.join(", ")} with ${installName(plan.install)}.`;
  return { outcome: { status: "succeeded", summary, problems }, configured };
}

async function runBuild(
  plan: BuildPlan,
  configured: Configured,
  observer: Observer,
  cmakeTargets: string[],
): Promise<Outcome> {
  const isSerial = plan.generator.endsWith("Makefiles") && !plan.environment.CMAKE_BUILD_PARALLEL_LEVEL;
  await removeAbandonedOutputs(plan, configured);
  await outdateOthersOutputs(plan, configured);
  await outdateExternalProjects(plan, configured);
  await outdateReplacedSources(plan, configured);
  const ran = await runCMake(plan, observer, "Building", [
    ...["--build", plan.buildDirectory, "--config", plan.buildType],
    ...(isSerial ? ["--parallel", String(availableParallelism())] : []),
    ...cmakeTargets.flatMap((target) => ["--target", target]),
    ...plan.buildArgs,
  ]);
  await recordOutputs(plan, configured);
  if (ran.status !== "succeeded") return ran;

  observer.stage?.("Verifying");
  const partial = cmakeTargets.length > 0 || namesTargets(plan);
  const { binaries, targets, doubt, problems: found } = await verifyBuild(plan, partial);
  const result = { binaries, artifacts: configured.artifacts, problems: [...ran.problems, ...found] };
  const mistake = firstError(found);
  if (mistake) {
    // The wrong choice may be in the cache, where it would outlive its correction.
    await forgetConfigured(plan);
    return { ...result, status: "wrong", summary: mistake.message };
  }
  const install = installName(plan.install);
  if (doubt)
    return {
      ...result,
      status: "unverified",
      summary: `Built with ${install}, but the targets are not verified: ${doubt}.`,
    };
  return {
    ...result,
    status: "succeeded",
    summary: `Built for ${targets.join(", ")} with ${install}.${caveat(found)}`,
  };
}

function caveat(found: Problem[]): string {
  if (found.some(({ severity }) => severity === "warning"))
    return " Some of it differs from the selection: see Problems.";
  return found.length > 0 ? " Some of its code is for fewer GPUs: see Problems." : "";
}

async function runCMake(plan: BuildPlan, observer: Observer, stage: string, args: string[]): Promise<Outcome> {
  observer.stage?.(stage);
  observer.write(`$ ${commandLine([plan.cmake.path, ...args])}\n`);
  const result = await captureProcess(plan.cmake.path, args, {
    cwd: plan.sourceDirectory,
    environment: plan.environment,
    signal: observer.signal,
    onLine: (line) => observer.write(`${line}\n`),
  });
  if (result.cancelled) return cancelled;
  // Read apart, since interleaving would cut a message of many lines in two.
  const problems = parseProblems(result.stdout + result.stderr, plan);
  if (result.exitCode === 0) return { status: "succeeded", summary: "", problems };

  const lastLines = result.output.trimEnd().split("\n").slice(-8);
  const error = firstError(problems) ?? {
    severity: "error",
    message: [`CMake ${result.failure}.`, ...lastLines].join("\n"),
  };
  return {
    status: "failed",
    summary: `${stage} failed: ${error.message.split("\n")[0]}`,
    problems: [...new Set([...problems, error])],
  };
}

/** Writes the shell commands that would give a terminal the same environment. */
function showEnvironment({ environmentChanges, inherited }: BuildPlan, observer: Observer): void {
  const changes = Object.entries(environmentChanges);
  const removed = changes.filter(([name, value]) => value === null && name in inherited).map(([name]) => name);
  if (removed.length > 0) observer.write(`$ unset ${commandLine(removed)}\n`);
  observer.write(
    `$ export ${changes.flatMap(([name, value]) => (value === null ? [] : `${name}=${quote(value)}`)).join(" ")}\n`,
  );
}
