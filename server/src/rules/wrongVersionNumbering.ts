import { findComponent, followsRocmVersion, isAmdPackage, type Component } from "../catalog/components";
import { findSeries, hipVersionOf, releases } from "../catalog/releases";
import { compareVersions, majorOf, seriesOf, type Version } from "../catalog/version";
import { compatible } from "../values/guard";
import type { Rule } from "./rule";
import { replacingAt } from "./support/advice";

export const wrongVersionNumbering: Rule = {
  code: "wrong-version-numbering",
  description: `A ROCm version is asked of a package that has its own numbering.

The HSA runtime is at 1.x and rocBLAS at 4.x in ROCm 6, and HIP stays at 7 in ROCm 10. This holds for CMake packages and for
AMD's own RPMs; distributions mostly number their packages after ROCm.`,
  example: {
    file: "CMakeLists.txt",
    failing: `find_package(hsa-runtime64 6.2 CONFIG REQUIRED)`,
    corrected: `find_package(hsa-runtime64 1.14 CONFIG REQUIRED)`,
  },
  *check({ ecosystem, dependencies }, { scenarios }) {
    // One spec may serve AMD's packages and a distribution's, in different branches.
    const ofAmd = ecosystem === "amd-rpm" ? dependencies.filter(({ name }) => isAmdPackage(name)) : [];
    for (const { name, components, version, span, guard, isCMakePackage } of dependencies) {
      const asked = version?.ranges[0]?.from;
      const component = findComponent(components[0] ?? "");
      if (!asked || !component || !findSeries(asked)) continue;
      const isAmds = ofAmd.some((other) => compatible(other.guard, guard)) && !followsRocmVersion("amd-rpm", name);
      if (ecosystem !== "cmake" && !isCMakePackage && !isAmds) continue;
      const own = numberIn(component, asked);
      const numbers = releases.flatMap((release) => numberIn(component, release) ?? []);
      const neverHad = numbers.length > 0 && numbers.every((number) => majorOf(number) < majorOf(asked));
      // rocBLAS did reach 5.2, but not in ROCm 5.2.
      const isThatRelease = scenarios.some(({ rocm }) => rocm && seriesOf(rocm) === seriesOf(asked));
      if (!neverHad && !(isThatRelease && own && compareVersions(own, seriesOf(asked)) < 0)) continue;
      const advice = own ? `In ROCm ${seriesOf(asked)} it is at ${own}: ask for that` : "Ask for its own number";
      yield {
        severity: "warning",
        span: version.span ?? span,
        message: `${asked} is a ROCm version, but ${name} has its own numbering. ${advice}, or for no version.`,
        related: version.span ? [{ span, message: "It is asked for here" }] : [],
        remedies: own ? replacingAt(version.span, asked, seriesOf(own)) : [],
      };
    }
  },
};

function numberIn({ versionScheme, versionByRocm = {} }: Component, rocm: Version): Version | undefined {
  if (versionScheme === "hip") return hipVersionOf(rocm);
  if (versionScheme !== "own") return undefined;
  return versionByRocm[rocm] ?? versionByRocm[`${seriesOf(rocm)}.0`] ?? versionByRocm[seriesOf(rocm)];
}
