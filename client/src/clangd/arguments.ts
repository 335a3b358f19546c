import { basename } from "node:path";
import type { Install } from "../../../server/src/protocol";

/**
 * Options that shape only the GPU's code. clangd parses the host side, and is often older than the compiler: it would
 * report a target or an option that it does not know as an error in every file.
 */
const deviceOption =
  /^(--(no-)?offload-|--(amdgpu-target|cuda-gpu-arch|cuda-device-only|hip-device-lib|rocm-device-lib-path)|-parallel-jobs|-mllvm=|-mcode-object-version)/;
const deviceOptionWithValue = /^(-mllvm|-Xarch_device|-Xoffload-(linker|compiler).*)$/;

const isHipcc = (compiler: string) => /^hipcc\b/.test(basename(compiler));

/** The language that the last -x names. */
function namedLanguage(args: string[]): string | undefined {
  const index = args.findLastIndex((arg) => arg.startsWith("-x"));
  return args[index] === "-x" ? args[index + 1] : args[index]?.slice("-x".length);
}

/** Whether the command line compiles `file` as HIP. Unless told otherwise, hipcc takes all C++ for HIP. */
export function compilesHip([compiler = "", ...args]: string[], file: string): boolean {
  const language = namedLanguage(args);
  if (language) return language === "hip";
  return file.endsWith(".hip") || (isHipcc(compiler) && /\.(cpp|cxx|cc|cu)$/.test(file));
}

/** A HIP command line that says outright what the build leaves to hipcc and the environment. It names no file. */
export function hipArguments([compiler = "", ...args]: string[], file: string, install: Install): string[] {
  const kept: string[] = [];
  for (let arg = args.shift(); arg !== undefined; arg = args.shift()) {
    if (arg === "-x" || arg === "-o" || deviceOptionWithValue.test(arg)) args.shift();
    else if (arg !== file && !arg.startsWith("-x") && !deviceOption.test(arg)) kept.push(arg);
  }
  return [
    isHipcc(compiler) ? (install.compiler ?? "clang++") : compiler,
    `--rocm-path=${install.root}`,
    ...kept,
    ...["--cuda-host-only", "-nogpulib", "-x", "hip"],
  ];
}
