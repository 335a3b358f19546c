import { relative } from "node:path";
import { belongsTo } from "../paths";
import type { BuildPlan } from "../plan";
import type { Problem } from "../problems";
import { captureProcess } from "../process";
import { installName } from "../request";
import type { Binary } from "./targets";

/** Asks the loader which HIP the binaries get. A project's own run paths can lead to another than it was linked with. */
export async function verifyRuntime(plan: BuildPlan, binaries: Binary[]): Promise<Problem[]> {
  const { install, buildDirectory: cwd, environment } = plan;
  for (const { path } of binaries) {
    const { stdout } = await captureProcess("ldd", [path], { cwd, environment });
    const loaded = /^\s*libamdhip64\S* => (\/.*) \(0x/m.exec(stdout)?.[1];
    if (!loaded || belongsTo(install, loaded)) continue;
    const message =
      `${relative(cwd, path)} loads ${loaded}, which is not that of ${installName(install)} at ${install.root}. ` +
      "Look at the project's RPATH settings, or give LD_LIBRARY_PATH in rocm.environment.";
    return [{ severity: "warning", message }];
  }
  return [];
}
