import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { isOlderThan, type CMake } from "./cmake";
import { isSystemInstall } from "./paths";
import type { BuildRequest } from "./request";

/** Each project style and ROCm release reads another of these, and silently ignores the rest. */
const usualTargetVariables = ["CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "AMDGPU_TARGETS"];

export function targetVariables({ settings, project }: BuildRequest): string[] {
  if (settings.targetVariables.length > 0) return settings.targetVariables;
  return [...new Set([...usualTargetVariables, ...(project.targetVariables ?? [])])];
}

/** The cache variables that select the install and the targets. */
export async function selectionVariables(request: BuildRequest, cmake: CMake, targets: string[]) {
  const { install } = request;
  const variables: Record<string, string> = {
    ...Object.fromEntries(targetVariables(request).map((name) => [name, targets.join(";")])),
    ...compilers(request),
    CMAKE_HIP_PLATFORM: "amd",
    CMAKE_HIP_COMPILER_ROCM_ROOT: await hipLanguageRoot(request, cmake),
    ROCM_PATH: install.root,
  };
  // Projects read the version from this file, or else expect to be told.
  if (install.rocmVersion && !existsSync(join(install.root, ".info/version")))
    variables.ROCM_VERSION = install.rocmVersion;
  // Without it a binary loads whichever install the loader knows.
  if (!isSystemInstall(install)) variables.CMAKE_BUILD_RPATH = install.libraryDirectories.join(";");
  return variables;
}

function compilers({ install, project, settings }: BuildRequest): Record<string, string> {
  const { compiler } = install;
  if (!compiler) return {};
  const chosen: Record<string, string> = { CMAKE_HIP_COMPILER: compiler };
  // Conda's clang links against a C library of its own, which does not go with the system compiler's objects.
  const ownSysroot = install.layout === "conda";
  // Only clang takes the flags of hip::device, and it compiles plain C++ too, so it is also right when in doubt.
  if ((project.hipDevice !== false || ownSysroot) && !settings.environment.CXX) chosen.CMAKE_CXX_COMPILER = compiler;
  const cCompiler = compiler.replace(/\+\+([^/]*)$/, "$1");
  if (ownSysroot && !settings.environment.CC && existsSync(cCompiler)) chosen.CMAKE_C_COMPILER = cCompiler;
  return chosen;
}

/** Older CMake looks for hip-lang only in lib/cmake. Where it lies elsewhere, a stand-in root forwards to it. */
async function hipLanguageRoot({ install, storageDirectory }: BuildRequest, cmake: CMake): Promise<string> {
  const expected = "lib/cmake/hip-lang/hip-lang-config.cmake";
  const actual = install.cmakePackages["hip-lang"];
  if (!actual || existsSync(join(install.root, expected)) || !isOlderThan(cmake, "3.28")) return install.root;

  const root = join(storageDirectory, "hip-lang-roots", actual);
  const file = join(root, expected);
  // It is an input of CMake, so writing it again would make every build configure.
  if (!existsSync(file)) {
    await mkdir(dirname(file), { recursive: true });
    await writeFileAtomic(file, `include([==[${join(actual, "hip-lang-config.cmake")}]==])\n`);
  }
  return root;
}
