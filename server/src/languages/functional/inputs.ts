import { componentsOfPackage } from "../../catalog/components";
import { recordDependency, type Declaration } from "../../model/dependencies";
import type { Place, Recorder } from "../../model/recorder";
import { isRocmVersion, requestFor } from "../../model/versions";
import { asString } from "../../values/strings";
import type { Text } from "../../values/text";

export interface PackageInput extends Pick<Declaration, "version" | "implicit" | "optional"> {
  /** Undefined where the input could not be evaluated. */
  name: string | undefined;
  /** The version of an input that was evaluated. In a functional package manager, that is an exact pin. */
  ownVersion?: Text;
}

/** Records an input of a Guix package or of a Nix derivation. */
export function recordInput(recorder: Recorder, { name, ownVersion, ...rest }: PackageInput, place: Place): void {
  if (name === undefined) return recorder.unread("an input that could not be evaluated", place);
  const pin = ownVersion && isRocmVersion(asString(ownVersion) ?? "") ? requestFor("==", ownVersion) : undefined;
  recordDependency(recorder, { name, ...rest, version: rest.version ?? pin }, place);
  // Channels and overlays give ROCm's packages names of their own.
  const { ecosystem } = recorder.unit;
  const isForeign = ecosystem !== "cmake" && componentsOfPackage(ecosystem, name).length === 0;
  if (isForeign && /rocm|therock|(^|-)(roc[rt]|hip|hsa)/i.test(name)) recorder.unread(name, place);
}
