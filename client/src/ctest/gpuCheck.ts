import type { GpuSummary, MachineGpu, MachineGpusResult } from "../../../server/src/protocol";
import type { Environment } from "../build";
import type { Binary } from "../build/verify";
import { findMismatch, type Mismatch } from "./compatibility";
import { describeGpus, findGpu, visibleGpus, withDevices } from "./devices";

/** How a run on this machine will meet its GPUs. */
export interface LocalSetup {
  environment: Environment;
  /** The GPUs that the tests will see; absent when that is unknown. */
  gpus?: MachineGpu[];
  /** One sentence for the run's output. */
  note: string;
  mismatch?: Mismatch;
}

export interface GpuCheck {
  machine: MachineGpusResult;
  /** The setting rocm.test.devices. */
  devices: string[];
  environment: Environment;
  catalog: GpuSummary[];
  /** Those that the tests may load. */
  binaries: Binary[];
}

export function checkGpus({ machine, devices, catalog, binaries, ...check }: GpuCheck): LocalSetup {
  const environment = devices.length > 0 ? withDevices(check.environment, devices) : check.environment;
  if ("unreadable" in machine) return { environment, note: `This machine's GPUs are unknown: ${machine.unreadable}` };
  if (machine.gpus.length === 0) {
    return { environment, gpus: [], note: "This machine has no AMD GPU. Tests that need one will be skipped." };
  }

  const unknown = devices.find((entry) => !findGpu(machine.gpus, entry));
  if (unknown !== undefined) {
    throw new Error(`rocm.test.devices names "${unknown}", but this machine has only ${describeGpus(machine.gpus)}.`);
  }
  const gpus = visibleGpus(machine.gpus, environment);
  if (gpus.length === 0) {
    return {
      environment,
      gpus,
      note: `A *_VISIBLE_DEVICES variable hides ${describeGpus(machine.gpus)} from the tests.`,
    };
  }

  const mismatch = findMismatch(binaries, gpus, catalog);
  // Nobody builds for the graphics of their CPU, yet some runtimes abort unless every visible GPU has code.
  if (mismatch?.served.length && mismatch.unserved.every((gpu) => gpu.integrated) && devices.length === 0) {
    return onServedGpus(environment, mismatch);
  }
  return { environment, gpus, mismatch, note: `Running on ${describeGpus(gpus)}.` };
}

/** Hides the GPUs that the binaries hold no code for. */
export function onServedGpus(environment: Environment, { served, unserved }: Mismatch): LocalSetup {
  return {
    environment: withDevices(
      environment,
      served.map(({ index }) => `${index}`),
    ),
    gpus: served,
    note: `Running on ${describeGpus(served)}. The build holds no code for ${describeGpus(unserved)}, which the tests will not see.`,
  };
}
