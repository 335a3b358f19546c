import type { Artifact, Unit, Use } from "../model/model";
import { compatible } from "../values/guard";
import type { Problem, Rule, RuleContext } from "./rule";
import { howToDeclare } from "./support/advice";
import { linkedBy, mayLink } from "./support/links";
import {
  definesItself,
  isLacking,
  isPackageVariable,
  outOfSight,
  provisionFor,
  provisionOf,
} from "./support/provision";
import { atReach, reach, reachOf } from "./support/scenarios";

const hsa = "hsa-runtime64";
const target = "hsa-runtime64::hsa-runtime64";

export const missingHsaRuntime: Rule = {
  code: "missing-hsa-runtime",
  description: `The HSA runtime is used, and nothing provides it or the chosen install lacks it.

A use is its imported target, \`-lhsa-runtime64\`, its variables, a look-up of its package, OpenMP offload for AMD GPUs, or a
source file that calls \`hsa_*\` in a target that does not link it. \`find_package(hip)\` and Spack's \`ROCmPackage\` provide it;
the HIP language alone does not. It is information where something unread may supply it, for OpenMP offload in CMake, and where a spec builds HIP code
but gets the runtime only through the HIP package.`,
  example: {
    file: "CMakeLists.txt",
    failing: `project(agents CXX)
add_executable(agents main.cpp)
target_link_libraries(agents PRIVATE hsa-runtime64::hsa-runtime64)`,
    corrected: `project(agents CXX)
find_package(hsa-runtime64 CONFIG REQUIRED)
add_executable(agents main.cpp)
target_link_libraries(agents PRIVATE hsa-runtime64::hsa-runtime64)`,
  },
  *check(unit, context) {
    const uses = unit.uses.filter(({ component }) => component === hsa);
    for (const use of uses) yield* use.how === "call" ? unlinked(unit, use) : unprovided(unit, use);
    yield* onlyThroughHip(unit);
    yield* lackingInInstall(unit, uses, context);
  },
};

function* unprovided(unit: Unit, use: Use): Iterable<Problem> {
  // In CMake the compiler's offload library may find the runtime by itself.
  const isLeftToCompiler = unit.ecosystem === "cmake" && use.how === "offload";
  if (use.how === "variable" && !isPackageVariable(unit, use)) return;
  if (use.how === "library" && (use.name.includes("/") || hasLibraryPath(unit))) return;
  const provision = provisionFor(unit, use);
  if (!isLacking(provision) || definesItself(unit, use)) return;
  const mayBeTestedFor = use.how === "library" && reachOf(use.guard, true) !== "certain";
  const need = use.how === "offload" ? `OpenMP offload (${use.name}) needs` : `${use.name} needs`;
  const isUnsure = provision.by === "maybe";
  const supply = isUnsure ? `only ${provision.what} may supply it` : `nothing provides it${outOfSight(unit, use)}`;
  yield {
    severity:
      isUnsure || isLeftToCompiler || mayBeTestedFor
        ? "information"
        : use.how === "imported-target"
          ? "error"
          : "warning",
    span: use.nameSpan ?? use.span,
    message: `${need} the HSA runtime, and ${supply}: ${howToDeclare(unit, hsa)}.`,
    related: isUnsure ? [{ span: provision.place.span, message: "This may supply it" }] : [],
    remedies: [{ intent: "depend", component: hsa, neededAt: use.span }],
  };
}

/** Whether a CMake project points the linker at directories of its own choice. */
function hasLibraryPath({ ecosystem, flags }: Unit): boolean {
  return ecosystem === "cmake" && flags.some(({ word }) => /^(-Wl,|LINKER:)?-L/.test(word));
}

function* unlinked(unit: Unit, call: Use): Iterable<Problem> {
  const artifact = unit.artifacts.find(({ name }) => name === call.artifact);
  if (!artifact || mayLink(unit, artifact, "hsa")) return;
  // An archive may leave the symbols to whoever links it.
  const isLinked = ({ kind }: Artifact) => kind === "executable" || kind === "shared";
  const users = isLinked(artifact)
    ? [artifact]
    : unit.artifacts.filter((each) => isLinked(each) && linkedBy(unit, each).artifacts.includes(artifact));
  if (users.length > 0 && users.every((user) => mayLink(unit, user, "hsa"))) return;
  const isComplete = users.length > 0 && !unit.unread.some(({ guard }) => compatible(guard, call.guard) !== false);
  yield {
    severity: isComplete ? "warning" : "information",
    span: call.span,
    message: `${artifact.name} calls ${call.name} but does not link the HSA runtime, which HIP's targets do not link for it. Link ${target}.`,
    related: [
      ...(call.nameSpan ? [{ span: call.nameSpan, message: `${call.name} is called here` }] : []),
      ...artifact.links.slice(-1).map(({ span }) => ({ span, message: `${artifact.name} gets its libraries here` })),
    ],
    remedies: [{ intent: "link", artifact: artifact.span, name: artifact.name, item: target }],
  };
}

function* onlyThroughHip(unit: Unit): Iterable<Problem> {
  const code = unit.uses.find(({ how }) => how === "hip-code");
  if (!code || !["fedora", "opensuse"].includes(unit.ecosystem)) return;
  const provision = provisionOf(unit, hsa, code.guard);
  const through = provision.by === "dependency" ? provision.dependency : provision.by === "maybe" && provision.place;
  const hip = unit.dependencies.find(({ components, phase }) => components.includes("hip") && phase === "build");
  if (!through || !hip) return;
  yield {
    severity: "information",
    span: hip.span,
    message: `HIP's CMake package requires the HSA runtime, which this spec gets only through ${hip.name}: ${howToDeclare(unit, hsa)}.`,
    related: [{ span: code.span, message: "HIP code is built here" }],
    remedies: [{ intent: "depend", component: hsa, neededAt: hip.span }],
  };
}

function* lackingInInstall(unit: Unit, uses: Use[], { install, scenarios }: RuleContext): Iterable<Problem> {
  // A recipe is built from its own dependencies, not from the install.
  if (!install || unit.ecosystem !== "cmake") return;
  const hasLibrary = install.components.includes(hsa);
  if (hasLibrary && install.cmakePackages[hsa]) return;
  const finds = unit.dependencies.filter(({ components, optional }) => components.includes(hsa) && !optional);
  for (const need of finds.length > 0 || hasLibrary ? finds : uses.filter(({ how }) => how !== "variable")) {
    const reaches = scenarios.map((scenario) => reach(need.guard, scenario));
    if (reaches.every((each) => each === "never")) continue;
    yield {
      severity: atReach(reaches.includes("certain") ? "certain" : "possible", "warning"),
      span: need.span,
      message: `The install at ${install.root} has no ${hasLibrary ? "CMake package for the " : ""}HSA runtime (${hsa}). Install its development package, or select another install.`,
      remedies: [{ intent: "select-install" }],
    };
  }
}
