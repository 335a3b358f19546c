import { invalidTargetId } from "./invalidTargetId";
import { missingHsaRuntime } from "./missingHsaRuntime";
import { rocmMajorMismatch } from "./rocmMajorMismatch";
import type { Rule } from "./rule";
import { unknownGfxArch } from "./unknownGfxArch";
import { unsupportedGfxArch } from "./unsupportedGfxArch";

export const rules: Rule[] = [
  unknownGfxArch,
  invalidTargetId,
  unsupportedGfxArch,
  rocmMajorMismatch,
  missingHsaRuntime,
];
