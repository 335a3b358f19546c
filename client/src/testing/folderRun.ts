import { basename } from "node:path";
import { commands, type TestItem, type TestRun, type WorkspaceFolder } from "vscode";
import { Refusal } from "../build";
import type { Finished } from "../builds";
import { binariesOf } from "../ctest/compatibility";
import { checkGpus, onServedGpus, type LocalSetup } from "../ctest/gpuCheck";
import type { Test } from "../ctest/listing";
import { targetsStillNeeded } from "../ctest/programs";
import { runTests, type RunOutcome } from "../ctest/run";
import type { Selection } from "../selection";
import type { Server } from "../server";
import { readSetting } from "../settings";
import type { Cancellation, Discovery, Stopped } from "./discovery";
import { askAboutMismatch } from "./gpus";
import { showWaitingJob } from "./jobProgress";
import { Reporter } from "./reporter";

export interface RunContext {
  server: Server;
  selection: Selection;
  discovery: Discovery;
  run: TestRun;
  cancellation: Cancellation;
  throughLauncher: boolean;
  /** Whether to bring the tests into view, as a run from the palette does. */
  reveal: boolean;
  wants(item: TestItem): boolean;
}

/** Builds one folder and runs the wanted tests in it. */
export async function runFolder(folder: WorkspaceFolder, context: RunContext): Promise<RunOutcome | Stopped> {
  const { run, cancellation, throughLauncher } = context;
  const launcher = throughLauncher ? readSetting("test.launcher", folder.uri) : [];
  const [launcherProgram] = launcher;
  if (throughLauncher && !launcherProgram) {
    throw new Refusal(`${folder.name} has no launcher.`, { setting: "rocm.test.launcher" });
  }

  const found = await buildAndList(folder, context);
  if (!found.built) return found;
  const { built, items } = found;
  const selected = selectedOf(items, context);
  if (items.size === 0) {
    throw new Refusal(
      `CTest found no tests in ${folder.name}. Its top CMakeLists.txt must call enable_testing(), and an option such as -DBUILD_TESTING=ON may be needed in rocm.configureArgs.`,
      { setting: "rocm.configureArgs" },
    );
  }
  const [first] = selected;
  if (!first)
    throw new Refusal(`The build of ${folder.name} has none of the chosen tests. The list is now up to date.`);

  let local = throughLauncher ? undefined : await meetGpus(folder, built, selected, context);
  if (local?.mismatch) {
    const answer = await askAboutMismatch(local.mismatch, built.plan.targets);
    if (!answer) return { stopped: "The tests were built for another GPU." };
    if (answer === "useServed") local = onServedGpus(local.environment, local.mismatch);
    else if (answer !== "runAnyway") {
      await context.selection.setTargets(folder, answer.rebuildFor);
      return runFolder(folder, context);
    }
  }

  const reporter = new Reporter(run, items);
  reporter.printed(built.outcome.summary);
  reporter.printed(local?.note ?? `Running through: ${launcher.join(" ")}`);
  for (const test of selected) reporter.enqueued(test);
  if (context.reveal) void commands.executeCommand("vscode.revealTestInExplorer", items.get(first));
  const waiting = launcherProgram ? showWaitingJob(basename(launcherProgram), cancellation.cancel) : undefined;
  try {
    const request = {
      build: { ...built.plan, environment: local?.environment ?? built.plan.environment },
      tests: [...items.keys()],
      selected,
      launcher,
      gpus: local?.gpus,
      parallel: readSetting("test.parallel", folder.uri),
      timeout: readSetting("test.timeout", folder.uri),
      signal: cancellation.signal,
    };
    return await runTests(request, {
      started: (test) => reporter.started(test),
      printed: (line, test) => reporter.printed(line, test),
      ended: (result) => reporter.ended(result),
      jobQueued: (job) => waiting?.update(`Job ${job} is queued, waiting for resources`),
      jobStarted: (host) => {
        waiting?.close();
        reporter.printed(`The job started on ${host}.`);
      },
    });
  } finally {
    waiting?.close();
    reporter.finish();
  }
}

const selectedOf = (items: Map<Test, TestItem>, { wants }: RunContext) =>
  [...items].flatMap(([test, item]) => (wants(item) ? [test] : []));

/** Only the list that follows a build tells whether a test runs a program that the build left out. */
async function buildAndList(folder: WorkspaceFolder, context: RunContext) {
  const { discovery, cancellation } = context;
  const found = await discovery.listAfter({ action: "build" }, folder, cancellation);
  if (!found.built) return found;
  const { built, items } = found;
  const targets = await targetsStillNeeded(built.plan, built.outcome, [...items.keys()], selectedOf(items, context));
  return targets.length > 0 ? discovery.listAfter({ action: "build", targets }, folder, cancellation) : found;
}

async function meetGpus(
  folder: WorkspaceFolder,
  built: Finished,
  tests: Test[],
  { server }: RunContext,
): Promise<LocalSetup> {
  const { environment } = built.plan;
  return checkGpus({
    machine: await server.request("rocm/machineGpus", { environment }),
    catalog: await server.request("rocm/gpus", {}),
    devices: readSetting("test.devices", folder.uri),
    binaries: binariesOf(tests, built.outcome.binaries ?? []),
    environment,
  });
}
