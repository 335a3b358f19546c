import type { CheckTargetsParams, CheckTargetsResult, GpuSummary, MachineGpusParams, MachineGpusResult } from "./gpus";
import type { InstallsParams, InstallsResult } from "./installs";
import type { ProjectDescription, ProjectParams } from "./project";

export type * from "./editor";
export type * from "./gpus";
export type * from "./installs";
export type * from "./project";

/** The requests that the server answers beyond LSP. */
export interface Requests {
  "rocm/installs": { params: InstallsParams; result: InstallsResult };
  "rocm/gpus": { params: Record<string, never>; result: GpuSummary[] };
  "rocm/machineGpus": { params: MachineGpusParams; result: MachineGpusResult };
  "rocm/checkTargets": { params: CheckTargetsParams; result: CheckTargetsResult };
  "rocm/describeProject": { params: ProjectParams; result: ProjectDescription };
}
