export { readTargets, type BinaryTargets } from "./binaries";
export { isConfigured } from "./directory";
export { planBuild, refuseFolder, refuseInstall, type BuildPlan } from "./plan";
export { exportPreset } from "./presets";
export { explain, type Place, type Problem } from "./problems";
export { captureProcess, runProcess, type ProcessOptions, type ProcessResult } from "./process";
export * from "./request";
export { build, clean, configure, type Observer, type Outcome } from "./steps";
export { processorOf } from "./targetIds";
