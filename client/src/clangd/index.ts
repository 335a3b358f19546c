import { extensions, window, type ExtensionContext, type WorkspaceFolder } from "vscode";
import { isConfigured, Refusal } from "../build";
import type { Builds, Finished } from "../builds";
import { folderCommand, notify, showFailure } from "../commands";
import { inFolder } from "../folders";
import { log } from "../log";
import { nameDatabase, namesDatabase } from "./config";
import { databaseDirectory, writeDatabase } from "./database";

const CLANGD_EXTENSION = "llvm-vs-code-extensions.vscode-clangd";

/** Keeps a compile database for clangd after each configure and build, and offers to point clangd at it. */
export function activateClangd(context: ExtensionContext, builds: Builds): void {
  /** A question that was closed without an answer comes back in the next window, not after the next build. */
  const asked = new WeakSet<WorkspaceFolder>();

  async function follow({ folder, job, plan }: Finished): Promise<void> {
    // A build that failed counts too: that is when IntelliSense is wanted most.
    if (job.action === "clean" || !(await isConfigured(plan)) || !(await writeDatabase(plan))) return;
    const database = databaseDirectory(plan);
    if (extensions.getExtension(CLANGD_EXTENSION) && !(await namesDatabase(folder.uri.fsPath, database))) {
      await offer(folder, database).catch((error) => showFailure(error, folder));
    }
  }

  async function offer(folder: WorkspaceFolder, database: string): Promise<void> {
    const declined = `clangd.declined:${folder.uri.toString()}`;
    if (asked.has(folder) || context.workspaceState.get(declined)) return;
    asked.add(folder);
    const question = "Point clangd at a compile database that it can read as HIP? This adds two lines to .clangd.";
    const answer = await window.showInformationMessage(inFolder(folder, question), "Yes", "No");
    if (answer === "Yes") await nameDatabase(folder.uri.fsPath, database);
    if (answer === "No") await context.workspaceState.update(declined, true);
  }

  async function setUp(folder: WorkspaceFolder): Promise<void> {
    const plan = await builds.planner.askAndPlan(folder);
    if (!plan) return;
    asked.add(folder);
    if (!(await isConfigured(plan))) {
      const configured = await builds.run(folder, { action: "configure" });
      if (configured?.outcome.status !== "succeeded") return;
    }
    if (!(await writeDatabase(plan))) {
      throw new Refusal("CMake wrote no compile_commands.json. See that CMAKE_EXPORT_COMPILE_COMMANDS is not off.");
    }
    await nameDatabase(folder.uri.fsPath, databaseDirectory(plan));
    notify("Information", inFolder(folder, ".clangd now points clangd at the HIP compile database."));
  }

  context.subscriptions.push(
    builds.onDidFinish((finished) => follow(finished).catch((error: Error) => log.error(error))),
    folderCommand("rocm.setUpClangd", setUp),
  );
}
