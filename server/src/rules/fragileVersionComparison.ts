import { majorOf } from "../catalog/version";
import type { Claim, VersionComparison } from "../model/model";
import { isRocmTest } from "../model/versions";
import { atLeast, ROCM } from "../values/conditions";
import { assuming, compatible, exclude, isExact, not, someTest } from "../values/guard";
import type { Rule } from "./rule";

const project = (condition: string) => `find_package(hip CONFIG REQUIRED)
if(${condition})
  add_compile_definitions(HAVE_GRAPHS)
endif()`;

export const fragileVersionComparison: Rule = {
  code: "fragile-version-comparison",
  description: `The ROCm or HIP version is compared as a string, or its major and minor numbers are compared separately.

As strings, 10.0 comes before 6.0 and 7.14 before 7.2. "Major at least 5 and minor at least 3" is false for 6.0. That is
only information where the file also tests that major, or the next, by itself, or accepts no major that the test gets wrong.`,
  example: {
    file: "CMakeLists.txt",
    failing: project("hip_VERSION_MAJOR GREATER_EQUAL 5 AND hip_VERSION_MINOR GREATER_EQUAL 3"),
    corrected: project("hip_VERSION VERSION_GREATER_EQUAL 5.3"),
  },
  *check({ comparisons, claims }) {
    const ofMajor = comparisons.filter(({ flaw }) => !flaw);
    for (const { flaw, version, span, guard, holds } of comparisons) {
      if (!flaw) continue;
      // An `elseif` may well deal with the other major versions. The `if` around this test does not.
      const mayMakeUp = (other: VersionComparison) =>
        other.span.file === span.file &&
        [0, 1].includes(Number(other.version) - majorOf(version)) &&
        compatible(guard, not(other.holds ?? false)) !== false;
      const next = atLeast(ROCM, String(majorOf(version) + 1));
      const earlier = not(atLeast(ROCM, String(majorOf(version))));
      // "Below 6 and minor below 3" is right for every later major, so only an earlier one can go wrong.
      const isSettledLater = holds !== undefined && isExact(holds) && !someTest(assuming(holds, next), isRocmTest);
      const misjudged = isSettledLater ? [next, earlier] : [next];
      const rulesOutOthers = ({ accepts }: Claim) => misjudged.some((majors) => exclude(accepts, majors));
      const reason =
        flaw === "as-strings"
          ? "This does not compare the versions number by number, so 7.14 or 10.0 can come out older than 7.2."
          : "Major and minor are compared separately, which gives the wrong answer for another major version.";
      yield {
        severity:
          flaw === "parts-separately" && (ofMajor.some(mayMakeUp) || claims.some(rulesOutOthers))
            ? "information"
            : "warning",
        span,
        message: `${reason} Compare the whole version with ${version}, as a version.`,
      };
    }
  },
};
