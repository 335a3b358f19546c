import { seriesOf } from "../catalog/version";
import type { Rule } from "./rule";
import { replacingAt } from "./support/advice";
import { contradictionsOf, describeCounterpart, isWithinMajor, locate } from "./support/claims";
import { atReach } from "./support/scenarios";

const recipe = (runtime: string) => `class Tracer(CMakePackage):
    depends_on("hip@6.2.4")
    depends_on("hsa-rocr-dev@${runtime}")`;

export const mixedRocmReleases: Rule = {
  code: "mixed-rocm-releases",
  description: `A recipe pins components of different ROCm releases, or of another release than its own.

ROCm's components are released and tested together. Where the major versions differ, the code is \`rocm-major-mismatch\`.`,
  example: { file: "package.py", failing: recipe("6.1.2"), corrected: recipe("6.2.4") },
  *check(unit, { scenarios }) {
    for (const contradiction of contradictionsOf(unit.claims, scenarios)) {
      const { claim, scenario, other, reach } = contradiction;
      if (!isWithinMajor(contradiction) || (scenario && !scenario.declaration)) continue;
      if (claim.kind === "path" && other?.kind === "path") continue;
      // In Guix a dependency is one package, not a request, and a patch release often leaves some components as they were.
      const [pinned, wanted] = [claim.exact ?? "", other?.exact ?? scenario?.rocm ?? ""];
      const isPatchLevel = seriesOf(pinned) === seriesOf(wanted);
      yield {
        ...locate(contradiction),
        severity: atReach(reach, isPatchLevel && unit.ecosystem === "guix" ? "information" : "warning"),
        message: `${claim.subject} is part of ROCm ${claim.exact}, but ${describeCounterpart(contradiction)}. Take all components from one release.`,
        remedies: replacingAt(claim.origin, pinned, wanted),
      };
    }
  },
};
