import { open } from "node:fs/promises";
import { normalTarget } from "../targetIds";
import { BUNDLE, bundleTargets, COMPRESSED_BUNDLE, packagedTargets, targetsOfEntry } from "./bundles";
import { Bytes } from "./bytes";
import { archiveMembers, elfSections } from "./containers";

/** `targets` is empty for a file without GPU code. */
export type BinaryTargets = { targets: string[] } | { unreadable: string };

/** The GPU targets that a program, library, object, bundle or code object holds code for. */
export async function readTargets(path: string): Promise<BinaryTargets> {
  try {
    const file = await open(path);
    try {
      const targets = await targetsOf(new Bytes(file, 0, (await file.stat()).size));
      return { targets: [...new Set(targets.map(normalTarget))].sort() };
    } finally {
      await file.close();
    }
  } catch (error) {
    return { unreadable: error instanceof RangeError ? "it is cut short or damaged" : (error as Error).message };
  }
}

async function targetsOf(bytes: Bytes): Promise<string[]> {
  const magic = (await bytes.read(BUNDLE.length)).toString("latin1");
  if (magic === BUNDLE || magic.startsWith(COMPRESSED_BUNDLE)) return bundleTargets(bytes);
  if (magic.startsWith("!<thin>\n")) throw new Error("it is a thin archive, which holds no code itself");

  const targets: string[] = [];
  if (magic.startsWith("!<arch>\n")) {
    for await (const member of archiveMembers(bytes)) targets.push(...(await targetsOf(member)));
  } else if (magic.startsWith("\x7fELF\x02\x01")) {
    for (const { name, bytes: section } of await elfSections(bytes))
      targets.push(...(await sectionTargets(name, section)));
  }
  return targets;
}

async function sectionTargets(name: string, section?: Bytes): Promise<string[]> {
  // An object with relocatable device code has a section for each target.
  if (name.startsWith(BUNDLE)) return targetsOfEntry(name);
  // A bare code object names its target in its metadata, as a MessagePack string.
  if (name === ".note" && section)
    return targetsOfEntry(/amdgcn-amd-amdhsa--[\w:+-]+/.exec((await section.read()).toString("latin1"))?.[0] ?? "");
  if (name !== ".hip_fatbin" && name !== ".llvm.offloading") return [];
  if (!section) throw new Error("its GPU code was moved to another file");
  return name === ".hip_fatbin" ? bundleTargets(section) : packagedTargets(section);
}
