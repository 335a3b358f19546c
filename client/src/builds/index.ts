import { isDeepStrictEqual } from "node:util";
import {
  EventEmitter,
  ProgressLocation,
  tasks,
  Uri,
  window,
  type CancellationToken,
  type ExtensionContext,
  type TaskDefinition,
  type WorkspaceFolder,
} from "vscode";
import { build, clean, configure, exportPreset, Refusal, type BuildPlan, type Observer, type Outcome } from "../build";
import { folderCommand, notify, requireTrust, showFailure } from "../commands";
import { inFolder } from "../folders";
import type { Selection } from "../selection";
import type { Server } from "../server";
import { Planner } from "./planner";
import { BuildProblems } from "./problems";
import { createTask, isRunning, jobSchema, provideTasks, whenEnded, type Job, type TerminalFactory } from "./tasks";
import { TaskTerminal } from "./terminal";

export interface Finished {
  folder: WorkspaceFolder;
  job: Job;
  plan: BuildPlan;
  outcome: Outcome;
}

const steps = { configure, build, clean };
const endings = {
  succeeded: { color: 32, exitCode: 0 },
  unverified: { color: 33, exitCode: 0, level: "Warning" },
  wrong: { color: 31, exitCode: 1, level: "Error" },
  failed: { color: 31, exitCode: 1, level: "Error" },
  cancelled: { color: 33, exitCode: 130 },
} as const;

/** Configure, Build and Clean. Commands, tasks.json and test runs all go through the same tasks. */
export class Builds {
  readonly planner: Planner;
  private readonly problems = new BuildProblems();
  private readonly finished = new EventEmitter<Finished>();
  private readonly terminals = new Set<TaskTerminal>();
  readonly onDidFinish = this.finished.event;

  constructor(context: ExtensionContext, server: Server, selection: Selection) {
    this.planner = new Planner(server, selection, context.globalStorageUri.fsPath);
    context.subscriptions.push(
      this.problems,
      this.finished,
      { dispose: () => this.terminals.forEach((terminal) => terminal.close()) },
      provideTasks((folder) => selection.isRocmProject(folder), this.openTerminal),
      ...jobSchema.shape.action.options.map((action) =>
        folderCommand(`rocm.${action}`, (folder) => this.runCommand(folder, action)),
      ),
      folderCommand("rocm.exportPreset", (folder) => this.exportPreset(folder)),
    );
  }

  /** The plan, where there is one without asking. */
  async quietPlan(folder: WorkspaceFolder): Promise<BuildPlan | undefined> {
    return this.planner.plan(folder).catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
  }

  /** Runs a job as a task, after any like it. Undefined when it was refused or dismissed, which the user has seen. */
  async run(folder: WorkspaceFolder, job: Job, token?: CancellationToken): Promise<Finished | undefined> {
    try {
      // Asked here, so that a refusal leaves no empty terminal behind.
      if (!(await this.planner.askAndPlan(folder, job))) return undefined;
    } catch (error) {
      showFailure(error, folder);
      return undefined;
    }
    const task = createTask(folder, job, this.openTerminal);
    while (isRunning(task)) await whenEnded(task);
    if (token?.isCancellationRequested) return undefined;

    let result: Finished | undefined;
    const listener = this.onDidFinish((finished) => {
      if (finished.folder.index === folder.index && isDeepStrictEqual(finished.job, job)) result = finished;
    });
    const ended = whenEnded(task);
    const execution = await tasks.executeTask(task);
    const cancellation = token?.onCancellationRequested(() => execution.terminate());
    await ended;
    listener.dispose();
    cancellation?.dispose();
    return result;
  }

  private async runCommand(folder: WorkspaceFolder, action: Job["action"]): Promise<void> {
    requireTrust();
    if (isRunning(createTask(folder, { action }, this.openTerminal))) {
      return notify("Information", inFolder(folder, `The ${action} task is already running.`));
    }
    const outcome = (await this.run(folder, { action }))?.outcome;
    if (outcome?.status === "succeeded") notify("Information", inFolder(folder, outcome.summary));
  }

  private async exportPreset(folder: WorkspaceFolder): Promise<void> {
    const plan = await this.planner.askAndPlan(folder);
    if (!plan) return;
    const { path, name } = await exportPreset(plan);
    await window.showTextDocument(Uri.file(path));
    const left =
      plan.otherConfigureArgs.length > 0
        ? ` A preset cannot hold ${plan.otherConfigureArgs.join(" ")}: pass that yourself.`
        : "";
    notify("Information", `Exported. Run "cmake --preset ${name}", then "cmake --build --preset ${name}".${left}`);
  }

  private readonly openTerminal: TerminalFactory = (folder, definition) =>
    new TaskTerminal(async (terminal) => {
      this.terminals.add(terminal);
      try {
        return await this.execute(folder, definition, terminal);
      } catch (error) {
        terminal.write(`${(error as Error).message}\n`);
        showFailure(error, folder);
        return 1;
      } finally {
        this.terminals.delete(terminal);
      }
    });

  private async execute(folder: WorkspaceFolder, definition: TaskDefinition, terminal: TaskTerminal): Promise<number> {
    const { data: job, error } = jobSchema.safeParse(definition);
    if (!job)
      throw new Refusal(`The task's "${error.issues[0]?.path.join(".")}" cannot be used. ${error.issues[0]?.message}.`);
    const plan = await this.planner.askAndPlan(folder, job);
    if (!plan) return endings.cancelled.exitCode;

    const outcome = await withProgress(inFolder(folder, "ROCm"), terminal, (observer) =>
      steps[job.action](plan, observer, job.targets),
    );
    if (outcome.status !== "cancelled") this.problems.show(folder, outcome.problems);
    const ending = endings[outcome.status];
    terminal.write(`\n\x1b[1;${ending.color}m${outcome.summary}\x1b[0m\n`);
    if ("level" in ending) notify(ending.level, inFolder(folder, outcome.summary));
    this.finished.fire({ folder, job, plan, outcome });
    return ending.exitCode;
  }
}

async function withProgress(
  title: string,
  terminal: TaskTerminal,
  work: (observer: Observer) => Promise<Outcome>,
): Promise<Outcome> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    (progress, token) => {
      token.onCancellationRequested(() => terminal.close());
      return work({
        signal: terminal.signal,
        stage: (message) => progress.report({ message }),
        write(text) {
          terminal.write(text);
          // Ninja counts steps, and Make gives a percentage.
          const done = /^\[ *(\d+\/\d+|\d+%)\]/.exec(text)?.[1];
          if (done) progress.report({ message: `Building, ${done}` });
        },
      });
    },
  );
}
