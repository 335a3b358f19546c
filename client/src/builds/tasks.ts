import {
  CustomExecution,
  Task,
  TaskGroup,
  tasks,
  workspace,
  type Disposable,
  type Pseudoterminal,
  type TaskDefinition,
  type TaskExecution,
  type WorkspaceFolder,
} from "vscode";
import * as z from "zod";
import { hasCMakeLists, isMultiRoot } from "../folders";

export const jobSchema = z.object({
  action: z.enum(["configure", "build", "clean"]),
  targets: z.array(z.string()).optional(),
  gpuTargets: z.array(z.string()).optional(),
  buildType: z.string().optional(),
});

/** The fields of a `rocm` task. */
export type Job = z.infer<typeof jobSchema>;

export type TerminalFactory = (folder: WorkspaceFolder, definition: TaskDefinition) => Pseudoterminal;

const groups = { configure: undefined, build: TaskGroup.Build, clean: TaskGroup.Clean };

/** Two folders of a workspace may have the same name. */
function uniqueName({ name, uri }: WorkspaceFolder): string {
  const namesakes = workspace.workspaceFolders?.filter((other) => other.name === name) ?? [];
  return namesakes.length > 1 ? uri.fsPath : name;
}

export function createTask(folder: WorkspaceFolder, job: Job, terminal: TerminalFactory): Task {
  // VS Code tells custom tasks apart by their definitions alone, and would run one folder's in place of another's.
  const definition = { type: "rocm", ...job, ...(isMultiRoot() && { folder: uniqueName(folder) }) };
  const task = taskFor(folder, definition, job.action, terminal);
  task.group = groups[job.action];
  task.presentationOptions = { clear: true, echo: false, showReuseMessage: false };
  return task;
}

function taskFor(scope: WorkspaceFolder, definition: TaskDefinition, name: string, terminal: TerminalFactory): Task {
  const folder = workspace.workspaceFolders?.find((candidate) => uniqueName(candidate) === definition.folder) ?? scope;
  return new Task(
    definition,
    scope,
    name,
    "rocm",
    new CustomExecution(async (resolved) => terminal(folder, resolved)),
    [],
  );
}

export function provideTasks(
  isRocmProject: (folder: WorkspaceFolder) => Promise<boolean>,
  terminal: TerminalFactory,
): Disposable {
  return tasks.registerTaskProvider("rocm", {
    async provideTasks() {
      const provided = [];
      for (const folder of workspace.workspaceFolders ?? []) {
        if (!hasCMakeLists(folder) || !(await isRocmProject(folder))) continue;
        provided.push(...jobSchema.shape.action.options.map((action) => createTask(folder, { action }, terminal)));
      }
      return provided;
    },
    resolveTask({ scope, definition, name }) {
      const folder = typeof scope === "object" ? scope : workspace.workspaceFolders?.[0];
      return folder && taskFor(folder, definition, name, terminal);
    },
  });
}

function isSame({ task: running }: TaskExecution, task: Task): boolean {
  const uriOf = ({ scope }: Task) => (typeof scope === "object" ? scope.uri.toString() : undefined);
  const fields = ({ definition }: Task) => JSON.stringify([definition.type, jobSchema.safeParse(definition).data]);
  return uriOf(running) === uriOf(task) && fields(running) === fields(task);
}

export const isRunning = (task: Task): boolean => tasks.taskExecutions.some((execution) => isSame(execution, task));

export function whenEnded(task: Task): Promise<void> {
  return new Promise((resolve) => {
    const listener = tasks.onDidEndTask(({ execution }) => {
      if (!isSame(execution, task)) return;
      listener.dispose();
      resolve();
    });
  });
}
