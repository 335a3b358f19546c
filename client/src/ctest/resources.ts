import type { MachineGpu } from "../../../server/src/protocol";
import type { Test } from "./listing";

/** The content of CTest's resource file, for one machine. */
export type Resources = Record<string, { id: string; slots: number }[]>;

const anyGpu = /^((amd|hip|rocm)_?)?(gpu|device)s?$/;
const processor = /^gfx[0-9a-f]+$/;

/** Projects name their resource types freely: most say "gpus", and ROCm's libraries name the processor. */
export function isGpuResource(type: string): boolean {
  return anyGpu.test(type) || processor.test(type);
}

/**
 * The resources for the types that `tests` ask for. A GPU's id is its number among the visible ones, as
 * `hipSetDevice` takes it. It has the slots of the largest single request, so only tests that ask for less share it.
 */
export function describeResources(tests: Test[], visibleGpus: MachineGpu[]): Resources {
  const types = new Set(tests.flatMap((test) => test.resources.map(({ type }) => type)));
  return Object.fromEntries([...types].map((type) => [type, unitsOf(type, tests, visibleGpus)]));
}

function unitsOf(type: string, tests: Test[], visibleGpus: MachineGpu[]): Resources[string] {
  const requests = tests.map((test) => test.resources.filter((need) => need.type === type).map(({ slots }) => slots));
  const largest = (numbers: number[]) => numbers.reduce((a, b) => Math.max(a, b), 1);
  if (!isGpuResource(type)) {
    // CTest would not run a test whose type the file lacks: give it room for the most demanding one.
    return [{ id: "0", slots: largest(requests.map((slots) => slots.reduce((a, b) => a + b, 0))) }];
  }
  const slots = largest(requests.flat());
  return visibleGpus.flatMap((gpu, id) => (anyGpu.test(type) || gpu.target === type ? [{ id: `${id}`, slots }] : []));
}

/** Whether one GPU is listed under two types, which CTest would take for two GPUs. */
export function listsGpuTwice(resources: Resources): boolean {
  const ids = Object.entries(resources).flatMap(([type, units]) =>
    isGpuResource(type) ? units.map(({ id }) => id) : [],
  );
  return new Set(ids).size < ids.length;
}
