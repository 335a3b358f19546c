import type { Artifact, Flag, Unit } from "../model/model";
import { compatible } from "../values/guard";
import type { Rule, Severity } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { areInOneRun, cxxCompilersOf } from "./support/compilers";
import { styleOf } from "./support/gpuLists";
import { compiledThroughHipDevice } from "./support/hipDevice";
import { isCompiledWith } from "./support/links";
import { atReach, reachOf, type Reach } from "./support/scenarios";

const hostOnly: { flag: RegExp; undoneBy: string; severity: Severity; effect: string }[] = [
  {
    flag: /^-fcf-protection(=(full|branch|return))?$/,
    undoneBy: "-fcf-protection=none",
    severity: "warning",
    effect: "which Clang refuses for the GPU",
  },
  {
    flag: /^-fstack-(protector(-strong|-all)?|clash-protection)$/,
    undoneBy: "-fno-stack-protector",
    severity: "information",
    effect: "which the GPU does not implement",
  },
];

export const hostFlagOnDevice: Rule = {
  code: "host-flag-on-device",
  description: `A hardening flag for the host also reaches the compilation for the GPU.

Clang refuses \`-fcf-protection\` there. The stack protectors are only information, since they do not stop the build.
\`-Xarch_host\` before a flag keeps it to the host.`,
  example: {
    file: "CMakeLists.txt",
    failing: `set(CMAKE_HIP_FLAGS "-O2 -fcf-protection=full")`,
    corrected: `set(CMAKE_HIP_FLAGS "-O2 -Xarch_host -fcf-protection=full")`,
  },
  *check(unit) {
    for (const flag of unit.flags) {
      const kind = hostOnly.find((each) => each.flag.test(flag.word));
      if (!kind || flag.phase === "link" || flag.previous === "-Xarch_host") continue;
      const reached = reachOfDevice(flag, unit);
      if (reached === "never") continue;
      const undoes = (other: Flag) => other.word === kind.undoneBy && compatible(other.guard, flag.guard) !== false;
      if (unit.flags.some((other) => other.order > flag.order && undoes(other))) continue;
      yield {
        ...writtenAt(flag.text, flag.span),
        severity: atReach(reached, kind.severity),
        message: `${flag.word} is an option for the host, ${kind.effect}. Put -Xarch_host before it.`,
        remedies: replacing(flag.text, `-Xarch_host ${flag.word}`),
      };
    }
  },
};

function reachOfDevice(flag: Flag, unit: Unit): Reach {
  if (flag.language === "C" || flag.language === "other") return "never";
  const alongside = ({ guard }: { guard: Flag["guard"] }) => compatible(guard, flag.guard) === true;
  const gets = (artifact: Artifact) => isCompiledWith(unit, artifact, flag);
  const isHipSource = (source: { language?: string; guard: Flag["guard"] }) =>
    source.language === "HIP" && alongside(source);
  // A command that names its own compiler does not ask CXX.
  const compilers = (flag.compiler ?? "cc") === "cc" ? cxxCompilersOf(unit) : [];
  const forHip = compilers.filter((compiler) => compilesHip(compiler.name, unit) && alongside(compiler));
  const reaches =
    flag.language === "HIP" ||
    forHip.some(({ setting }) => areInOneRun(unit, setting, flag)) ||
    compiledThroughHipDevice(unit).some(({ artifact, link }) => gets(artifact) && alongside(link)) ||
    (!flag.language && unit.artifacts.some((artifact) => artifact.sources.some(isHipSource) && gets(artifact))) ||
    unit.flags.some((other) => other.span === flag.span && other.word.startsWith("--offload-arch="));
  if (reaches) return reachOf(flag.guard, true);
  return forHip.length > 0 ? "possible" : "never";
}

/** A recipe that gives Clang the targets of hip::device, and nothing to the HIP language, has its C++ compiled as HIP. */
function compilesHip(compiler: string, { ecosystem, settings }: Unit): boolean {
  if (compiler === "hipcc") return true;
  return (
    ecosystem !== "cmake" &&
    compiler === "amdclang++" &&
    settings.some(({ name }) => styleOf(name) === "package") &&
    !settings.some(({ name }) => /^CMAKE_HIP_|^HIP(CXX|FLAGS)$/.test(name))
  );
}
