export interface ProjectParams {
  /** The path of a workspace folder. */
  folder: string;
}

/** What the model says of a folder. A field is absent when it is unknown. */
export interface ProjectDescription {
  /** Whether its CMake project, or a recipe in it, concerns ROCm. */
  usesRocm: boolean;
  /** Whether it enables CMake's HIP language. */
  hipLanguage?: boolean;
  /** Whether its C++ sources are compiled as HIP, through hip::device or a library that links it. */
  hipDevice?: boolean;
  /** The cache variables from which it takes its GPU targets. */
  targetVariables?: string[];
  /** The target IDs that it names. */
  targets: string[];
}
