import { execa } from "execa";
import getPort from "get-port";
import { randomBytes } from "node:crypto";
import { lookup } from "node:dns/promises";
import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { hostname, tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { findProgram } from "../support/programs";

// Slurm's daemons can be confined only to the address of the host's name.
const { address } = await lookup(hostname(), 4).catch(() => ({ address: "" }));

export const slurmNeeds = {
  "Slurm (slurmctld, slurmd, slurm-client)": ["slurmctld", "slurmd", "srun"].every(findProgram),
  munge: findProgram("munged"),
  "a host name that resolves to loopback": address.startsWith("127."),
};

const patiently = { timeout: 90_000, interval: 200 };

/** A real one-node cluster on loopback, with its own key, ports and state. Jobs in the partition "closed" never start. */
export async function startSlurm() {
  const home = await mkdtemp(join(tmpdir(), "rocm-slurm-"));
  const [key, socket, config] = ["munge.key", "munge.socket", "slurm.conf"].map((name) => join(home, name));
  const user = userInfo().username;
  await writeFile(key, randomBytes(128), { mode: 0o600 });
  await writeFile(
    config,
    `ClusterName=test
SlurmctldHost=localhost(${address})
SlurmctldPort=${await getPort({ host: address })}
SlurmdPort=${await getPort({ host: address })}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=${user}
SlurmdUser=${user}
AuthInfo=socket=${socket}
StateSaveLocation=${home}
SlurmdSpoolDir=${home}
SlurmctldPidFile=${home}/slurmctld.pid
SlurmdPidFile=${home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
KillWait=2
ReturnToService=2
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=${address} CPUs=2
PartitionName=gpu Nodes=node Default=YES State=UP
PartitionName=closed Nodes=node State=DOWN
`,
  );

  const env = { SLURM_CONF: config };
  const daemons = [];
  const start = (name, ...args) => daemons.push(execa(findProgram(name), args, { env, reject: false }));
  const query = async (name, ...args) => (await execa(name, ["--noheader", ...args], { env })).stdout;
  const stop = async () => {
    for (const daemon of daemons.toReversed()) {
      daemon.kill();
      await daemon;
    }
    await rm(home, { recursive: true, force: true });
  };

  try {
    const files = [
      `--key-file=${key}`,
      `--socket=${socket}`,
      `--pid-file=${home}/munge.pid`,
      `--seed-file=${home}/seed`,
    ];
    // Without --force it refuses a socket under a temporary directory.
    start("munged", "--foreground", "--force", ...files);
    await vi.waitUntil(() => existsSync(socket), patiently);
    start("slurmctld", "-D");
    start("slurmd", "-D", "-N", "node");
    await vi.waitFor(
      async () => expect(await query("sinfo", "--partition=gpu", "--format=%T")).toBe("idle"),
      patiently,
    );
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    env,
    stop,
    jobs: () => query("squeue", "--format=%T"),
    open: (partition) => execa("scontrol", ["update", `PartitionName=${partition}`, "State=UP"], { env }),
    cancel: (job) => execa("scancel", [job], { env }),
  };
}
