import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { belongsTo, isInside, realPath } from "../paths";
import type { BuildPlan } from "../plan";
import type { Problem } from "../problems";
import { installName } from "../request";
import { readCache } from "./cache";
import type { Configured, GpuCompile } from "./fileApi";
import { HIP_MARK, hipHeaders, namedInstalls, withLibrariesFound } from "./searchPaths";

/** Something of ROCm that a build uses, and where it was found. */
interface Use {
  kind: "package" | "library" | "compiler" | "headers" | "option";
  name: string;
  path: string;
}

/** These packages hold only CMake functions, so nothing of them ends up in a binary. */
const buildTools = /^(ROCM|ROCmCMakeBuildTools)$/;

/** With another of these, it is a build with another ROCm. */
const hipItself = /^(hip|hip-lang|amdhip64|HIP|--rocm-path|--hip-path)$/;

/** Reports each ROCm package, library, header directory and compiler that the build or a sub-build took from elsewhere. */
export async function verifyInstall(plan: BuildPlan, configured: Configured, subBuilds: string[]): Promise<Problem[]> {
  const uses = [...fileApiUses(plan, configured), ...cacheUses(plan, await readCache(plan.buildDirectory))];
  const problems = report(plan, uses, "The build");
  for (const directory of subBuilds) {
    const cache = await readCache(directory);
    const compiler = compilerUse(cache.get("CMAKE_HIP_COMPILER") ?? "");
    const name = `The sub-build ${relative(plan.buildDirectory, directory)}`;
    problems.push(...report(plan, [compiler, ...cacheUses(plan, cache)], name));
  }
  return problems;
}

const compilerUse = (path: string): Use => ({ kind: "compiler", name: basename(path), path });

function packageUse({ rocmPackages }: BuildPlan, name = "", path: string): Use[] {
  const known = rocmPackages.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
  return known ? [{ kind: "package", name: known, path }] : [];
}

function libraryUse({ rocmPackages }: BuildPlan, path: string): Use[] {
  const name = /^lib([\w-]+)\.(so|a)\b/.exec(basename(path))?.[1];
  return name && (name === "amdhip64" || rocmPackages.includes(name)) ? [{ kind: "library", name, path }] : [];
}

function compileUses({ install }: BuildPlan, { compiler, args, implicitIncludes }: GpuCompile): Use[] {
  // A Spack view, or /opt/rocm above a core-X.Y, is a directory of its own whose files are links.
  const isOwn = (headers: string) =>
    realPath(join(headers, HIP_MARK)) === realPath(join(install.root, "include", HIP_MARK));
  const uses = namedInstalls(args)
    .filter(({ path }) => !isOwn(join(path, "include")))
    .map(({ option, path }): Use => ({ kind: "option", name: option, path }));
  const headers = hipHeaders(args, implicitIncludes);
  if (headers && !isOwn(headers)) uses.push({ kind: "headers", name: "HIP", path: headers });
  if (compiler) uses.push(compilerUse(compiler));
  return uses;
}

function fileApiUses(plan: BuildPlan, { inputs, gpuCompiles, links }: Configured): Use[] {
  const standIn = plan.cacheVariables.CMAKE_HIP_COMPILER_ROCM_ROOT ?? plan.install.root;
  return [
    ...inputs
      .filter((path) => standIn === plan.install.root || !isInside(standIn, path))
      .flatMap((path) => packageUse(plan, /^(.+)(-config|Config)\.cmake$/.exec(basename(path))?.[1], dirname(path))),
    ...gpuCompiles.flatMap((compile) => compileUses(plan, compile)),
    ...links.flatMap(withLibrariesFound).flatMap((arg) => libraryUse(plan, arg)),
  ];
}

function cacheUses(plan: BuildPlan, cache: Map<string, string>): Use[] {
  return [...cache].flatMap(([name, value]) => [
    ...packageUse(plan, /^(.+)_DIR$/.exec(name)?.[1], value),
    ...libraryUse(plan, value),
  ]);
}

function isForeign(plan: BuildPlan, { name, path }: Use): boolean {
  if (!isAbsolute(path) || !existsSync(path) || belongsTo(plan.install, path)) return false;
  // A project may carry a library of its own, but a HIP inside it is another install, such as one in .venv.
  return !isInside(plan.buildDirectory, path) && (hipItself.test(name) || !isInside(plan.sourceDirectory, path));
}

/** Whether the user's own settings lead there, as they do to a patched library or an MPI compiler wrapper. */
function isDeliberate({ userVariables, environmentChanges }: BuildPlan, { kind, name, path }: Use): boolean {
  const named = (variables: RegExp) =>
    Object.entries(userVariables).flatMap(([variable, value]) => (variables.test(variable) ? value.split(";") : []));
  if (kind === "compiler")
    return [...named(/_COMPILER$/), environmentChanges.CXX ?? ""].some((value) => basename(value) === name);
  const places = named(/_(DIR|ROOT|PATH|LIBRARY)$/).filter(isAbsolute);
  return !hipItself.test(name) && places.some((place) => isInside(realPath(place), realPath(path)));
}

function report(plan: BuildPlan, uses: Use[], subject: string): Problem[] {
  const { install } = plan;
  const foreign = new Map(uses.filter((use) => isForeign(plan, use)).map((use) => [`${use.kind} ${use.name}`, use]));
  return [...foreign.values()].map((use) => {
    const { kind, name, path } = use;
    const what = {
      package: "the package",
      library: "the library",
      compiler: "the compiler",
      headers: "the headers of",
      option: "its",
    };
    const fact = `${subject} takes ${what[kind]} ${name} from ${path}, not from ${installName(install)} at ${install.root}.`;
    if (isDeliberate(plan, use)) return { severity: "warning", message: `${fact} Your settings ask for that.` };
    return { severity: buildTools.test(name) ? "warning" : "error", message: `${fact} ${remedyFor(plan, use)}` };
  });
}

function remedyFor({ install }: BuildPlan, { kind, name, path }: Use): string {
  if (kind === "package" && !install.cmakePackages[name]) {
    return `That install has no ${name}: add it, or select another install.`;
  }
  if (kind === "headers" && path === "/usr/include") {
    const argument = `-DCMAKE_HIP_FLAGS=-isystem ${join(install.root, "include")}`;
    return `The compiler looks there first. Remove the system's HIP headers, or add "${argument}" to rocm.configureArgs.`;
  }
  return "Look for a fixed path, or a version request that the selected install does not meet.";
}
