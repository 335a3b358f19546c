import data from "./data/changes.json";
import type { Version } from "./version";

export type ChangeKind =
  | "api"
  | "behaviour"
  | "cmake"
  | "cmake-floor"
  | "cmake-keyword"
  | "cmake-module"
  | "cmake-package"
  | "cmake-variable"
  | "dependency"
  | "flag"
  | "gpu"
  | "header"
  | "language"
  | "link"
  | "macro"
  | "package-name"
  | "path"
  | "project"
  | "tool"
  | "url"
  | "variable-value";

/** Something that ROCm or CMake renamed, moved, removed or began to require. */
export interface Change {
  id: string;
  kind: ChangeKind;
  old: string[];
  /** One for each of `old` where the lengths agree; otherwise they hold for all. */
  replacement: string[];
  deprecatedIn?: Version;
  breaksIn?: Version;
  /** The first ROCm in which the replacement works. */
  availableSince?: Version;
  /** For a change in CMake, the release that made it. */
  cmakeVersion?: Version;
  /** Whole sentences. */
  effect: string;
  unverified?: string[];
}

export const changes = data as Change[];

const oldNames = new Set(changes.flatMap(({ old }) => old));

export function findChange(kind: ChangeKind, old: string): Change | undefined {
  return oldNames.has(old) ? changes.find((each) => each.kind === kind && each.old.includes(old)) : undefined;
}
