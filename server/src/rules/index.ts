import { cmakeMinimumTooLow } from "./cmakeMinimumTooLow";
import { cxxStandardTooOld } from "./cxxStandardTooOld";
import { deviceCodeWithGcc } from "./deviceCodeWithGcc";
import { findHipModule } from "./findHipModule";
import { fragileVersionComparison } from "./fragileVersionComparison";
import { gpuListSeparator } from "./gpuListSeparator";
import { gpuListSplit } from "./gpuListSplit";
import { gpuRdcNotLinked } from "./gpuRdcNotLinked";
import { gpuTargetsDetected } from "./gpuTargetsDetected";
import { gpuTargetsNotForwarded } from "./gpuTargetsNotForwarded";
import { gpuTargetsSetTooLate } from "./gpuTargetsSetTooLate";
import { hipccAsHipCompiler } from "./hipccAsHipCompiler";
import { hostFlagOnDevice } from "./hostFlagOnDevice";
import { invalidTargetId } from "./invalidTargetId";
import { missingHsaRuntime } from "./missingHsaRuntime";
import { missingRocmDependency } from "./missingRocmDependency";
import { misspeltGpuVariable } from "./misspeltGpuVariable";
import { mixedRocmInstalls } from "./mixedRocmInstalls";
import { mixedRocmReleases } from "./mixedRocmReleases";
import { optRocmInPackage } from "./optRocmInPackage";
import { packageNameCase } from "./packageNameCase";
import { removedRocmComponent } from "./removedRocmComponent";
import { removedRocmMacro } from "./removedRocmMacro";
import { removedRocmOption } from "./removedRocmOption";
import { removedRocmPath } from "./removedRocmPath";
import { rocmMajorMismatch } from "./rocmMajorMismatch";
import type { Rule } from "./rule";
import { unknownGfxArch } from "./unknownGfxArch";
import { unknownImportedTarget } from "./unknownImportedTarget";
import { unsupportedGfxArch } from "./unsupportedGfxArch";
import { versionLockstep } from "./versionLockstep";
import { wrongGpuVariable } from "./wrongGpuVariable";
import { wrongVersionNumbering } from "./wrongVersionNumbering";

/** In the order of the rule reference. */
export const rules: Rule[] = [
  unknownGfxArch,
  invalidTargetId,
  unsupportedGfxArch,
  gpuListSeparator,
  gpuListSplit,
  gpuTargetsSetTooLate,
  misspeltGpuVariable,
  wrongGpuVariable,
  gpuTargetsNotForwarded,
  gpuTargetsDetected,
  rocmMajorMismatch,
  mixedRocmReleases,
  mixedRocmInstalls,
  versionLockstep,
  fragileVersionComparison,
  wrongVersionNumbering,
  missingHsaRuntime,
  missingRocmDependency,
  packageNameCase,
  findHipModule,
  unknownImportedTarget,
  hipccAsHipCompiler,
  deviceCodeWithGcc,
  hostFlagOnDevice,
  gpuRdcNotLinked,
  cxxStandardTooOld,
  cmakeMinimumTooLow,
  optRocmInPackage,
  removedRocmPath,
  removedRocmMacro,
  removedRocmOption,
  removedRocmComponent,
];
