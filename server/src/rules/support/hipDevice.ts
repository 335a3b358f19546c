import { deviceTargets } from "../../catalog/components";
import type { Artifact, Link, Unit } from "../../model/model";
import { linkedBy } from "./links";

/** The artifacts whose C++ sources are compiled as HIP, each with the link that brings hip::device. */
export function compiledThroughHipDevice(unit: Unit): { artifact: Artifact; link: Link & { name: string } }[] {
  if (!unit.uses.some(({ name }) => deviceTargets.has(name))) return [];
  return unit.artifacts.flatMap((artifact) => {
    if (artifact.kind === "interface" || !artifact.sources.some(({ language }) => language === "CXX")) return [];
    const link = linkedBy(unit, artifact, true).outside.find(({ name }) => deviceTargets.has(name));
    return link ? { artifact, link } : [];
  });
}
