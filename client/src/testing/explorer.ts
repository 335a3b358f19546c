import { basename } from "node:path";
import {
  CancellationTokenSource,
  TestMessage,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  type CancellationToken,
  type Memento,
  type TestItem,
  type TestRunProfile,
  type WorkspaceFolder,
} from "vscode";
import type { Builds, Finished } from "../builds";
import { notify, showFailure } from "../commands";
import type { RunOutcome } from "../ctest/run";
import { summarize } from "../ctest/summary";
import { inFolder } from "../folders";
import type { Selection } from "../selection";
import type { Server } from "../server";
import { readSetting } from "../settings";
import { Discovery, type Cancellation, type Stopped } from "./discovery";
import { runFolder, type RunContext } from "./folderRun";
import { asDescription, leavesOf, requestedIn, TestTree } from "./tree";

export interface Services {
  server: Server;
  selection: Selection;
  builds: Builds;
}

const levels = { passed: "Information", incomplete: "Warning", failed: "Error" } as const;

/** Our part of the Testing view. */
export class Explorer {
  private readonly controller = tests.createTestController("rocm", "ROCm");
  private readonly localProfile = this.createProfile("This machine", true);
  private launcherProfile?: TestRunProfile;
  private folders: WorkspaceFolder[] = [];
  private readonly closing = new AbortController();
  private readonly working = new Set<Promise<void>>();
  private readonly tree: TestTree;
  private readonly discovery: Discovery;

  constructor(
    private readonly services: Services,
    storage: Memento,
  ) {
    this.tree = new TestTree(this.controller, storage);
    this.discovery = new Discovery(services.builds, this.tree);
    this.controller.refreshHandler = (token) => this.refresh(token);
  }

  showFolders(folders: WorkspaceFolder[]): void {
    this.folders = folders;
    this.tree.showOnly(folders);
    const programs = folders.flatMap((folder) => readSetting("test.launcher", folder.uri).slice(0, 1));
    const label = `Through ${[...new Set(programs.map((program) => basename(program)))].join(", ")}`;
    if (programs.length > 0) (this.launcherProfile ??= this.createProfile(label, false)).label = label;
    else {
      this.launcherProfile?.dispose();
      this.launcherProfile = undefined;
    }
  }

  /** Results for another configuration, or for an earlier build, are greyed out. */
  outdate(folder: WorkspaceFolder): void {
    if (this.folders.includes(folder)) this.controller.invalidateTestResults(this.tree.root(folder));
  }

  async follow(finished: Finished): Promise<void> {
    const { folder, job } = finished;
    if (job.action !== "build" || !this.folders.includes(folder) || this.discovery.awaits(folder)) return;
    this.outdate(folder);
    await this.discovery.follow(finished, this.closing.signal);
  }

  /** The tests of a folder as last listed. */
  testsOf(folder: WorkspaceFolder): TestItem[] {
    return leavesOf(this.tree.root(folder));
  }

  /** Runs `items`, or all the tests of the folder. */
  async start(folder: WorkspaceFolder, throughLauncher: boolean, items = [this.tree.root(folder)]): Promise<void> {
    const request = new TestRunRequest(items, [], throughLauncher ? this.launcherProfile : this.localProfile);
    await this.run(request, true);
  }

  async refresh(token?: CancellationToken, folders = this.folders): Promise<void> {
    await this.cancellable(token, async (cancellation) => {
      for (const folder of folders) {
        if (cancellation.signal.aborted) return;
        await this.discovery.listAfter({ action: "configure" }, folder, cancellation).catch((error) => {
          if (!cancellation.signal.aborted) showFailure(error, folder);
        });
      }
    });
  }

  /** Resolves once every process and job has ended. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.working);
    this.controller.dispose();
  }

  private createProfile(label: string, isDefault: boolean): TestRunProfile {
    return this.controller.createRunProfile(label, TestRunProfileKind.Run, (request) => this.run(request), isDefault);
  }

  private async run(request: TestRunRequest, reveal = false): Promise<void> {
    const run = this.controller.createTestRun(request, request.profile?.label);
    const throughLauncher = request.profile !== this.localProfile;
    await this.cancellable(run.token, async (cancellation) => {
      for (const folder of this.folders) {
        const wants = requestedIn(this.tree.root(folder), request);
        if (!wants || cancellation.signal.aborted) continue;
        this.tree.root(folder).description = "";
        const context = {
          ...this.services,
          discovery: this.discovery,
          run,
          cancellation,
          throughLauncher,
          reveal,
          wants,
        };
        const outcome = await runFolder(folder, context).catch((error: Error): Stopped => {
          if (!cancellation.signal.aborted) showFailure(error, folder);
          return { stopped: error.message };
        });
        if ("stopped" in outcome) this.reportStopped(folder, context, outcome);
        else this.reportOutcome(folder, context, outcome);
      }
    }).finally(() => run.end());
  }

  private reportStopped(folder: WorkspaceFolder, { run, wants, cancellation }: RunContext, { stopped }: Stopped): void {
    const root = this.tree.root(folder);
    // Left alone, they would keep the ticks and reasons of an earlier run.
    for (const item of leavesOf(root).filter(wants)) {
      item.description = "";
      run.skipped(item);
    }
    const text = cancellation.signal.aborted ? "Cancelled." : `No tests ran. ${stopped}`;
    if (!cancellation.signal.aborted) run.errored(root, new TestMessage(text));
    root.description = asDescription(text);
    run.appendOutput(`${text}\n`.replaceAll("\n", "\r\n"));
  }

  private reportOutcome(folder: WorkspaceFolder, { run, cancellation }: RunContext, outcome: RunOutcome): void {
    const { outcome: kind, text } = summarize(outcome.results.map(({ verdict }) => verdict));
    const summary = cancellation.signal.aborted ? `Cancelled. ${text}` : text;
    const message = [outcome.problem, summary].filter(Boolean).join("\n");
    this.tree.root(folder).description = asDescription(summary);
    run.appendOutput(`\n${message}\n`.replaceAll("\n", "\r\n"));
    if (cancellation.signal.aborted) return;
    notify(levels[kind], inFolder(folder, message), ["Show Output", "testing.showMostRecentOutput"]);
  }

  /** Work ends when the user cancels it, or when the window closes. */
  private async cancellable(token: CancellationToken | undefined, work: (cancellation: Cancellation) => Promise<void>) {
    const source = new CancellationTokenSource();
    const aborter = new AbortController();
    const cancel = () => {
      aborter.abort();
      source.cancel();
    };
    const listener = token?.onCancellationRequested(cancel);
    this.closing.signal.addEventListener("abort", cancel);
    const done = work({ token: source.token, signal: aborter.signal, cancel });
    this.working.add(done);
    try {
      await done;
    } finally {
      this.working.delete(done);
      this.closing.signal.removeEventListener("abort", cancel);
      listener?.dispose();
      source.dispose();
    }
  }
}
