import { componentOfCMakePackage } from "../catalog/components";
import { findVariable, isCompilerVariable } from "../catalog/variables";
import { under } from "../values/guard";
import { join, type List, split } from "../values/lists";
import type { Span } from "../values/span";
import { meaningOf, outline, slice } from "../values/strings";
import { alternatives, literal, type Text } from "../values/text";
import { recordArguments } from "./commandLine";
import { recordWrittenText } from "./editedText";
import { recordFlags, recordTargetFlag, withoutCopies } from "./flags";
import { mentionsTargets, recordGpus, recordPossibleGpus } from "./gpuLists";
import type { FlagUse, GpuRole, Setting, Splitter } from "./model";
import { recordPaths } from "./paths";
import { within, type Place, type Recorder } from "./recorder";
import { recordUse } from "./uses";

export interface Assignment {
  name: string;
  nameSpan?: Span;
  value: Text;
  scope: Setting["scope"];
  artifact?: string;
  /** What will cut the value at its semicolons before its consumer sees it. */
  splitBy?: Splitter;
  /** "filtered" where the reader knows that targets are checked against the compiler before use. */
  role?: GpuRole;
  /** Set for an argument without -D, such as make takes. */
  isBare?: boolean;
}

const languages: Record<string, FlagUse["language"]> = { C: "C", CXX: "CXX", HIP: "HIP", HIPCC: "HIP" };

const linkFlags = /^((EXTRA_)?(LDFLAGS|LDLIBS|LIBS)|LDADD|LINK_FLAGS(_[A-Z]+)?|HIPCC_LINK_FLAGS_APPEND)$/;
const cmakeLinkFlags =
  /^CMAKE_[A-Z]+_(LINK(ER)?_FLAGS(_[A-Z]+)?|STANDARD_LIBRARIES|LINK_EXECUTABLE|CREATE_SHARED_LIBRARY)$/;

/** How a variable of this name is used, where it holds flags. */
function flagUseOf(name: string): FlagUse | undefined {
  const linked = /^CMAKE_(EXE|SHARED|MODULE)_LINKER_FLAGS/.exec(name)?.[1];
  if (linked) return { phase: "link", onlyFor: linked === "EXE" ? "executable" : "shared" };
  if (linkFlags.test(name) || cmakeLinkFlags.test(name)) return { phase: "link" };
  if (/^(CPPFLAGS|COMPILE_FLAGS)$/.test(name)) return { phase: "compile" };
  // It is for probing the compiler, which may well refuse it.
  if (name === "CMAKE_REQUIRED_FLAGS") return undefined;
  if (/^HIP_(HIPCC|CLANG)_FLAGS(_[A-Z]+)?$|^HIPCC_COMPILE_FLAGS_APPEND$/.test(name))
    return { phase: "compile", language: "HIP" };
  const language = /^(?:CMAKE_([A-Za-z]+)_FLAGS(?:_[A-Z]+)?|(C|CXX|HIP|HIPCC|F|FC)_?FLAGS)$/.exec(name);
  return language ? { phase: "both", language: languages[language[1] ?? language[2] ?? ""] ?? "other" } : undefined;
}

/** How the paths in a variable of this name are used, where that is known. */
function pathUseOf({ name, scope }: Assignment): Parameters<typeof recordPaths>[2] | undefined {
  if (/^(CMAKE_)?(BUILD|INSTALL)_RPATH$/.test(name) && scope !== "argument") return "search";
  if (/IGNORE|EXCLUDE/.test(name)) return undefined;
  if (/INSTALL|^(DESTDIR|PREFIX)$/i.test(name)) return "destination";
  // Each of these adds to places that are searched anyway.
  if (/^(PATH|CPATH|(LD_)?LIBRARY_PATH|(PKG_CONFIG|CMAKE_MODULE|PYTHON)_?PATH)$|RPATH$/.test(name)) return "spare";
  if (name === "CMAKE_PREFIX_PATH") return "search";
  if (/^IMPORTED_(LOCATION|SONAME)|^CPACK_RPM_\w*REQUIRES$/.test(name)) return "needed";
  const owner = /^(.+)_(DIR|ROOT)$/.exec(name)?.[1];
  if (owner && componentOfCMakePackage(owner)) return "search";
  const isRead = scope === "argument" || scope === "environment" || scope === "preset" || findVariable(name);
  return isRead || /^CMAKE_\w+_COMPILER$/.test(name) ? "search" : undefined;
}

/** Whether a value of this variable tells a rule anything. CMake projects set thousands that do not. */
function matters({ name, scope, value }: Assignment): boolean {
  if (mentionsTargets(value)) return true;
  return (scope !== "variable" && scope !== "cache") || /GPU|HIP|ROCM|^CMAKE_(C|CXX)_|TARGETS|ARCH/i.test(name);
}

/** A variable, a property or an argument being given a value. Pass only what is added where a value is appended to. */
export function recordSetting(recorder: Recorder, assignment: Assignment, place: Place): void {
  const { name, nameSpan, value, scope, artifact, splitBy, role = "built" } = assignment;
  if (matters(assignment)) {
    recorder.unit.settings.push({ name, ...recorder.fact(place), nameSpan, value, scope, artifact });
  }

  const targets = findVariable(name)?.targets;
  const flagUse = flagUseOf(name);
  const pathUse = pathUseOf(assignment);
  if (targets) {
    const direct = targets.style === "language";
    // ROCm reads some only as CMake variables. A Makefile or a script that takes the same name may split it as it likes.
    const goesPastCMake = assignment.isBare || scope === "environment";
    const hasOwnForm =
      goesPastCMake && !name.startsWith("CMAKE_") && !findVariable(name)?.where.includes("environment");
    const isTuple = value.some(
      (piece) => piece.kind === "symbol" && piece.meaning.is === "targets" && piece.meaning.tuple,
    );
    const separators = hasOwnForm && !isTuple ? undefined : targets.separators;
    recordGpus(recorder, value, { role, consumer: name, separators, direct, splitBy }, place);
  } else if (flagUse) {
    // FindHIP's flag variables are CMake lists; the others reach a shell as they are.
    const words = withoutCopies(split(value, name.startsWith("HIP_") ? " \t\n;" : " \t\n"));
    const apart = name.startsWith("CMAKE_") ? words.flatMap((word) => untangled(recorder, name, word, place)) : words;
    recordFlags(recorder, apart, { ...flagUse, artifact }, place);
  } else if (/CMAKE_ARGS$/.test(name) && scope === "environment") {
    // Python's build back ends hand these to CMake.
    recordArguments(recorder, split(value, " \t\n"), place);
  } else if (/FLAGS$/i.test(name) && scope !== "variable" && scope !== "cache" && mentionsTargets(value)) {
    // Another build's own flags: we know them to be a compiler's, but not which one's.
    for (const word of split(value, " \t\n;")) recordTargetFlag(recorder, word.value, within(place, word.guard));
  } else if (scope === "argument" && /ARCH|TARGET/i.test(name) && meaningOf(value)?.is === "output") {
    recordGpus(recorder, value, { role, consumer: name }, place);
  } else {
    recordPossibleGpus(recorder, name, value, place, splitBy);
    if (scope === "argument" || scope === "environment") recordWrittenText(recorder, value, place);
    if (pathUse) recordPaths(recorder, value, pathUse, place);
  }
  if (recorder.unit.ecosystem !== "cmake") recordWhatIsBuilt(recorder, assignment, place);
}

/** The flags of a word in which a CMake list has left semicolons between several for GPU targets. */
function untangled(recorder: Recorder, name: string, word: List[number], place: Place): List {
  const flags = split(word.value, ";");
  const prefix = "--offload-arch=";
  const targets = flags
    .filter(({ value }) => outline(value).startsWith(prefix))
    .map(({ guard, value }) => ({ guard, value: slice(value, prefix.length) }));
  if (targets.length < 2) return [word];
  const use = { role: "listed", consumer: name, splitBy: "flag-string" } as const;
  recordGpus(recorder, join(targets, literal(";")), use, within(place, word.guard));
  return under(word.guard, flags);
}

/** What a recipe's arguments show of the code that it builds. */
function recordWhatIsBuilt(recorder: Recorder, { name, nameSpan, value }: Assignment, place: Place): void {
  // A directory in the build tree would be that of a bundled copy.
  const found = outline(value).startsWith("/usr/")
    ? componentOfCMakePackage(/^(.+)_DIR$/.exec(name)?.[1] ?? "")
    : undefined;
  if (found && name === `${found.cmakePackage}_DIR`)
    recordUse(recorder, { component: found.id, how: "lookup", name, nameSpan }, place);
  if (/^LIBOMPTARGET_AMDGCN_GFXLIST$/.test(name)) {
    recordUse(recorder, { component: "hsa-runtime64", how: "offload", name }, place);
  } else if (findVariable(name)?.targets?.style) {
    recordUse(recorder, { component: "hip", how: "hip-code", name }, place);
  } else if (isCompilerVariable(name)) {
    for (const form of alternatives(value)) {
      if (!/(^|\/)hipcc$/.test(outline(form.value))) continue;
      recordUse(recorder, { component: "hip", how: "hip-code", name: "hipcc" }, within(place, form.guard));
    }
  }
}
