import type { Artifact, Flag, Setting, Unit } from "../model/model";
import { and, anyOf, compatible, implies, meeting } from "../values/guard";
import { asString, HOLE } from "../values/strings";
import type { Problem, Rule } from "./rule";
import { cxxCompilersOf } from "./support/compilers";
import { hasLauncher } from "./support/launchers";
import { hasUnknownOwner, isCompiledWith, linkedBy, mayCompile } from "./support/links";
import { flagsOf } from "./support/lookups";

const rdc = "-fgpu-rdc";

const project = (more: string) => `project(cells LANGUAGES HIP)
add_executable(cells main.hip kernels.hip)
target_compile_options(cells PRIVATE -fgpu-rdc)${more}`;

export const gpuRdcNotLinked: Rule = {
  code: "gpu-rdc-not-linked",
  description: `Objects are compiled with \`-fgpu-rdc\` and linked without it.

With this flag the device code is linked at the end, and only if the link command has the flag too. \`CMAKE_HIP_FLAGS\` and
\`CMAKE_CXX_FLAGS\` reach both commands.`,
  example: {
    file: "CMakeLists.txt",
    failing: project(""),
    corrected: project("\ntarget_link_options(cells PRIVATE -fgpu-rdc --hip-link)"),
  },
  *check(unit) {
    const undoing = unit.flags.filter(({ word, guard }) => word === "-fno-gpu-rdc" && guard === true);
    const compiling = unit.flags
      .filter(({ word, phase }) => word === rdc && phase === "compile")
      .filter((flag) => !undoing.some(({ order, artifact }) => order > flag.order && artifact === flag.artifact));
    if (compiling.length === 0) return;
    if (unit.ecosystem !== "cmake") return yield* inCommands(unit, compiling);
    yield* inArtifacts(
      unit,
      compiling.filter(({ compiler }) => !compiler),
    );
    yield* inCommands(
      unit,
      compiling.filter(({ compiler }) => compiler),
    );
  },
};

/** The flag, its like in Clang's new offload driver, or a file of flags. */
function mayLinkDeviceCode(word: string): boolean {
  return word === rdc || /^(--offload-link$|@|--config\b)/.test(word);
}

function mayLinkWithIt(flag: Flag, compile: Flag): boolean {
  const mayBeIt = mayLinkDeviceCode(flag.word) || (flag.word === HOLE && flag.phase === "link");
  return mayBeIt && flag.phase !== "compile" && compatible(flag.guard, compile.guard) !== false;
}

function isRelocatable(unit: Unit, artifact: Artifact, flag: Flag): boolean {
  // A target's own options follow those of its directory, wherever they are written.
  const undoes = ({ word, artifact: owner, order, guard }: Flag) =>
    word === "-fno-gpu-rdc" &&
    owner === artifact.name &&
    (order > flag.order || !flag.artifact) &&
    implies(flag.guard, guard) !== false;
  if (flag.language && !mayCompile(artifact, flag.language)) return false;
  return isCompiledWith(unit, artifact, flag) && !flagsOf([artifact], unit.flags).some(undoes);
}

function* inArtifacts(unit: Unit, compiling: Flag[]): Iterable<Problem> {
  // An archive made with --emit-static-lib has had its device code linked.
  if (unit.flags.some(({ word }) => word === "--emit-static-lib")) return;
  // A compiler may be named with flags, which then reach every command.
  if (cxxCompilersOf(unit).some(({ name }) => name.includes(rdc))) return;
  const forAnyTarget = unit.flags.filter((flag) => hasUnknownOwner(unit, flag));
  for (const artifact of unit.artifacts.filter(({ kind }) => kind === "executable" || kind === "shared")) {
    const { artifacts, guards, complete } = linkedBy(unit, artifact);
    // A shared library has linked its own device code.
    const parts = artifacts.filter((each) => each === artifact || ["static", "object", "library"].includes(each.kind));
    const isLinkedWith = ({ artifact: owner, scope }: Flag) =>
      !owner ||
      (owner === artifact.name
        ? scope !== "interface"
        : artifacts.some(({ name, kind }) => name === owner && (scope !== "private" || kind === "library")));
    const hasHipSource = artifact.sources.some(({ language }) => language === "HIP");
    const whereLinked = (flag: Flag) =>
      anyOf(parts.filter((part) => isRelocatable(unit, part, flag)).map((part) => guards.get(part) ?? false));
    const compile = flagsOf(artifacts, compiling).find(
      (flag) => (flag.artifact || hasHipSource || flag.language !== "HIP") && compatible(flag.guard, whereLinked(flag)),
    );
    // Flags for the other kind of target are enough where this one may hold no device code.
    const linking = [...flagsOf(artifacts, unit.flags).filter(isLinkedWith), ...forAnyTarget].filter(
      ({ onlyFor = artifact.kind }) => onlyFor === artifact.kind || !hasHipSource,
    );
    if (!compile || linking.some((flag) => mayLinkWithIt(flag, compile))) continue;
    const isSure = complete && unit.unread.length === 0 && !hasLauncher(unit, "link", compile.guard);
    yield {
      severity: isSure ? "warning" : "information",
      span: compile.span,
      meetsWhere: meeting(compile.guard, whereLinked(compile)),
      message: `${artifact.name} has objects compiled with ${rdc}, but is linked without it. Add ${rdc} and --hip-link to its link options.`,
      related: [{ span: artifact.span, message: `${artifact.name} is linked here` }],
      remedies: [
        {
          intent: "link-options",
          artifact: artifact.span,
          options: [rdc, "--hip-link"],
          cause: compile,
          neededWhere: and(compile.guard, whereLinked(compile)),
        },
      ],
    };
  }
}

/** hipcc adds the words of this variable to each link. */
function mayAddItToHipcc({ name, value }: Setting): boolean {
  if (name !== "HIPCC_LINK_FLAGS_APPEND") return false;
  return asString(value)?.split(/\s+/).some(mayLinkDeviceCode) ?? true;
}

function* inCommands({ flags, settings }: Unit, compiling: Flag[]): Iterable<Problem> {
  if (settings.some(mayAddItToHipcc)) return;
  const commandOf = (flag: Flag) => flags.filter(({ span }) => span === flag.span);
  const links = flags.filter(
    ({ phase, word, language }) => phase === "both" && word.endsWith(".o") && language === "HIP",
  );
  for (const link of links) {
    if (commandOf(link).some(({ word }) => mayLinkDeviceCode(word) || word === HOLE)) continue;
    const compile = compiling.find(
      (each) =>
        each.order < link.order &&
        compatible(each.guard, link.guard) &&
        commandOf(each).some(({ word }) => mayYield(word, link.word)),
    );
    if (!compile) continue;
    yield {
      severity: "warning",
      span: link.span,
      meetsWhere: meeting(compile.guard, link.guard),
      message: `These objects are linked without ${rdc}, which they were compiled with. Add it here too.`,
      related: [{ span: compile.span, message: `${rdc} is used here` }],
    };
  }
}

/** Whether a compiler's argument is the object, or a source file that gives it. */
function mayYield(argument: string, object: string): boolean {
  const stem = (path: string) => /([^/]*)\.(o|hip|cpp|cc|cxx|cu)$/.exec(path)?.[1];
  const [made, wanted = ""] = [stem(argument), stem(object)];
  return made !== undefined && (made === wanted || /[*\uFFFC]/.test(made + wanted));
}
