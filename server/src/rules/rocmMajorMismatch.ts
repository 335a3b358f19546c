import { isNewerThanCatalog } from "../catalog/releases";
import { majorOf } from "../catalog/version";
import type { Claim, Unit } from "../model/model";
import { atLeast, ROCM } from "../values/conditions";
import { exclude, implies } from "../values/guard";
import { contains } from "../values/span";
import type { Remedy, Rule, Severity } from "./rule";
import { replacingAt } from "./support/advice";
import { contradictionsOf, describeAccepted, describeCounterpart, isWithinMajor, locate } from "./support/claims";
import { areInOneRun } from "./support/runs";
import { atReach } from "./support/scenarios";

const kinds: Record<Claim["kind"], { severity: Severity; advice: string }> = {
  abort: { severity: "error", advice: "The build stops here: use a ROCm that passes, or change the check." },
  package: {
    severity: "error",
    advice: "The major version must match; it is no minimum. Drop the number and test the version afterwards.",
  },
  soname: { severity: "warning", advice: "Name the library without its number." },
  path: { severity: "warning", advice: "Take the root from ROCM_PATH, or correct the version." },
  dependency: { severity: "warning", advice: "Make the two agree." },
};

export const rocmMajorMismatch: Rule = {
  code: "rocm-major-mismatch",
  description: `A version guard, a requested version, a library number, a versioned path or a pin contradicts the ROCm that applies.

It also fires where two such claims contradict each other and hold at the same time; alternatives in different branches do
not. \`find_package(hip 5.7)\` is no minimum: HIP accepts only requests with its own major version.`,
  example: {
    file: "CMakeLists.txt",
    rocm: "6.4.3",
    failing: `find_package(hip 5.7 CONFIG REQUIRED)`,
    corrected: `find_package(hip CONFIG REQUIRED)
if(hip_VERSION VERSION_LESS 5.7)
  message(FATAL_ERROR "HIP 5.7 or newer is needed")
endif()`,
  },
  *check(unit, { scenarios }) {
    for (const contradiction of contradictionsOf(unit.claims, scenarios)) {
      const { claim, other, scenario, reach } = contradiction;
      const isChosen = scenario && !scenario.declaration;
      if (isWithinMajor(contradiction) && !isChosen) continue;
      // A check that stops a build under some option or unknown condition is doing its job.
      if (claim.kind === "abort" && reach !== "certain") continue;
      const { severity, advice: usual } = kinds[claim.kind];
      const needsNewer = scenario && claim.kind === "package" && implies(claim.accepts, atLeast(ROCM, scenario.rocm));
      const advice = needsNewer ? "Use a newer ROCm, or ask for an older version." : usual;
      // The numbers of HIP and of its library are not known for a release that the catalog lacks.
      const isGuess = scenario && isNewerThanCatalog(scenario.rocm) && ["package", "soname"].includes(claim.kind);
      const hasFallback =
        claim.optional && unit.dependencies.filter(({ components }) => components.includes("hip")).length > 1;
      const mayBeApart = claim.kind === "path" && other?.kind === "path" && !areInOneRun(unit, other, claim);
      const isMildPath =
        claim.kind === "path" && (isWithinMajor(contradiction) || (isChosen && choosesInstall(unit, claim)));
      const isMild = isGuess || mayBeApart || hasFallback || isMildPath;
      yield {
        ...locate(contradiction),
        severity: atReach(reach, isMild ? "information" : claim.optional ? "warning" : severity),
        message: `${claim.subject} needs ${describeAccepted(claim)}, but ${describeCounterpart(contradiction)}. ${advice}`,
        remedies: [...corrections(claim, scenario?.rocm), ...(isChosen ? [{ intent: "select-install" } as const] : [])],
      };
    }
  },
};

/** Whether a toolchain file is for the major version that this path names, and for no other at the same time. */
function choosesInstall({ isToolchain, claims }: Unit, { exact = "", guard }: Claim): boolean {
  const agrees = (other: Claim) =>
    other.kind !== "path" || majorOf(other.exact ?? "") === majorOf(exact) || exclude(other.guard, guard);
  return !!isToolchain && claims.every(agrees);
}

function corrections({ kind, subject, span, origin, exact = "" }: Claim, rocm = ""): Remedy[] {
  if (kind === "soname") return replacingAt(origin, subject, subject.replace(/\.\d+$/, ""));
  if (kind !== "package") return replacingAt(origin, exact, rocm);
  return origin && contains(span, origin)
    ? [{ intent: "replace", span: origin, text: "", title: "Ask for no version" }]
    : [];
}
