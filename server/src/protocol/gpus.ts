export type Feature = "xnack" | "sramecc";

/** A processor or a generic target of the catalog. */
export interface GpuSummary {
  name: string;
  family: string;
  products: string[];
  /** Absent when the catalog does not know. */
  features?: Feature[];
  /** The processors that run a generic target's code; absent for a processor. */
  members?: string[];
  aliases: string[];
}

/** A GPU of this machine, in the order in which the runtime numbers them. */
export interface MachineGpu {
  index: number;
  /** The processor that the runtime reports, after HSA_OVERRIDE_GFX_VERSION. */
  target: string;
  /** The real processor, where an override hides it. */
  overriddenFrom?: string;
  /** The features whose state is known. */
  features: Partial<Record<Feature, boolean>>;
  integrated: boolean;
  /** As ROCR_VISIBLE_DEVICES takes it, such as "GPU-1a2b3c4d5e6f7081". */
  uuid?: string;
}

export interface MachineGpusParams {
  /** The environment that programs will run in. */
  environment: Record<string, string | undefined>;
}

/** Without the driver there are no GPUs; with a topology that cannot be read, they are unknown. */
export type MachineGpusResult = { gpus: MachineGpu[] } | { unreadable: string };

export interface CheckTargetsParams {
  targets: string[];
  installRoot?: string;
}

/** One sentence for each reason why the targets cannot be built, together or by the install. */
export type CheckTargetsResult = string[];
