import { componentsOfPackage } from "../catalog/components";
import type { Comparison } from "../values/conditions";
import { HOLE, outline, slice, spanOf } from "../values/strings";
import type { Plain } from "../values/text";
import { recordDependency, type Declaration } from "./dependencies";
import type { VersionRequest } from "./model";
import type { Place, Recorder } from "./recorder";
import { requestFor } from "./versions";

// Such a package is built on ROCm, or repackages it.
const nearRocm = /rocm|amdgpu|opencl-amd|therock|(^|[/_-])(hip|hsa|roc(?!k))/i;

/** An entry of a recipe's list of dependencies, whose name may be unknown in part. */
export function recordPackage(recorder: Recorder, name: Plain, more: Omit<Declaration, "name">, place: Place): void {
  const { ecosystem } = recorder.unit;
  const known = outline(name);
  const here = { ...place, span: spanOf(name) ?? place.span };
  if (!known.includes(HOLE)) recordDependency(recorder, { ...more, name: known }, here);
  if (more.phase === "run" || ecosystem === "cmake") return;
  if (known.includes(HOLE)) recorder.unread("a dependency whose name is unknown", here);
  else if (nearRocm.test(known) && componentsOfPackage(ecosystem, known).length === 0) recorder.unread(known, here);
}

/** The request of a bound such as ">=6.4", "=6.4.3-1" or "6.4.*". A bare number is a pin. */
export function requestOfBound(bound: Plain): VersionRequest | undefined {
  const match = /^([<>!=]=|[<>=]?)(\d{1,2}(?:\.\d+)*)(?:\.?\*|-r?\d+|\.0a0)?$/.exec(outline(bound));
  if (!match) return undefined;
  const [, operator = "", number = ""] = match;
  const comparison = (operator === "" || operator === "=" ? "==" : operator) as Comparison;
  return requestFor(comparison, slice(bound, operator.length, operator.length + number.length));
}
