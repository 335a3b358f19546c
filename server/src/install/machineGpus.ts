import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findGpu } from "../catalog/gpus";
import type { MachineGpu, MachineGpusResult } from "../protocol";
import type { Environment } from "./find";

/** A node's `properties` file: a name and a decimal number on each line, some too large for a double. */
type Properties = Map<string, bigint>;

const sramEccCapability = 1n << 26n;

/** The GPUs that the HSA runtime would find in the kernel's topology, before any *_VISIBLE_DEVICES filter. */
export function readMachineGpus(
  environment: Environment,
  topologyRoot = "/sys/class/kfd/kfd/topology/nodes",
  devices = "/dev",
): MachineGpusResult {
  if (!existsSync(topologyRoot) && existsSync(join(devices, "dxg"))) {
    return { unreadable: "Under WSL, GPUs are reached through Windows and the kernel does not list them." };
  }
  try {
    const gpus: MachineGpu[] = [];
    for (const [nodeId, node] of withoutAbsentDevices(readNodes(topologyRoot), devices).entries()) {
      if (isGpu(node)) gpus.push({ index: gpus.length, ...describeGpu(node, nodeId, environment) });
    }
    return { gpus };
  } catch (error) {
    return { unreadable: error instanceof Error ? error.message : String(error) };
  }
}

function readNodes(topologyRoot: string): Properties[] {
  // No directory means no driver. The kernel answers EPERM for a GPU that a job or container was not given.
  const names = unless("ENOENT", () => readdirSync(topologyRoot)) ?? [];
  return names
    .sort((left, right) => Number(left) - Number(right))
    .flatMap((name) => unless("EPERM", () => readProperties(join(topologyRoot, name, "properties"))) ?? []);
}

function unless<T>(code: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === code) return undefined;
    throw error;
  }
}

function readProperties(file: string): Properties {
  const lines = readFileSync(file, "utf8").matchAll(/^(\w+) (\d+)$/gm);
  const properties = new Map([...lines].map(([, name = "", value = ""]) => [name, BigInt(value)]));
  if (!properties.has("simd_count")) throw new Error(`${file} does not describe a node.`);
  return properties;
}

function isGpu(node: Properties): boolean {
  return node.get("simd_count") !== 0n;
}

/** A container may hold the device files of only some GPUs; the runtime then numbers just those. */
function withoutAbsentDevices(nodes: Properties[], devices: string): Properties[] {
  const hasDevice = (node: Properties) => existsSync(join(devices, `dri/renderD${node.get("drm_render_minor")}`));
  return nodes.filter(isGpu).some(hasDevice) ? nodes.filter((node) => !isGpu(node) || hasDevice(node)) : nodes;
}

function describeGpu(node: Properties, nodeId: number, environment: Environment): Omit<MachineGpu, "index"> {
  const version = Number(node.get("gfx_target_version") ?? 0);
  if (version === 0) throw new Error(`The kernel does not report which processor GPU node ${nodeId} is.`);
  const real = processorName(Math.floor(version / 10000), Math.floor(version / 100) % 100, version % 100);
  const target = overrideFor(nodeId, environment) ?? real;
  const uniqueId = node.get("unique_id");
  return {
    target,
    overriddenFrom: target === real ? undefined : real,
    features: featuresOf(target, node, environment),
    integrated: Boolean(node.get("cpu_cores_count")) || findGpu(real)?.integrated === true,
    uuid: uniqueId ? `GPU-${uniqueId.toString(16).padStart(16, "0")}` : undefined,
  };
}

function processorName(major: number, minor: number, stepping: number): string {
  return `gfx${major}${minor.toString(16)}${stepping.toString(16)}`;
}

/** The per-node form counts the nodes that the runtime can reach, CPUs included. */
function overrideFor(nodeId: number, environment: Environment): string | undefined {
  const names = [`HSA_OVERRIDE_GFX_VERSION_${nodeId}`, "HSA_OVERRIDE_GFX_VERSION"];
  const name = names.find((each) => environment[each] !== undefined);
  if (!name) return undefined;
  const [, major, minor, stepping] = /^(\d+)\.(\d+)\.(\d+)$/.exec(environment[name] ?? "") ?? [];
  if (major) return processorName(Number(major), Number(minor), Number(stepping));
  throw new Error(`${name} is "${environment[name]}", but the runtime only starts with a value such as 10.3.0.`);
}

function featuresOf(target: string, node: Properties, environment: Environment): MachineGpu["features"] {
  const gpu = findGpu(target);
  const features: MachineGpu["features"] = {};
  const capability = node.get("capability");
  if (gpu?.features?.includes("sramecc") && capability !== undefined) {
    features.sramecc = switchIn(environment.HSA_ENABLE_SRAMECC) ?? (capability & sramEccCapability) !== 0n;
  }
  // The topology does not hold the xnack mode. A process can choose it only from CDNA2 on.
  const xnack = switchIn(environment.HSA_XNACK);
  if (xnack !== undefined && /^CDNA[2-9]/.test(gpu?.family ?? "")) features.xnack = xnack;
  return features;
}

function switchIn(value: string | undefined): boolean | undefined {
  return value === "0" || value === "1" ? value === "1" : undefined;
}
