import { components, type Component } from "../../catalog/components";
import { amdSupportedSeries, findGpu, gpus, type Gpu } from "../../catalog/gpus";
import { parseTargetId } from "../../catalog/targetId";
import { variables } from "../../catalog/variables";
import type { Expectation, NameKind } from "../editing";
import { describeComponent } from "../hover/components";
import { describeFeature, describeGpu, hardwareOf, installBuilds } from "../hover/gpus";
import { describeVariable } from "../hover/variables";
import { ecosystemOf, type Subject } from "../subject";

/** Something to offer. Each list has the likeliest first. */
export interface Name {
  kind: NameKind | "feature";
  text: string;
  detail: string;
  markdown: string;
  /** Other names by which people look for it. */
  keywords?: string[];
  deprecated?: boolean;
}

function targets({ install }: Subject): Name[] {
  const rank = (gpu: Gpu) =>
    Number(!!install && installBuilds(install, gpu) === false) * 2 + Number(amdSupportedSeries(gpu).length === 0);
  return gpus
    .toSorted((a, b) => rank(a) - rank(b))
    .map((gpu) => ({
      kind: "target",
      text: gpu.name,
      detail: hardwareOf(gpu).join(", "),
      markdown: describeGpu(gpu, install),
      keywords: [...gpu.products, gpu.family, ...gpu.aliases],
      deprecated: gpu.removedIn !== undefined,
    }));
}

/** The features that can still follow a target ID such as "gfx90a:xnack+". */
export function featuresAfter(targetId: string): Name[] {
  const id = parseTargetId(targetId);
  const open = findGpu(id.processor)?.features?.filter((feature) => !id.features.has(feature)) ?? [];
  return open.flatMap((feature) =>
    [true, false].map((on) => ({
      kind: "feature",
      text: feature + (on ? "+" : "-"),
      detail: `${feature} ${on ? "on" : "off"}`,
      markdown: describeFeature(feature, on),
    })),
  );
}

function ofComponents(kind: NameKind, namesOf: (component: Component) => string[]): Name[] {
  const names = new Map<string, Name>();
  for (const component of components) {
    const { id, title, lastRocm } = component;
    for (const text of namesOf(component)) {
      const twin = names.get(text);
      if (twin) twin.keywords?.push(id, title);
      else {
        const markdown = describeComponent(component);
        names.set(text, { kind, text, detail: title, markdown, keywords: [id, title], deprecated: !!lastRocm });
      }
    }
  }
  return [...names.values()];
}

function packages(subject: Subject, { ecosystem = ecosystemOf(subject), atRunTime }: Expectation): Name[] {
  return ofComponents("package", ({ cmakePackage, packages }) =>
    ecosystem === "cmake" ? [cmakePackage ?? []].flat() : (packages[ecosystem] ?? []).slice(0, atRunTime ? 2 : 1),
  );
}

function variablesOf(kind: NameKind, place: "cmake" | "environment"): Name[] {
  return variables
    .filter(({ where }) => where.includes(place))
    .map((variable) => ({ kind, text: variable.name, detail: "ROCm", markdown: describeVariable(variable) }));
}

/** For each kind of name, the characters that it is made of and the names that there are. */
export const nameKinds: Record<
  NameKind,
  { characters: RegExp; names(subject: Subject, expectation: Expectation): Name[] }
> = {
  target: { characters: /[A-Za-z\d-]/, names: targets },
  package: { characters: /[\w/-]/, names: packages },
  importedTarget: { characters: /[\w:-]/, names: () => ofComponents("importedTarget", ({ targets }) => targets) },
  cmakeVariable: { characters: /\w/, names: () => variablesOf("cmakeVariable", "cmake") },
  environmentVariable: { characters: /\w/, names: () => variablesOf("environmentVariable", "environment") },
};
