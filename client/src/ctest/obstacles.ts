import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { explain } from "../build";
import type { Test } from "./listing";

const unloadable =
  /hipErrorNoBinaryForGpu|hipErrorInvalidDeviceFunction|no kernel image is available|invalid device function|TensileLibrary.*for GPU arch|error while loading shared libraries/;

const stoppedBySlurm =
  /\bsrun: (error: (Unable to (allocate|create step|confirm)|Invalid|Node failure|.{0,80}launch failed)|fatal: |(unrecognized|invalid) option|Job step aborted|Force Terminated)|\*\*\* (STEP|JOB) \S+ ON \S+ CANCELLED AT/;
const taskFailed =
  /\bsrun: error: \S+ tasks? [\d,-]+: (Exited with exit code|Abort|Segmentation|Bus error|Floating|Illegal)|\bMPI_Abort\b|\bAbort\(\d+\)/i;

/** Failures that come before the code under test, and so are never the failure that WILL_FAIL expects. */
export function findObstacle(lines: string[]): string | undefined {
  const line = lines.find((each) => unloadable.test(each))?.trim();
  const known = line && explain(line);
  return known ? `${known.cause} ${known.remedy}\n${line}` : (line ?? findSlurmObstacle(lines));
}

function findSlurmObstacle(lines: string[]): string | undefined {
  // Slurm also cancels a step because one of its tasks failed, so what came first counts.
  const first = lines.find((line) => stoppedBySlurm.test(line) || taskFailed.test(line));
  return first && !taskFailed.test(first) ? `Slurm refused or ended its step: ${first.trim()}` : undefined;
}

const mpiComplaint = /^(mpirun|mpiexec|prterun) was unable to (find|launch) the specified |\bexecvp error on file /;

/** Each names the wrapper that says it, since a program may use the same words of its input. */
const wrapperComplaints = [
  /^(\S*\/)?(sh|dash|bash): (line )?\d+: .*: (not found|No such file or directory|Permission denied)$/,
  /^[^:]+\.sh: \d+: .*: not found$|^[^:]+: line \d+: .*: (command not found|required file not found)$/,
  /^(\S*\/)?env: .*: (No such file or directory|Permission denied)$/,
  /^\S+: failed to run command |: bad interpreter: |^slurmstepd\S*: error: execve\(\): /,
  mpiComplaint,
];

/** The words of a shell or another wrapper that could not start a command. */
export interface FailedStart {
  complaint: string;
  /** False where it may be any command of a script, which a shell goes on after. */
  isTestsProgram: boolean;
}

export function findFailedStart(test: Test, lines: string[]): FailedStart | undefined {
  const last = lines.findLast((line) => line.trim() !== "") ?? "";
  const srunGaveUp = last.startsWith("srun: error: ") && !lines.some((line) => taskFailed.test(line));
  if (srunGaveUp || failedInCMakeEnv(test, last)) return { complaint: last, isTestsProgram: true };

  const found = lines.filter((line) => wrapperComplaints.some((complaint) => complaint.test(line)));
  const certain = found.find((line) => concernsCommand(test, line));
  const complaint = certain ?? found[0];
  return complaint === undefined ? undefined : { complaint, isTestsProgram: certain !== undefined };
}

/** Whether a complaint is about a word of the test's command, but for those in a script of several commands. */
function concernsCommand({ command }: Test, complaint: string): boolean {
  // MPI's launchers name the program on another line.
  if (/^(mpirun|mpiexec|prterun)/.test(basename(command[0] ?? "")) && mpiComplaint.test(complaint)) return true;
  const missing = /([^\s'‘]+?)['’]?: [^:]+$/.exec(complaint)?.[1];
  return command.some((arg) => !/[;&|\n`(]/.test(arg) && arg.split(" ").some((word) => word === missing));
}

/** `cmake -E env` prints the system's error and nothing else, so the program is looked for as well. */
function failedInCMakeEnv({ command, workingDirectory = "" }: Test, lastLine: string): boolean {
  const [wrapper = "", mode, tool, ...words] = command;
  if (basename(wrapper) !== "cmake" || mode !== "-E" || tool !== "env") return false;
  const program = words.find((word) => !/^-|^\w+=/.test(word)) ?? "";
  return /^no such file or directory$/i.test(lastLine) && !existsSync(resolve(workingDirectory, program));
}
