import { distance } from "fastest-levenshtein";
import type { Feature } from "../protocol/gpus";
import { findGpu } from "./gpus";

/** A processor with the features that it sets, as in gfx90a:sramecc+:xnack-. */
export interface TargetId {
  processor: string;
  features: Map<string, boolean>;
  /** Why clang rejects it. An unknown processor is not reported here. */
  problem?: { message: string; corrected?: string };
}

const knownFeatures: Feature[] = ["sramecc", "xnack"];

const featureName = /xnack|sram-?ecc/i;

export function formatTargetId({ processor, features }: TargetId): string {
  return [processor, ...[...features].map(([name, on]) => name + (on ? "+" : "-"))].join(":");
}

export function parseTargetId(text: string): TargetId {
  const [processor = "", ...settings] = text.split(":");
  const gluedAt = processor.search(new RegExp(`[-+_]?(${featureName.source})`, "i"));
  if (gluedAt > 0) return parseGlued(text, gluedAt);

  const id: TargetId = { processor, features: new Map() };
  const faults = settings.flatMap((setting) => addSetting(id, setting) ?? []);
  if (faults[0]) {
    const corrected = faults.every((fault) => fault.mended) ? formatTargetId(id) : undefined;
    id.problem = { message: faults[0].message, corrected };
  }
  return id;
}

/** Records what `setting` means in `id`. A fault is mended when `id` then holds what the author surely meant. */
function addSetting(id: TargetId, setting: string): { message: string; mended: boolean } | undefined {
  if (setting === "") return { message: "a colon must be followed by a feature, such as xnack+", mended: true };
  const [, before, written = "", after] = /^([-+]?)(.*?)([-+]?)$/s.exec(setting) ?? [];
  if (knownFeatures.every((feature) => written.includes(feature))) {
    return { message: "each feature needs a colon before it", mended: addRunTogether(id, setting) };
  }
  const name = knownFeatures.find((feature) => distance(feature, written.toLowerCase()) <= 2);
  const unknown = `${written} is not a target feature; there are ${knownFeatures.join(" and ")}`;
  if (!name) return { message: unknown, mended: false };
  if (lacksFeature(id.processor, name)) return { message: `${id.processor} has no ${name} feature`, mended: true };
  const sign = after || before;
  if (!sign) return { message: `${written} needs a sign: ${name}+ for on, ${name}- for off`, mended: false };
  const on = sign === "+";
  if (id.features.has(name)) return { message: `${name} is set twice`, mended: id.features.get(name) === on };
  id.features.set(name, on);
  if (written !== name) return { message: unknown, mended: true };
  return before ? { message: `the sign goes after the feature: ${name}${sign}`, mended: true } : undefined;
}

function parseGlued(text: string, gluedAt: number): TargetId {
  const id: TargetId = { processor: text.slice(0, gluedAt), features: new Map() };
  const corrected = addRunTogether(id, text.slice(gluedAt)) ? formatTargetId(id) : undefined;
  const message = `a feature follows a colon and ends in its sign, as in ${corrected ?? "gfx90a:xnack+"}`;
  return { ...id, problem: { message, corrected } };
}

/** Records features written without their colons, and says whether all of `text` was understood. */
function addRunTogether(id: TargetId, text: string): boolean {
  // Before code object 4 the sign came first: "+xnack" meant on.
  const signsLast = text.startsWith("+") && !/[-+]$/.test(text) ? `${text.slice(1)}+` : text.replace(/^[-+_]/, "");
  const settings = signsLast.split(new RegExp(`:|(?=${featureName.source})`, "i")).filter(Boolean);
  return settings.map((setting) => addSetting(id, setting)).every((fault) => !fault || fault.mended);
}

function lacksFeature(processor: string, feature: Feature): boolean {
  const gpu = findGpu(processor);
  return gpu?.features !== undefined && !gpu.unverified.includes("features") && !gpu.features.includes(feature);
}

/** Why clang refuses two IDs in one compilation: for one processor, all must set the same features. */
export function conflictBetween(a: TargetId, b: TargetId): string | undefined {
  const canonical = (id: TargetId) => findGpu(id.processor)?.name ?? id.processor;
  if (a.problem || b.problem || canonical(a) !== canonical(b)) return undefined;
  const feature = knownFeatures.find((name) => a.features.has(name) !== b.features.has(name));
  if (!feature) return undefined;
  const pair = `${formatTargetId(a)} and ${formatTargetId(b)}`;
  return `${pair} cannot be built together: either both set ${feature} or neither does`;
}
