import { changes } from "../catalog/changes";
import type { Flag, Unit } from "../model/model";
import { compatible, implies } from "../values/guard";
import { slice } from "../values/strings";
import type { Rule, Severity } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { replacementFor, verdictOn } from "./support/changes";
import { cxxCompilersOf } from "./support/compilers";
import { isCompiledWith, linkedBy, mayCompile, type Linked } from "./support/links";
import { artifactsNamed } from "./support/lookups";

const macroChanges = changes.filter(({ kind }) => kind === "macro");

export const removedRocmMacro: Rule = {
  code: "removed-rocm-macro",
  description: `A macro is defined that the headers of the applicable ROCm no longer read.

With only \`__HIP_PLATFORM_HCC__\`, a host compiler stops in HIP's headers from ROCm 6.0. Defining the old and the new name
together is fine, and where \`hip::host\` or a compilation as HIP defines the new one, the old one is only a hint.`,
  example: {
    file: "CMakeLists.txt",
    rocm: "6.0.2",
    failing: `add_compile_definitions(__HIP_PLATFORM_HCC__)`,
    corrected: `add_compile_definitions(__HIP_PLATFORM_AMD__)`,
  },
  *check(unit, { scenarios }) {
    const { flags } = unit;
    const macroOf = ({ word, previous }: Flag) => /^-D(\w+)/.exec(previous === "-D" ? `-D${word}` : word)?.[1] ?? "";
    for (const flag of flags.filter(({ word }) => word.includes("__"))) {
      const macro = macroOf(flag);
      const change = macroChanges.find(({ old }) => old.includes(macro));
      const verdict = change && verdictOn(change, flag.guard, scenarios);
      if (!verdict) continue;
      const successor = replacementFor(change, macro) ?? "";
      if (flags.some((other) => macroOf(other) === successor && compatible(other.guard, flag.guard) !== false))
        continue;
      const milder = successor === "__HIP_PLATFORM_AMD__" && verdict.broken ? severityBesideHip(flag, unit) : undefined;
      const start = flag.word.indexOf(macro);
      const name = slice(flag.text, start, start + macro.length);
      const { span, related } = writtenAt(name, flag.span);
      yield {
        severity: milder ?? verdict.severity,
        span,
        message: `${macro} ${verdict.state}. Use ${successor}.`,
        related: [...related, ...verdict.related],
        remedies: /^\w+$/.test(successor) ? replacing(name, successor, verdict.broken && !milder) : [],
      };
    }
  },
};

const isHip = ({ name }: { name?: string }) => name === "hip::host" || name === "hip::device";

/** What is left of the mistake where every target that gets the flag has HIP's own definitions too, or may have. */
function severityBesideHip(flag: Flag, unit: Unit): Severity | undefined {
  const takers = unit.artifacts.filter((each) => each.sources.length > 0 && isCompiledWith(unit, each, flag));
  const handsOnHip = artifactsNamed(unit, flag.artifact ?? "").some(
    ({ links }) => flag.scope === "interface" && links.some((link) => link.scope !== "private" && isHip(link)),
  );
  // As HIP, Clang defines the new name by itself.
  const isForCxx = flag.language
    ? flag.language === "CXX"
    : takers.length > 0 && !takers.some((each) => mayCompile(each, "C"));
  const isHipcc = cxxCompilersOf(unit).some(({ name, guard }) => name === "hipcc" && implies(flag.guard, guard));
  const isAllHip = flag.language === "HIP" || (isHipcc && isForCxx && !flag.compiler);
  if (handsOnHip || isAllHip) return "hint";
  if (takers.length === 0) return undefined;
  const hosts = takers.filter((each) => mayCompile(each, "C", "CXX"));
  const without = hosts.map((each) => linkedBy(unit, each, true)).filter(({ outside }) => !outside.some(isHip));
  if (without.length === 0) return "hint";
  const mayBringHip = ({ outside }: Linked) => outside.some(({ name, unrelated }) => name.includes("::") && !unrelated);
  return without.every(mayBringHip) ? "information" : undefined;
}
