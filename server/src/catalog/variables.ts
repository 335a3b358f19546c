import data from "./data/variables.json";

/** A CMake or environment variable that ROCm's tools read. */
export interface Variable {
  name: string;
  /** What reads it, in Markdown. */
  summary: string;
  where: ("cmake" | "environment")[];
  /** Present when it holds GPU targets. */
  targets?: {
    /** Each character that works between two targets, the usual one first. */
    separators: string;
    /** The style of CMake project that reads it: the HIP language, or find_package(hip). */
    style?: "language" | "package";
  };
  unverified?: string[];
}

export const variables = data as Variable[];

const byName = new Map(variables.map((variable) => [variable.name, variable]));

export function findVariable(name: string): Variable | undefined {
  return byName.get(name);
}

export function isCompilerVariable(name: string): boolean {
  return /^(CMAKE_(C|CXX|HIP)_COMPILER|CC|CXX|HIPCXX)$/.test(name);
}
