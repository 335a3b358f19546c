import { amdSupportedSeries, buildableSeries, compilerSupport, findGpu, type Gpu } from "../../catalog/gpus";
import { series } from "../../catalog/releases";
import type { Version } from "../../catalog/version";
import type { Feature, Install } from "../../protocol";
import { code, codeList, factList, paragraphs } from "./markdown";

export const featureMeanings: Record<Feature, string> = {
  xnack: "retrying memory accesses after a page fault, which unified memory needs",
  sramecc: "error correction in the GPU's on-chip memory",
};

/** Such as "5.0 to 6.4, 7.1". A series that `isKnown` rejects does not interrupt a run. */
function ranges(versions: Version[], isKnown: (each: (typeof series)[number]) => boolean): string {
  const runs: Version[][] = [[]];
  for (const each of series) {
    if (versions.includes(each.version)) runs.at(-1)?.push(each.version);
    else if (isKnown(each)) runs.push([]);
  }
  return runs.flatMap((run) => (run.length > 1 ? `${run[0]} to ${run.at(-1)}` : run)).join(", ");
}

/** Undefined where that cannot be told. */
export function installBuilds(install: Install, gpu: Gpu): boolean | undefined {
  if (install.targets?.includes(gpu.name)) return true;
  // SPIR-V has no device library of its own.
  if (install.targets && gpu.kind !== "spirv") return false;
  const verdict = install.rocmVersion && compilerSupport(gpu, install.rocmVersion).verdict;
  return !verdict || verdict === "unknown" ? undefined : verdict === "accepted";
}

function installVerdict(install: Install, gpu: Gpu): string {
  const builds = installBuilds(install, gpu);
  const name = `${install.rocmVersion ? `ROCm ${install.rocmVersion} ` : ""}at ${code(install.root)}`;
  if (builds === undefined) return `Whether the chosen install (${name}) builds it is not known.`;
  return `The chosen install (${name}) ${builds ? "builds it" : "**cannot** build it"}.`;
}

/** The products that it stands for or, where it has none, their families. */
export function hardwareOf(gpu: Gpu): string[] {
  if (gpu.products.length > 0) return gpu.products;
  return [...new Set((gpu.members ?? [gpu.name]).flatMap((name) => findGpu(name)?.family ?? []))];
}

function describeSupport(gpu: Gpu): string {
  const isListed = ({ supportedGpus, preview }: (typeof series)[number]) => !!supportedGpus && !preview;
  const versions = amdSupportedSeries(gpu);
  const supported = ranges(versions, isListed);
  if (!supported) return "no release in the catalog";
  // A range that merely ends with the catalog's lists would read as the end of support.
  const lastListed = series.findLast(isListed);
  const isOpen = lastListed !== series.at(-1) && versions.some((version) => version === lastListed?.version);
  return `ROCm ${supported}${isOpen ? "; not known for later releases" : ""}`;
}

export function describeGpu(gpu: Gpu, install?: Install): string {
  const built = ranges(buildableSeries(gpu), ({ preview }) => !preview);
  const [wavefront, ...otherSizes] = gpu.wavefrontSizes;
  return paragraphs(
    `**${gpu.name}**: ${hardwareOf(gpu).join(", ")}`,
    factList({
      Family: gpu.family + (gpu.integrated ? ", integrated" : ""),
      "Runs on": codeList(gpu.members ?? []),
      "Generic target": gpu.generic && code(gpu.generic),
      "Wavefront size": wavefront ? `${wavefront}${otherSizes.map((size) => `, or ${size} on request`).join("")}` : "",
      Features: gpu.features && !gpu.unverified.includes("features") ? codeList(gpu.features) || "none" : "",
      "Built by": built ? `ROCm ${built}` : "no ROCm release in the catalog",
      "Replaced by": gpu.replacement && code(gpu.replacement),
      "Supported by AMD": gpu.kind === "processor" ? describeSupport(gpu) : "",
    }),
    install && installVerdict(install, gpu),
  );
}

export function describeFeature(feature: Feature, on: boolean): string {
  return `${code(feature + (on ? "+" : "-"))}: runs only on a GPU that has turned ${on ? "on" : "off"} ${featureMeanings[feature]}.`;
}
