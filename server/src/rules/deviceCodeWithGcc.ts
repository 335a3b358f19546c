import { OTHER_BUILD, type Fact, type Flag, type Setting, type Unit } from "../model/model";
import { and, compatible, implies, someTest, type Guard } from "../values/guard";
import type { Rule } from "./rule";
import { replacingAt, writtenAt } from "./support/advice";
import { type ChosenCompiler, cxxCompilersOf, isGcc, mayBeNvidia } from "./support/compilers";
import { compiledThroughHipDevice } from "./support/hipDevice";
import { hasLauncher } from "./support/launchers";
import { isCompiledWith } from "./support/links";
import { reachOf } from "./support/scenarios";

const project = (target: string) => `set(CMAKE_CXX_COMPILER g++)
project(count CXX)
find_package(hip CONFIG REQUIRED)
add_executable(count main.cpp)
target_link_libraries(count PRIVATE ${target})`;

const isClangOnly = ({ word, previous }: Flag) =>
  /^--offload-arch=|^(-fgpu-rdc|-xhip)$/.test(word) || (word === "hip" && previous === "-x");
const nameOf = ({ word }: Flag) => (word === "hip" ? "-x hip" : word.replace(/=.*/s, ""));

export const deviceCodeWithGcc: Rule = {
  code: "device-code-with-gcc",
  description: `C++ sources get Clang's HIP flags, from \`hip::device\` or written out, while the C++ compiler is GCC.

Code that only calls the HIP API links \`hip::host\`, which works with any compiler. Kernels need Clang or hipcc. A project
that has a compile rule or a launcher of its own, or that replaces the options of \`hip::device\`, gets no finding.`,
  example: { file: "CMakeLists.txt", failing: project("hip::device"), corrected: project("hip::host") },
  *check(unit) {
    const compilers = cxxCompilersOf(unit).filter(
      ({ setting }) => unit.ecosystem !== "cmake" || setting.scope !== "argument",
    );
    for (const flag of unit.flags) {
      if (!isClangOnly(flag) || !isGcc({ name: flag.compiler ?? "" })) continue;
      const message = `${flag.compiler} does not know ${nameOf(flag)}. Use ROCm's clang++ or hipcc.`;
      yield { ...writtenAt(flag.text, flag.span), severity: "warning", message };
    }
    if (!compilers.some(isGcc)) return;
    for (const { what, span, guard, isAltered } of hipFlagsForCxx(unit)) {
      const candidates = compilers.filter((each) => compatible(each.guard, guard) !== false);
      // What a user gives in place of a default is unknown; another compiler that the unit names itself may win.
      const hasRival = (gcc: ChosenCompiler) =>
        candidates.some(
          (each) => !isGcc(each) && each.setting !== gcc.setting && compatible(each.guard, gcc.guard) !== false,
        );
      const meets = (gcc: ChosenCompiler) =>
        implies(guard, gcc.guard) || implies(gcc.guard, guard) || reachOf(and(guard, gcc.guard), false) === "certain";
      const gcc = candidates.find((each) => isGcc(each) && meets(each) && !hasRival(each));
      if (!gcc || mayBeNvidia(unit, guard) || asksWhichCompiler(guard) || altersCommand(unit, guard)) continue;
      yield {
        severity: isAltered ? "information" : "warning",
        span,
        meetsWhere: and(guard, gcc.guard),
        message: `${what} needs Clang, but the C++ compiler is ${gcc.name}. Use ROCm's clang++, or hip::host for code without kernels.`,
        related: [{ span: gcc.setting.span, message: `${gcc.name} is chosen here` }],
        remedies: what === "hip::device" ? replacingAt(span, what, "hip::host") : [],
      };
    }
  },
};

function asksWhichCompiler(guard: Guard): boolean {
  return someTest(guard, ({ subject }) => /CXX_COMPILER_ID|COMPILER_IS_GNU|^compiler is /.test(subject));
}

/** Whether the project takes HIP's flags out of the command, or may put another compiler into it. */
function altersCommand(unit: Unit, guard: Guard): boolean {
  const alters = ({ name }: Setting) => name === "CMAKE_CXX_COMPILE_OBJECT" || name === "INTERFACE_COMPILE_OPTIONS";
  return (
    hasLauncher(unit, "compile", guard) ||
    unit.settings.some((each) => alters(each) && compatible(each.guard, guard) !== false)
  );
}

function hipFlagsForCxx(unit: Unit): (Fact & { what: string; isAltered?: boolean })[] {
  const reachesCxx = (flag: Flag) =>
    flag.phase !== "link" &&
    unit.artifacts.some(
      (artifact) =>
        artifact.sources.some(({ language, guard }) => language === "CXX" && compatible(guard, flag.guard)) &&
        isCompiledWith(unit, artifact, flag),
    );
  const flags = unit.flags.filter(
    (flag) =>
      isClangOnly(flag) &&
      flag.artifact !== OTHER_BUILD &&
      (flag.language ? flag.language === "CXX" : !flag.compiler && reachesCxx(flag)),
  );
  return [
    ...compiledThroughHipDevice(unit).map(({ link, artifact: { isAltered } }) => ({
      ...link,
      what: link.name,
      isAltered,
    })),
    ...flags.map((flag) => ({ ...flag, what: nameOf(flag) })),
  ];
}
