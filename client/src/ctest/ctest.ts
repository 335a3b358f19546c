import { captureProcess, type BuildPlan, type Environment } from "../build";
import { parseListing, type Test } from "./listing";

/** What tests need to know of a configured build. */
export interface TestedBuild extends Pick<BuildPlan, "sourceDirectory" | "buildDirectory" | "buildType"> {
  cmake: Pick<BuildPlan["cmake"], "ctest">;
  environment: Environment;
}

export function ctestCommand({ cmake, buildDirectory, buildType }: TestedBuild): [string, ...string[]] {
  return [cmake.ctest, "--test-dir", buildDirectory, "--build-config", buildType];
}

/** This runs the project's code: CTest evaluates the build's scripts, and they may start the test programs. */
export async function listTests(build: TestedBuild, signal: AbortSignal): Promise<Test[]> {
  const [ctest, ...args] = ctestCommand(build);
  const options = { cwd: build.buildDirectory, environment: build.environment, signal };
  const { failure, stdout, stderr } = await captureProcess(ctest, [...args, "--show-only=json-v1"], options);
  signal.throwIfAborted();
  if (failure) throw new Error(`CTest could not list the tests: ${stderr.trim() || `it ${failure}`}`);
  return parseListing(stdout);
}
