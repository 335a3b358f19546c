import type { SourceFile } from "../languages/source";
import type { Unit } from "../model/model";
import type { Install } from "../protocol";
import type { Editing } from "./editing";

/** A file that the user asks about. */
export interface Subject {
  file: SourceFile;
  editing: Editing;
  /** Those of its project; absent while the file has nothing to do with ROCm. */
  units?: Unit[];
  install?: Install;
}

export function ecosystemOf({ editing, units }: Subject): Unit["ecosystem"] {
  return units?.[0]?.ecosystem ?? editing.ecosystem;
}
