import type { MachineGpu } from "../../../server/src/protocol";
import type { Environment } from "../build";

/**
 * The GPUs that a HIP program sees, in the order in which it numbers them. ROCR_VISIBLE_DEVICES filters first, and
 * hides all when it is empty. HIP_VISIBLE_DEVICES, or else CUDA_VISIBLE_DEVICES, then counts within what is left.
 */
export function visibleGpus(gpus: MachineGpu[], environment: Environment): MachineGpu[] {
  const forRuntime = environment.ROCR_VISIBLE_DEVICES;
  const forHip = environment.HIP_VISIBLE_DEVICES || environment.CUDA_VISIBLE_DEVICES;
  const exposed = forRuntime === undefined ? gpus : select(gpus, forRuntime);
  return forHip ? select(exposed, forHip) : exposed;
}

/** Both layers drop all that follows an entry which names no GPU. */
function select(gpus: MachineGpu[], list: string): MachineGpu[] {
  const selected = new Set<MachineGpu>();
  for (const entry of list.split(",")) {
    const gpu = findGpu(gpus, entry);
    if (!gpu) break;
    selected.add(gpu);
  }
  return [...selected];
}

/** The GPU at an index, or the only one whose UUID starts with `entry`. */
export function findGpu(gpus: MachineGpu[], entry: string): MachineGpu | undefined {
  const wanted = entry.trim().toUpperCase();
  if (/^\d+$/.test(wanted)) return gpus[Number(wanted)];
  const matches = gpus.filter(({ uuid }) => /^GPU-./.test(wanted) && uuid?.toUpperCase().startsWith(wanted));
  return matches.length === 1 ? matches[0] : undefined;
}

/**
 * Exposes just `devices`, to HIP, OpenMP and HSA programs alike. The variables of the upper layers go, since they
 * would count within the new list.
 */
export function withDevices(environment: Environment, devices: string[]): Environment {
  return {
    ...environment,
    ROCR_VISIBLE_DEVICES: devices.join(","),
    HIP_VISIBLE_DEVICES: undefined,
    CUDA_VISIBLE_DEVICES: undefined,
    GPU_DEVICE_ORDINAL: undefined,
  };
}

export function describeGpus(gpus: MachineGpu[]): string {
  return gpus.map(({ index, target }) => `GPU ${index} (${target})`).join(", ");
}
