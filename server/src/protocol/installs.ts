/** Something that an install needs for a build and does not have. */
export interface Lack {
  what: string;
  remedy: string;
}

/** A ROCm install, as read from its files. Paths are absolute. */
export interface Install {
  root: string;
  layout: "amd" | "distribution" | "conda" | "pip" | "other";
  /** Each way that led to it, such as "ROCM_PATH" or "rocm.installPath". */
  foundBy: string[];
  /** The paths, as written in `extraRoots` or the environment, that stand for it. */
  namedAs?: string[];
  rocmVersion?: string;
  hipVersion?: string;
  /** The clang++ that compiles HIP; never the hipcc wrapper. */
  compiler?: string;
  /** The directory of the device bitcode. */
  deviceLibraries?: string;
  libraryDirectories: string[];
  /** The directory of each CMake package of ROCm that it has, by package name. */
  cmakePackages: Record<string, string>;
  /** Catalog ids of the components present. */
  components: string[];
  /** The processors that its device libraries cover; absent when they cannot be read. */
  targets?: string[];
  /** Empty when it can build. */
  lacks: Lack[];
}

export interface InstallsParams {
  /** Folders to examine besides the usual places: the setting, or one that the user browsed to. */
  extraRoots: string[];
  /** The environment to search in place of the server's own. */
  environment?: Record<string, string | undefined>;
}

export interface InstallsResult {
  installs: Install[];
  /** Places that were named but hold no install. */
  rejected: { path: string; foundBy: string; reason: string }[];
  /** The names of all ROCm's CMake packages, installed or not. */
  rocmPackages: string[];
}
