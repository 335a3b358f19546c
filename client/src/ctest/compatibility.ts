import type { GpuSummary, MachineGpu } from "../../../server/src/protocol";
import type { Binary } from "../build/verify";
import type { Test } from "./listing";
import { namedBy } from "./programs";

export interface Mismatch {
  /** The binaries that lack code for some GPU. */
  binaries: Binary[];
  /** The GPUs that some binary lacks code for. */
  unserved: MachineGpu[];
  served: MachineGpu[];
}

/** The programs that the tests name, and the shared libraries. */
export function binariesOf(tests: Test[], built: Binary[]): Binary[] {
  const isNamed = namedBy(tests);
  return built.filter(({ path }) => isNamed(path) || /\.so(\.\d+)*$/.test(path));
}

/** Whether code built for a target ID loads on a GPU. What is unknown is taken to fit. */
export function runsOn(targetId: string, gpu: MachineGpu, catalog: GpuSummary[]): boolean {
  const [name = "", ...settings] = targetId.split(":");
  const contradicted = Object.entries(gpu.features).map(([feature, on]) => feature + (on ? "-" : "+"));
  if (settings.some((setting) => contradicted.includes(setting))) return false;
  if (name === gpu.target || name === "amdgcnspirv") return true;
  if (!name.endsWith("-generic")) return false;
  const members = catalog.find((entry) => entry.name === name)?.members;
  return !members || members.includes(gpu.target) || !catalog.some((entry) => entry.name === gpu.target);
}

export function findMismatch(binaries: Binary[], gpus: MachineGpu[], catalog: GpuSummary[]): Mismatch | undefined {
  const lacks = (binary: Binary, gpu: MachineGpu) => !binary.targets.some((id) => runsOn(id, gpu, catalog));
  const unserved = gpus.filter((gpu) => binaries.some((binary) => lacks(binary, gpu)));
  if (unserved.length === 0) return undefined;
  return {
    binaries: binaries.filter((binary) => unserved.some((gpu) => lacks(binary, gpu))),
    unserved,
    served: gpus.filter((gpu) => !unserved.includes(gpu)),
  };
}
