import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import which from "which";
import { realPath } from "./paths";
import { presetGenerator } from "./presetGenerator";
import { captureProcess } from "./process";
import { Refusal, type Environment } from "./request";

export interface CMake {
  path: string;
  ctest: string;
  version: string;
}

/** What a configure preset or a command line gives to CMake. */
export interface Definitions {
  variables: Record<string, string>;
  environment: Record<string, string>;
  generator?: string;
}

export const resolveSetting = (folder: string, path: string): string =>
  resolve(folder, path.replace(/^\$\{workspaceFolder\}/, () => folder).replace(/^(~(?=\/|$)|\$\{userHome\})/, homedir));

export async function findCMake(setting: string, folder: string, environment: Environment): Promise<CMake> {
  const name = setting.includes("/") ? resolveSetting(folder, setting) : setting || "cmake";
  const path = await which(name, { path: environment.PATH, nothrow: true });
  const nextStep = { setting: "rocm.cmakePath" };
  if (!path) throw new Refusal(`CMake was not found as "${name}". Install it, or set rocm.cmakePath.`, nextStep);

  const { output, failure } = await captureProcess(path, ["--version"], { cwd: folder, environment });
  const version = /^cmake\d* version (\d+\.\d+\S*)/m.exec(output)?.[1];
  if (!version) throw new Refusal(`${path} ${failure ?? "does not answer as CMake does"}. ${output.trim()}`, nextStep);
  const cmake = { path, ctest: ctestBeside(path), version };
  // Older ones cannot say which compilers they use, so their builds could not be verified.
  if (isOlderThan(cmake, "3.20"))
    throw new Refusal(`${path} is CMake ${version}. Set rocm.cmakePath to 3.20 or newer.`, nextStep);
  return cmake;
}

/** Snap and version managers link every tool to one program, so a link is followed only where it must be. */
function ctestBeside(cmake: string): string {
  const beside = join(dirname(cmake), "ctest");
  return existsSync(beside) ? beside : join(dirname(realPath(cmake)), "ctest");
}

export function isOlderThan(cmake: CMake, version: string): boolean {
  return cmake.version.localeCompare(version, "en", { numeric: true }) < 0;
}

/**
 * Has CMake resolve a preset, with its includes, inheritance and macros. The values are then passed one by one,
 * because under --preset the preset's environment would override the chosen install's.
 */
export async function readPreset(
  cmake: CMake,
  name: string,
  folder: string,
  environment: Environment,
): Promise<Definitions> {
  const args = [`--preset=${name}`, "-N", "--log-level=VERBOSE"];
  const { exitCode, stdout, stderr } = await captureProcess(cmake.path, args, { cwd: folder, environment });
  if (exitCode !== 0) {
    throw new Refusal(`The preset "${name}" cannot be used. ${(stderr + stdout).replace(/\s+/g, " ").trim()}`, {
      setting: "rocm.configurePreset",
    });
  }
  const [variables = "", presetEnvironment = ""] = stdout.split(/^Preset environment variables:$/m);
  const read = (text: string) =>
    Object.fromEntries(
      [...text.matchAll(/^ {2}([^\s:=]+)(?::\w+)?="(.*?)"$/gms)].map(([, key, value]) => [key, value]),
    );
  return {
    variables: read(variables),
    environment: read(presetEnvironment),
    generator: await presetGenerator(name, folder, environment),
  };
}

/** Sorts the user's configure arguments into cache variables, the generator and the rest. */
export function readArguments(args: string[]) {
  const variables: Record<string, string> = {};
  const others: string[] = [];
  let generator: string | undefined;
  const queue = [...args];
  for (let arg = queue.shift(); arg !== undefined; arg = queue.shift()) {
    if (arg === "-D" || arg === "-G") arg += queue.shift() ?? "";
    const [, name, value = ""] = /^-D\s*([^:=]+)(?::\w+)?=(.*)$/s.exec(arg) ?? [];
    if (name) variables[name] = value;
    else if (arg.startsWith("-G")) generator = arg.slice(2).trim();
    else if (/^(-B|-S|--preset)/.test(arg)) {
      throw new Refusal(
        `rocm.configureArgs cannot hold "${arg}". Use rocm.buildDirectory or rocm.configurePreset instead.`,
        { setting: "rocm.configureArgs" },
      );
    } else if (/^(-[NPE]|--(build|install|help|version))$/.test(arg)) {
      throw new Refusal(`rocm.configureArgs cannot hold "${arg}", with which CMake does not configure.`, {
        setting: "rocm.configureArgs",
      });
    } else others.push(arg);
  }
  return { variables, generator, others };
}
