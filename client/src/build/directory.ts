import { existsSync } from "node:fs";
import { lstat, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { readOrEmpty } from "./files";
import type { BuildPlan } from "./plan";
import { Refusal } from "./request";
import { readCache } from "./verify/cache";
import { requestFileApi } from "./verify/fileApi";

/** Marks a directory as made by the extension, and records its last sound configuration. */
const MARKER = ".rocm-build";
/** Goes before the record while CMake runs again. If that fails, the cache and the user's edits to it are still good. */
const UNFINISHED = "unfinished\n";

/** Runs `work` while no other window or host uses the build directory. Waiting ends with the signal. */
export async function withLock<T>(
  directory: string,
  signal: AbortSignal,
  onWait: () => void,
  work: () => Promise<T>,
): Promise<T> {
  await mkdir(dirname(directory), { recursive: true }).catch(({ message }: Error) => {
    throw new Refusal(`The build directory cannot be made: ${message}. Set rocm.buildDirectory.`, {
      setting: "rocm.buildDirectory",
    });
  });
  for (let attempt = 0; ; attempt++) {
    // The lock is lost only when the user deletes it or the machine sleeps, and neither is a reason to stop.
    const release = await lock(directory, { realpath: false, stale: 30_000, onCompromised: () => {} }).catch(
      (error: NodeJS.ErrnoException) => (error.code === "ELOCKED" ? undefined : Promise.reject(error)),
    );
    if (release) return work().finally(() => release().catch(() => {}));
    if (attempt === 0) onWait();
    await setTimeout(250, undefined, { signal });
  }
}

async function refuseForeign(directory: string, consequence: string): Promise<void> {
  const isOurs = existsSync(join(directory, MARKER)) && !(await lstat(directory)).isSymbolicLink();
  if (isOurs || (await readdir(directory)).length === 0) return;
  throw new Refusal(
    `${directory} was not made by this extension, so ${consequence}. Move it, or set rocm.buildDirectory.`,
    {
      setting: "rocm.buildDirectory",
    },
  );
}

/** What was asked of CMake, and what its cache now says to that. A change in either makes the cache untrustworthy. */
async function configuration(plan: BuildPlan): Promise<string> {
  const cache = await readCache(plan.buildDirectory);
  // PATH differs from one window to the next, and what was found through it is verified.
  const environment = { ...plan.environmentChanges, PATH: undefined };
  const cached = Object.keys(plan.cacheVariables).map((name) => cache.get(name));
  // CMake takes compilers and flags from a toolchain file only the first time.
  const toolchain = await readOrEmpty(resolve(plan.sourceDirectory, cache.get("CMAKE_TOOLCHAIN_FILE") ?? ""));
  return JSON.stringify(
    [plan.cmake, plan.generator, plan.cacheVariables, plan.otherConfigureArgs, environment, cached, toolchain],
    null,
    1,
  );
}

const readRecord = (plan: BuildPlan) => readOrEmpty(join(plan.buildDirectory, MARKER));

export async function isConfigured(plan: BuildPlan): Promise<boolean> {
  return (await readRecord(plan)) === (await configuration(plan));
}

export async function recordConfigured(plan: BuildPlan): Promise<void> {
  await writeFileAtomic(join(plan.buildDirectory, MARKER), await configuration(plan));
}

export async function forgetConfigured(plan: BuildPlan): Promise<void> {
  await writeFileAtomic(join(plan.buildDirectory, MARKER), "");
}

/** Readies the directory for CMake. A cache made for anything else goes, since CMake would prefer it to the request. */
export async function prepareDirectory(plan: BuildPlan): Promise<void> {
  const directory = plan.buildDirectory;
  await mkdir(directory, { recursive: true });
  await refuseForeign(directory, "nothing is built there");
  const request = await configuration(plan);
  const keepsCache = [request, UNFINISHED + request].includes(await readRecord(plan));
  if (!keepsCache) await rm(join(directory, "CMakeCache.txt"), { force: true });
  await writeFileAtomic(join(directory, MARKER), keepsCache ? UNFINISHED + request : "");
  // Where testing has been turned off, CMake would leave the old tests in place.
  await rm(join(directory, "CTestTestfile.cmake"), { force: true });
  await writeFile(join(directory, ".gitignore"), "*\n");
  await requestFileApi(directory);
}

export async function removeDirectory(directory: string): Promise<void> {
  await refuseForeign(directory, "it is not removed");
  // The marker goes last, so that a removal that fails halfway can be repeated.
  for (const name of await readdir(directory)) {
    if (name !== MARKER) await rm(join(directory, name), { recursive: true, force: true });
  }
  await rm(directory, { recursive: true });
}
