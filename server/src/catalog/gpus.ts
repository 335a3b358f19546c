import { distance } from "fastest-levenshtein";
import type { Feature } from "../protocol/gpus";
import data from "./data/gpus.json";
import spack from "./data/spackTargets.json";
import { hasReached, isNewerThanCatalog, series, seriesMeantBy } from "./releases";
import { compareVersions, seriesOf, type Version } from "./version";

/** Something that --offload-arch can name. */
export interface Gpu {
  name: string;
  kind: "processor" | "generic" | "spirv";
  family: string;
  /** Whether it is only made as part of a CPU. */
  integrated: boolean;
  products: string[];
  aliases: string[];
  /** The default comes first. */
  wavefrontSizes: number[];
  /** Absent when not known. */
  features?: Feature[];
  /** For a generic target, the processors that run its code. */
  members?: string[];
  /** For a processor, the generic target whose code it runs. */
  generic?: string;
  /** Kokkos' names for it, without the prefix Kokkos_ARCH_. */
  kokkos: string[];
  /** The last series whose compiler is known to lack it. */
  absentThrough?: Version;
  /** The first series whose compiler is known to have it. */
  presentFrom?: Version;
  removedIn?: Version;
  replacement?: string;
  unverified: string[];
}

export type CompilerSupport =
  | { verdict: "accepted" | "unknown" }
  | { verdict: "too-early"; since?: Version }
  | { verdict: "removed"; in: Version; verified: boolean };

const genericOf = new Map(data.flatMap(({ name, members = [] }) => members.map((member) => [member, name] as const)));

export const gpus: Gpu[] = data.map((record) => ({
  integrated: false,
  products: [],
  aliases: [],
  wavefrontSizes: [],
  kokkos: [],
  unverified: [],
  generic: genericOf.get(record.name),
  ...(record as Pick<Gpu, "name" | "kind" | "family">),
}));

/** The values of Spack's amdgpu_target variant. */
export const spackTargets: string[] = spack.values;

const byName = new Map(gpus.flatMap((gpu) => [gpu.name, ...gpu.aliases].map((name) => [name, gpu] as const)));

export function findGpu(nameOrAlias: string): Gpu | undefined {
  return byName.get(nameOrAlias);
}

/** The names that `name` is most likely a slip for. */
export function nearestGpus(name: string): string[] {
  const typed = name.toLowerCase();
  const scored = [...byName.keys()].map((known) => ({ known, cost: slipCost(typed, known) }));
  const least = Math.min(...scored.map(({ cost }) => cost));
  const limit = typed.startsWith("gfx") ? 2 : 1;
  if (least > limit) return [];
  // Among equally near names, those that people build for come first.
  const weight = (known: string) => series.filter((each) => each.supportedGpus?.includes(known)).length;
  return scored
    .filter(({ cost }) => cost === least)
    .map(({ known }) => known)
    .sort((left, right) => weight(right) - weight(left));
}

/** Edit distance, in which swapping two neighbours is one slip. */
function slipCost(typed: string, known: string): number {
  for (let at = 0; at < typed.length - 1 && typed.length === known.length && typed !== known; at++) {
    if (typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2) === known) return 1;
  }
  return distance(typed, known);
}

/** Whether `name` is how build systems and packagers name a group of processors. No compiler takes these. */
export function isFamilyName(name: string): boolean {
  if (/^(dcgpu|dgpu|igpu)-all$/.test(name)) return true;
  const [, stem, wildcard, group] = /^(gfx[\da-f]*?)(x*)(-(?:all|dcgpu|dgpu|igpu))?$/i.exec(name) ?? [];
  if (stem === undefined) return false;
  if (wildcard) return true;
  if (findGpu(stem)) return group !== undefined;
  // A processor's name ends in one digit each for minor and stepping; a family leaves out one or both.
  return gpus.some((gpu) => gpu.kind === "processor" && [-1, -2].some((end) => gpu.name.slice(0, end) === stem));
}

/** Whether the compiler of a ROCm release takes the target. That says nothing of AMD's support. */
export function compilerSupport(gpu: Gpu, rocm: Version): CompilerSupport {
  const meant = rocm.includes(".") ? [] : seriesMeantBy(rocm);
  const first = supportIn(gpu, meant[0]?.version ?? rocm);
  return meant.every((each) => supportIn(gpu, each.version).verdict === first.verdict) ? first : { verdict: "unknown" };
}

function supportIn(gpu: Gpu, rocm: Version): CompilerSupport {
  const { absentThrough, presentFrom, removedIn, unverified } = gpu;
  if (removedIn && hasReached(rocm, removedIn)) {
    return { verdict: "removed", in: removedIn, verified: !unverified.includes("removedIn") };
  }
  if (absentThrough && !unverified.includes("absentThrough") && compareVersions(seriesOf(rocm), absentThrough) <= 0) {
    return { verdict: "too-early", since: presentFrom };
  }
  return {
    verdict: presentFrom && hasReached(rocm, presentFrom) && !isNewerThanCatalog(rocm) ? "accepted" : "unknown",
  };
}

/** The series in which AMD lists the processor as supported. */
export function amdSupportedSeries(gpu: Gpu): Version[] {
  return series.filter((each) => each.supportedGpus?.includes(gpu.name)).map((each) => each.version);
}

/** The series whose compiler is known to take the target. */
export function buildableSeries(gpu: Gpu): Version[] {
  return series.map((each) => each.version).filter((version) => supportIn(gpu, version).verdict === "accepted");
}
