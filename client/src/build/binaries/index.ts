import { open } from "node:fs/promises";
import { normalTarget } from "../targetIds";
import { BUNDLE, bundleTargets, COMPRESSED_BUNDLE, packagedTargets, targetsOfEntry } from "./bundles";
import { Bytes } from "./bytes";
import { archiveMembers, elfSections } from "./containers";

export interface GpuCode {
  /** Empty for a file without GPU code. */
  targets: string[];
  /** The distinct sets of targets among the objects that it was made of. */
  objects: string[][];
}

export type BinaryTargets = GpuCode | { unreadable: string };

const normalSet = (targets: string[]) => [...new Set(targets.map(normalTarget))].sort();

/** The GPU targets that a program, library, object, bundle or code object holds code for. */
export async function readTargets(path: string): Promise<BinaryTargets> {
  try {
    const file = await open(path);
    try {
      const all = await objectsOf(new Bytes(file, 0, (await file.stat()).size));
      const sets = all.filter((targets) => targets.length > 0).map(normalSet);
      const objects = [...new Map(sets.map((targets) => [targets.join(), targets])).values()];
      return { targets: normalSet(objects.flat()), objects };
    } finally {
      await file.close();
    }
  } catch (error) {
    return { unreadable: error instanceof RangeError ? "it is cut short or damaged" : (error as Error).message };
  }
}

/** The targets of each object. */
async function objectsOf(bytes: Bytes): Promise<string[][]> {
  const magic = (await bytes.read(BUNDLE.length)).toString("latin1");
  if (magic === BUNDLE || magic.startsWith(COMPRESSED_BUNDLE)) return bundleTargets(bytes);
  if (magic.startsWith("!<thin>\n")) throw new Error("it is a thin archive, which holds no code itself");

  const objects: string[][] = [];
  if (magic.startsWith("!<arch>\n")) {
    for await (const member of archiveMembers(bytes)) objects.push(...(await objectsOf(member)));
  } else if (magic.startsWith("\x7fELF\x02\x01")) {
    const sections = await elfSections(bytes);
    // An object with relocatable device code has a section for each target.
    objects.push(sections.flatMap(({ name }) => (name.startsWith(BUNDLE) ? targetsOfEntry(name) : [])));
    for (const { name, bytes: section } of sections) objects.push(...(await sectionObjects(name, section)));
  }
  return objects;
}

async function sectionObjects(name: string, section?: Bytes): Promise<string[][]> {
  // A bare code object names its target in its metadata, as a MessagePack string.
  if (name === ".note" && section)
    return [targetsOfEntry(/amdgcn-amd-amdhsa--[\w:+-]+/.exec((await section.read()).toString("latin1"))?.[0] ?? "")];
  if (name !== ".hip_fatbin" && name !== ".llvm.offloading") return [];
  if (!section) throw new Error("its GPU code was moved to another file");
  // Packaged images do not say which of them came from one source.
  return name === ".hip_fatbin" ? bundleTargets(section) : [await packagedTargets(section)];
}
