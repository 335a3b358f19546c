import type { Arg } from "./call";
import type { Evaluation } from "./evaluation";
import { targetName } from "./targets";

/** What holds a property. `kind` is TARGET, SOURCE, GLOBAL and so on. */
export interface Owner {
  kind: string;
  name: string;
}

export function forEachOwner(kind: string, names: Arg[], evaluation: Evaluation, use: (owner: Owner) => void): void {
  if (kind === "GLOBAL") return use({ kind, name: "" });
  if (kind === "DIRECTORY" && names.length === 0) return use({ kind, name: evaluation.directory });
  for (const item of names) {
    evaluation.forEachFormOf(item, (form) => {
      const path = kind === "SOURCE" || kind === "DIRECTORY" ? evaluation.projectPath(form) : undefined;
      use({ kind, name: path ?? targetName(form) });
    });
  }
}

export function keyOf({ kind, name }: Owner, property: string): string {
  return `${kind} ${name} ${property}`;
}
