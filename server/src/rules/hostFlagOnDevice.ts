import type { Artifact, Flag, Unit } from "../model/model";
import { compatible, implies } from "../values/guard";
import { exactSpanOf } from "../values/strings";
import type { Rule, Severity } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { reachesCompiler, cxxCompilersOf, isGcc, type ChosenCompiler } from "./support/compilers";
import { styleOf } from "./support/gpuLists";
import { compiledThroughHipDevice } from "./support/hipDevice";
import { isCompiledWith, mayCompile } from "./support/links";
import { artifactsNamed } from "./support/lookups";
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
\`-Xarch_host\` before a flag keeps it to the host. CMake's lists of options drop a second \`-Xarch_host\`, so there each
pair is one item, as in \`"SHELL:-Xarch_host -fcf-protection"\`.`,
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
      const undoes = (other: Flag) => other.word === kind.undoneBy && mayMeet(other, flag);
      // A target's options follow the flags in variables, wherever they are written.
      const follows = (other: Flag) => other.order > flag.order || (other.isListed && !flag.isListed);
      if (unit.flags.some((other) => follows(other) && undoes(other))) continue;
      const [span, text] = [exactSpanOf(flag.text), `${flag.isListed ? "SHELL:" : ""}-Xarch_host ${flag.word}`];
      const advice = flag.isListed ? `Write "${text}".` : "Put -Xarch_host before it.";
      yield {
        ...writtenAt(flag.text, flag.span),
        severity: atReach(reached, kind.severity),
        message: `${flag.word} is an option for the host, ${kind.effect}. ${advice}`,
        remedies: flag.isListed && span ? [{ intent: "replace-option", span, text }] : replacing(flag.text, text),
      };
    }
  },
};

function mayMeet(a: Flag, b: Flag): boolean {
  const areApart = a.scope === "private" && b.scope === "private" && a.artifact !== b.artifact;
  return (!areApart || `${a.artifact}${b.artifact}`.includes("…")) && compatible(a.guard, b.guard) !== false;
}

/** Whether the flag is for targets of which none has C++ or HIP sources, or for C++ that GCC compiles. */
function staysOnHost(flag: Flag, unit: Unit): boolean {
  if (flag.language === "C" || flag.language === "other") return true;
  if (unit.ecosystem !== "cmake" || flag.compiler) return false;
  const isChosen = (each: ChosenCompiler) =>
    each.setting.scope === "preset" && isGcc(each) && implies(flag.guard, each.guard);
  if (flag.language === "CXX" && cxxCompilersOf(unit).some(isChosen)) return true;
  const [owner] = artifactsNamed(unit, flag.artifact ?? "");
  return !!owner?.sources.length && flag.scope === "private" && !mayCompile(owner, "CXX", "HIP");
}

function reachOfDevice(flag: Flag, unit: Unit): Reach {
  if (staysOnHost(flag, unit)) return "never";
  const alongside = ({ guard }: { guard: Flag["guard"] }) => compatible(guard, flag.guard) === true;
  const gets = (artifact: Artifact) => isCompiledWith(unit, artifact, flag);
  const isHipSource = (source: { language?: string; guard: Flag["guard"] }) =>
    source.language === "HIP" && alongside(source);
  // A command that names its own compiler does not ask CXX.
  const compilers = (flag.compiler ?? "cc") === "cc" ? cxxCompilersOf(unit) : [];
  const forHip = compilers.filter((compiler) => compilesHip(compiler.name, unit) && alongside(compiler));
  const reaches =
    flag.language === "HIP" ||
    forHip.some(({ setting }) => reachesCompiler(unit, setting, flag)) ||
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
