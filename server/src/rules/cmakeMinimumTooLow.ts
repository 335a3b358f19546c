import { compareVersions } from "../catalog/version";
import { someTest } from "../values/guard";
import { asString } from "../values/strings";
import type { Rule } from "./rule";
import { replacingAt } from "./support/advice";
import { changeNamed } from "./support/changes";
import { atReach, reachOf } from "./support/scenarios";

const project = (version: string) => `cmake_minimum_required(VERSION ${version})
project(march LANGUAGES CXX HIP)`;

export const cmakeMinimumTooLow: Rule = {
  code: "cmake-minimum-too-low",
  description: `A project enables the HIP language, but accepts a CMake that does not have it.

The language came with CMake 3.21, and for NVIDIA's GPUs with 3.28. Where HIP is an option that is off by default, this is information.`,
  example: { file: "CMakeLists.txt", failing: project("3.16"), corrected: project("3.21") },
  *check({ cmakeMinimum, uses, settings }) {
    const isForNvidia = settings.some(
      ({ name, value, guard }) => name === "CMAKE_HIP_PLATFORM" && asString(value) === "nvidia" && guard === true,
    );
    const needed = changeNamed(isForNvidia ? "cmake-floor-hip-platform" : "cmake-floor-hip-language").cmakeVersion;
    if (!cmakeMinimum || !needed || compareVersions(cmakeMinimum.version, needed) >= 0) return;
    const enablings = uses.filter(({ how }) => how === "language");
    const unguarded = enablings.filter(
      ({ guard }) => !someTest(guard, ({ subject }) => /cmake((_major|_minor)?_version)?\b/i.test(subject)),
    );
    const use = unguarded.find(({ guard }) => reachOf(guard, false) === "certain") ?? unguarded[0];
    if (!use) return;
    yield {
      severity: atReach(reachOf(use.guard, false), "warning"),
      span: cmakeMinimum.span,
      message: `The HIP language${isForNvidia ? " for NVIDIA" : ""} needs CMake ${needed}, but this project accepts ${cmakeMinimum.version}. Raise the minimum.`,
      related: [{ span: use.span, message: "The HIP language is enabled here" }],
      remedies: replacingAt(cmakeMinimum.span, cmakeMinimum.version, needed),
    };
  },
};
