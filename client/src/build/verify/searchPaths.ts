// What a compiler or linker will find through the directories on its command line.
import { existsSync } from "node:fs";
import { join } from "node:path";

/** Only an installed HIP has this header, so a project's own stand-in for HIP is not taken for one. */
export const HIP_MARK = "hip/hip_version.h";

/** The values of an option, whether joined to it or the next argument. */
export function valuesOf(option: string, args: string[]): string[] {
  return args.flatMap((arg, index) =>
    arg.startsWith(option) ? arg.slice(option.length) || (args[index + 1] ?? []) : [],
  );
}

/** The directory that HIP's headers come from. The compiler searches `implicit` last. */
export function hipHeaders(args: string[], implicit: string[]): string | undefined {
  const system = [...valuesOf("-isystem", args), ...implicit];
  // The compiler drops a -I that names a system directory.
  const directories = [...valuesOf("-I", args).filter((directory) => !system.includes(directory)), ...system];
  return directories.find((directory) => existsSync(join(directory, HIP_MARK)));
}

/** The install that the command line tells clang to use, in place of the one in ROCM_PATH. */
export function namedInstalls(args: string[]): { option: string; path: string }[] {
  return ["--rocm-path", "--hip-path"].flatMap((option) =>
    valuesOf(`${option}=`, args)
      .slice(-1)
      .filter((path) => existsSync(join(path, "include", HIP_MARK)))
      .map((path) => ({ option, path })),
  );
}

/** The arguments of a link, with each -lNAME that a -L directory holds replaced by that file. */
export function withLibrariesFound(args: string[]): string[] {
  const directories = valuesOf("-L", args);
  return args.map((arg) => {
    if (!arg.startsWith("-l")) return arg;
    const files = directories.flatMap((directory) =>
      ["so", "a"].map((type) => join(directory, `lib${arg.slice(2)}.${type}`)),
    );
    return files.find((file) => existsSync(file)) ?? arg;
  });
}
