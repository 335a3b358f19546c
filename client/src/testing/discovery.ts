import type { CancellationToken, TestItem, WorkspaceFolder } from "vscode";
import type { Builds, Finished } from "../builds";
import type { Job } from "../builds/tasks";
import { listTests } from "../ctest/ctest";
import { withGoogleTestLocations } from "../ctest/definitions";
import type { Test } from "../ctest/listing";
import type { TestTree } from "./tree";

export interface Cancellation {
  token: CancellationToken;
  signal: AbortSignal;
  cancel(): void;
}

/** Why no test ran. The user has been told already. */
export interface Stopped {
  stopped: string;
}

const isUsable = ({ outcome }: Finished) => outcome.status === "succeeded" || outcome.status === "unverified";

/** Lists tests only after a configure or build that the user started, since listing runs the project's code too. */
export class Discovery {
  /** The folders whose build is ours, and will be listed by whoever waits for it. */
  private readonly awaited = new Set<WorkspaceFolder>();

  constructor(
    private readonly builds: Builds,
    private readonly tree: TestTree,
  ) {}

  async listAfter(job: Job, folder: WorkspaceFolder, { token, signal, cancel }: Cancellation) {
    this.awaited.add(folder);
    const built = await this.builds.run(folder, job, token).finally(() => this.awaited.delete(folder));
    // The build has a Cancel button of its own, and pressing it is no error.
    if (built?.outcome.status === "cancelled") cancel();
    if (!built || !isUsable(built))
      return { stopped: built?.outcome.summary ?? "Nothing was built." } satisfies Stopped;
    return { built, items: await this.list(built, signal) };
  }

  awaits(folder: WorkspaceFolder): boolean {
    return this.awaited.has(folder);
  }

  /** Keeps the view up to date with the user's own builds. */
  async follow(finished: Finished, signal: AbortSignal): Promise<void> {
    if (isUsable(finished)) await this.list(finished, signal);
  }

  private async list({ folder, plan }: Finished, signal: AbortSignal): Promise<Map<Test, TestItem>> {
    return this.tree.show(folder, await withGoogleTestLocations(await listTests(plan, signal), plan, signal));
  }
}
