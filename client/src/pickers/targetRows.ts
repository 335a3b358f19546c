import type { GpuSummary, Install, MachineGpu } from "../../../server/src/protocol";
import { installName, processorOf } from "../build";

export interface TargetRow {
  target: string;
  /** Searched along with the target. */
  description: string;
  detail?: string;
  buildable: boolean;
  features: string[];
}

export interface TargetSources {
  catalog: GpuSummary[];
  machine: MachineGpu[];
  named: string[];
  selected: string[];
  install?: Install;
}

/** The groups of the target picker, in order. Each target appears once, in the first group that has it. */
export function targetGroups(sources: TargetSources): { title: string; rows: TargetRow[] }[] {
  const { catalog, machine, named, selected, install } = sources;
  const canBuild = (target: string) => isBuildable(target, install);
  const known = catalog.filter(({ products, members }) => products.length > 0 || members);
  const families = [...new Set(known.map(({ family }) => family))].sort(byRelevance).map((title) => ({
    title,
    targets: known.filter(({ family }) => family === title).map(({ name }) => name),
  }));
  const seen = new Set<string>();
  return [
    { title: "In this machine", targets: machine.map(({ target }) => target) },
    { title: "Named by the project", targets: named },
    { title: "Selected", targets: selected },
    ...families.filter(({ targets }) => targets.some(canBuild)),
    {
      title: "Other targets of the install",
      targets: (install?.targets ?? []).filter((name) => !catalog.some((gpu) => gpu.name === name)),
    },
    ...families,
    { title: "No product known", targets: catalog.map(({ name }) => name) },
  ]
    .map(({ title, targets }) => ({
      title,
      rows: targets.filter((target) => !seen.has(target) && seen.add(target)).map((target) => rowFor(target, sources)),
    }))
    .filter(({ rows }) => rows.length > 0);
}

/** Instinct, then Radeon, each newest first; then the rest, with the families from before them last. */
function byRelevance(a: string, b: string): number {
  const rank = (family: string) => [/^CDNA/, /^RDNA/, /^(?!GCN)/, /^/].findIndex((line) => line.test(family));
  return rank(a) - rank(b) || b.localeCompare(a, "en", { numeric: true });
}

// SPIR-V needs no device library of its own.
const isBuildable = (target: string, install?: Install) =>
  !target.startsWith("gfx") || (install?.targets?.includes(processorOf(target)) ?? true);

function rowFor(target: string, { catalog, machine, install }: TargetSources): TargetRow {
  const gpu = catalog.find(({ name }) => name === processorOf(target));
  const buildable = isBuildable(target, install);
  const hidden = machine.find((present) => present.target === target && present.overriddenFrom)?.overriddenFrom;
  const details = [
    hidden && `This machine's ${hidden} runs as ${target}, because of HSA_OVERRIDE_GFX_VERSION`,
    install && !buildable && `${installName(install)} cannot build this`,
  ];
  return {
    target,
    description: gpu?.members ? `Runs on ${gpu.members.join(", ")}` : (gpu?.products.join(", ") ?? ""),
    detail: details.filter(Boolean).join(". ") || undefined,
    buildable,
    features: gpu?.features ?? [],
  };
}

const meanings: Record<string, string> = { xnack: "page-fault retry", sramecc: "SRAM ECC" };

/** Every target ID of a processor, the plainest first. */
export function featureVariants(processor: string, features: string[]): { target: string; description: string }[] {
  let variants: { suffix: string; notes: string[] }[] = [{ suffix: "", notes: [] }];
  for (const feature of [...features].sort()) {
    const states = [
      ["+", "on"],
      ["-", "off"],
    ].map(([sign, state]) => ({ suffix: `:${feature}${sign}`, note: `${meanings[feature]} ${state}` }));
    variants = variants.flatMap((variant) => [
      variant,
      ...states.map(({ suffix, note }) => ({ suffix: variant.suffix + suffix, notes: [...variant.notes, note] })),
    ]);
  }
  return variants
    .sort((a, b) => a.notes.length - b.notes.length)
    .map(({ suffix, notes }) => ({
      target: processor + suffix,
      description: notes.length > 0 ? `Runs only with ${notes.join(" and ")}` : "Runs in every mode",
    }));
}
