import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const TERMINATE_GRACE = 3_000;
const INTERRUPT_GRACE = 10_000;

/**
 * Ends a session's leader and all that it started. Signalling its process group would not do: Ninja gives each
 * compiler a group of its own, and a test may even leave the session.
 */
export async function endProcessTree(leader: number, interrupt = false): Promise<void> {
  const known = new Set([leader]);
  const alive = () => livingMembers(leader, known);
  const signalAndWait = async (pids: number[], signal: NodeJS.Signals, patience: number) => {
    for (const pid of pids) send(pid, signal);
    for (const deadline = Date.now() + patience; alive().length > 0 && Date.now() < deadline;) await setTimeout(50);
  };

  if (interrupt) {
    await signalAndWait(alive(), "SIGINT", 200);
    await signalAndWait(alive(), "SIGINT", INTERRUPT_GRACE);
  }
  await signalAndWait(alive(), "SIGTERM", TERMINATE_GRACE);
  await signalAndWait(alive(), "SIGKILL", TERMINATE_GRACE);
}

/** Adds the session's members and their descendants to `known`, which so outlasts the death of a parent. */
function livingMembers(leader: number, known: Set<number>): number[] {
  const processes = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap(readProcess);
  for (const { pid, session } of processes) if (session === leader) known.add(pid);
  for (const member of known) for (const { pid, parent } of processes) if (parent === member) known.add(pid);
  return processes.map(({ pid }) => pid).filter((pid) => known.has(pid));
}

function readProcess(pid: string): { pid: number; parent: number; session: number }[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return state === "Z" ? [] : [{ pid: Number(pid), parent: Number(parent), session: Number(session) }];
  } catch {
    return [];
  }
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has already ended.
  }
}
