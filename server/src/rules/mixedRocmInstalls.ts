import { majorOf } from "../catalog/version";
import { exclude, implies } from "../values/guard";
import type { Rule } from "./rule";
import { replacingAt } from "./support/advice";
import { locate } from "./support/claims";
import { areInOneRun } from "./support/runs";

const project = (version: string) => `set(CMAKE_HIP_COMPILER /opt/rocm-6.2.4/llvm/bin/clang++)
set(CMAKE_PREFIX_PATH /opt/rocm-${version})`;

export const mixedRocmInstalls: Rule = {
  code: "mixed-rocm-installs",
  description: `One build takes its parts from two different versioned installs.

Spare entries of a search path and alternatives in different branches do not count. Where the major versions differ, the
code is \`rocm-major-mismatch\`.`,
  example: { file: "CMakeLists.txt", failing: project("6.1.2"), corrected: project("6.2.4") },
  *check(unit) {
    const paths = unit.claims.filter(({ kind }) => kind === "path");
    for (const claim of paths) {
      const other = paths.find(
        ({ order, exact = "", accepts, guard }) =>
          order < claim.order &&
          majorOf(exact) === majorOf(claim.exact ?? "") &&
          exclude(accepts, claim.accepts) &&
          (implies(guard, claim.guard) || implies(claim.guard, guard)),
      );
      if (!other) continue;
      yield {
        ...locate({ claim, other, reach: "certain" }),
        severity: areInOneRun(unit, other, claim) ? "warning" : "information",
        message: `This build uses both ${other.subject} and ${claim.subject}. Derive all paths from one root.`,
        remedies: replacingAt(claim.origin, claim.exact ?? "", other.exact ?? ""),
      };
    }
  },
};
