import { execa } from "execa";
import { endProcessTree } from "./processTree";
import type { Environment } from "./request";

export interface ProcessOptions {
  cwd: string;
  /** The whole environment: nothing else is inherited. */
  environment: Environment;
  signal?: AbortSignal;
  /** Receives each line as it comes, without its line feed. */
  onLine?: (line: string, stream: "stdout" | "stderr") => void;
  /** Cancel as a double Ctrl+C does, and wait longer: a scheduler's client then withdraws its job. */
  interrupt?: boolean;
}

export interface ProcessResult {
  started: boolean;
  /** Absent when it did not start or a signal ended it. */
  exitCode?: number;
  /** Absent on success. Reads on from the program's name: "exited with status 2". */
  failure?: string;
  cancelled: boolean;
}

/** Runs a program to its end. Cancelling ends all that it started, and the result waits for that. */
export async function runProcess(program: string, args: string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, environment, signal, onLine, interrupt } = options;
  if (signal?.aborted) return { started: false, failure: "was cancelled", cancelled: true };

  const child = execa(program, args, {
    cwd,
    env: environment,
    extendEnv: false,
    stdin: "ignore",
    detached: true,
    buffer: false,
    reject: false,
  });
  const relay = async (from: "stdout" | "stderr") => {
    for await (const line of child.iterable({ from })) onLine?.(line, from);
  };
  let ending: Promise<void> | undefined;
  const cancel = () => {
    if (child.pid !== undefined) ending = endProcessTree(child.pid, interrupt);
  };
  signal?.addEventListener("abort", cancel, { once: true });
  const [result] = await Promise.all([child, relay("stdout"), relay("stderr")]);
  signal?.removeEventListener("abort", cancel);
  await ending;

  const { exitCode } = result;
  const started = child.pid !== undefined;
  let failure: string | undefined;
  if (!started) failure = `could not be started: ${result.originalMessage}`;
  else if (exitCode !== 0) failure = result.signal ? `was ended by ${result.signal}` : `exited with status ${exitCode}`;
  return { started, exitCode, failure, cancelled: signal?.aborted ?? false };
}

/** Runs a program and keeps its output. `output` has both streams, interleaved. */
export async function captureProcess(program: string, args: string[], options: ProcessOptions) {
  const text = { stdout: "", stderr: "", output: "" };
  const onLine: ProcessOptions["onLine"] = (line, stream) => {
    text[stream] += `${line}\n`;
    text.output += `${line}\n`;
    options.onLine?.(line, stream);
  };
  return { ...(await runProcess(program, args, { ...options, onLine })), ...text };
}
