import { basename } from "node:path";
import { runProcess, type Environment } from "../build";
import { callLogScript } from "./callLogScripts";
import type { DeviceAccess } from "./deviceAccess";

export interface SessionOptions {
  /** CTest's command line. */
  command: string[];
  /** The prefix that takes it to another machine or into a container; empty for a local run. */
  launcher: string[];
  taskPrologFile: string;
  cwd: string;
  environment: Environment;
  signal: AbortSignal;
  onQueued(job: string): void;
  /** CTest is about to start. */
  onStarted(host: string, access: DeviceAccess): void;
  onCTestLine(line: string): void;
  onLauncherLine(line: string): void;
}

const greeting = "rocm-authoring: started";

/**
 * Runs where the tests will, so that the start of the job is seen under any launcher. It joins CTest's two streams,
 * which keeps them in order and leaves standard error to the launcher.
 */
const script = ["prolog=$1; shift", callLogScript, `echo "${greeting} $access $(uname -n)"`, `exec "$@" 2>&1`].join(
  "; ",
);

// These make CTest print a test's output without its number, or redraw lines.
const plainOutput = { CTEST_OUTPUT_ON_FAILURE: undefined, CTEST_PROGRESS_OUTPUT: undefined };

/** Runs CTest, through the launcher if there is one. Returns why it did not run to its end, if that is known. */
export async function runSession(options: SessionOptions): Promise<string | undefined> {
  const { launcher, command, taskPrologFile, cwd, signal } = options;
  const [program = "", ...args] = [...launcher, "/bin/sh", "-c", script, "sh", taskPrologFile, ...command];
  const launcherLines: string[] = [];
  let started = false;

  const onLine = (line: string, stream: "stdout" | "stderr") => {
    if (line.startsWith(greeting)) {
      const [access, host = ""] = line.slice(greeting.length + 1).split(" ");
      started = true;
      options.onStarted(host, access as DeviceAccess);
    } else if (started && stream === "stdout") {
      options.onCTestLine(line);
    } else {
      launcherLines.push(line);
      options.onLauncherLine(line);
      const job = /\bjob (\d+) queued and waiting/.exec(line)?.[1];
      if (job && !started) options.onQueued(job);
    }
  };

  const environment = { ...options.environment, ...plainOutput };
  const ending = await runProcess(program, args, { cwd, environment, signal, onLine, interrupt: launcher.length > 0 });

  const name = basename(program);
  const said = launcherLines.slice(-10).join("\n").trim();
  if (launcher.length === 0) return ending.failure && `CTest ${ending.failure}.`;
  if (!ending.started) return `The launcher ${name} ${ending.failure}. Check the setting rocm.test.launcher.`;
  if (started) return ending.failure && `The job ended early: ${said || `${name} ${ending.failure}.`}`;
  if (ending.failure) return `${name} refused the job: ${said || `it ${ending.failure}.`}`;
  return `${name} ended without showing CTest's output. A launcher must wait for its command and pass its output on. ${said}`.trim();
}
