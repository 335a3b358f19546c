import { basename } from "node:path";
import { rocmOfHip } from "../catalog/releases";
import type { Version } from "../catalog/version";
import { matches, readText } from "./files";

export function readHipVersion(root: string, libraryDirectories: string[]): Version | undefined {
  const files = matches(root, "share/hip/version", "bin/.hipVersion", "include/hip/hip_version.h");
  const libraries = libraryDirectories.flatMap((directory) => matches(directory, "libamdhip64.so.*.*"));
  return firstVersion([...files.map((file) => versionInKeys(file, "HIP")), ...libraries.map((file) => basename(file))]);
}

/** Distributions record no ROCm version, so theirs is the series that HIP's number belongs to. */
export function readRocmVersion(root: string, hipVersion: Version | undefined): Version | undefined {
  const headers = matches(root, "include/rocm-core/rocm_version.h", "include/rocm_version.h");
  const packages = matches(root, "conda-meta/hip-runtime-amd-[0-9]*.json", "conda-meta/rocr-runtime-[0-9]*.json");
  const wheels = basename(root).startsWith("_rocm_sdk_") ? matches(root, "../rocm_sdk_core-*.dist-info") : [];
  return firstVersion([
    ...matches(root, ".info/version").map(readText),
    ...headers.map((file) => versionInKeys(file, "ROCM")),
    ...[...packages, ...wheels].map((path) => basename(path)),
    /^(?:rocm|core)-([\d.]+)$/.exec(basename(root))?.[1],
    hipVersion && rocmOfHip(hipVersion),
  ]);
}

/** Reads both `HIP_VERSION_MAJOR=6` and `#define HIP_VERSION_MAJOR 6`. */
function versionInKeys(file: string, prefix: string): string {
  const text = readText(file) ?? "";
  const part = (name: string) => new RegExp(`\\b${prefix}_VERSION_${name}[=\\s]+(\\d+)`).exec(text)?.[1];
  return ["MAJOR", "MINOR", "PATCH"].map(part).join(".");
}

function firstVersion(texts: (string | undefined)[]): Version | undefined {
  return texts.map((text) => /\d+\.\d+(\.\d+)?/.exec(text ?? "")?.[0]).find(Boolean);
}
