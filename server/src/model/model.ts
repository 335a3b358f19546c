import type { Ecosystem } from "../catalog/components";
import type { Version } from "../catalog/version";
import type { Guard } from "../values/guard";
import type { Span } from "../values/span";
import type { Plain, Text } from "../values/text";

/** Something that a file says. `order` counts up as evaluation goes. */
export interface Fact {
  span: Span;
  guard: Guard;
  order: number;
}

/** One thing that gets built: a CMake project with all its files, or one package of a recipe. */
export interface Unit {
  name: string;
  span: Span;
  /** Whose package names its dependencies have. */
  ecosystem: Ecosystem | "cmake";
  /** What could have supplied anything: includes, base classes and dependencies that we could not read. */
  unread: Unread[];
  /** The versions of the package itself, which guards test as the subject PACKAGE. */
  versions: OwnVersion[];
  releases: Release[];
  /** Set where its source is a release older than any in the catalog, so that no selected ROCm applies to it. */
  predatesCatalog?: boolean;
  claims: Claim[];
  conflicts: Conflict[];
  comparisons: VersionComparison[];
  dependencies: Dependency[];
  uses: Use[];
  gpuLists: GpuList[];
  settings: Setting[];
  flags: Flag[];
  paths: RocmPath[];
  programs: Program[];
  artifacts: Artifact[];
  /** Set where the repository of a recipe has ROCm packages of its own, which install under /opt/rocm. */
  hasRocmInOpt?: boolean;
  /** Set for a toolchain file that no project names. Whoever picks it builds with the install that it names. */
  isToolchain?: boolean;
  /** The oldest CMake that it accepts. */
  cmakeMinimum?: Fact & { version: Version };
  /** The names of the variables that it reads. */
  reads: Set<string>;
  /** Places that name a variable or a macro which carries GPU targets. */
  carriers: Carrier[];
}

export interface Unread extends Fact {
  /** Completes "... may supply it", such as "the include Tools". */
  what: string;
  /** Set for an installed package, which may find others but leaves the project's own variables and names alone. */
  isPackage?: boolean;
}

export interface OwnVersion extends Fact {
  version: Version;
}

/** A statement of which ROCm a recipe is for. Strongest first: a variable named for it, its own source, a pin. */
export interface Release extends Fact {
  version: Version;
  evidence: "variable" | "source" | "pin";
}

/** A demand on the ROCm version. */
export interface Claim extends Fact {
  kind: "abort" | "package" | "soname" | "path" | "dependency";
  /** Starts a sentence, such as "libamdhip64.so.6". */
  subject: string;
  /** The ROCm versions that satisfy it. */
  accepts: Guard;
  /** The release that it names, where it names just one. */
  exact?: Version;
  /** Where its number was written, if not at `span`. */
  origin?: Span;
  /** Whether the build goes on without it. */
  optional?: boolean;
}

/** Its guard is a choice of options that a recipe refuses, so nothing is built there. */
export type Conflict = Fact;

/** A test of the ROCm or HIP version that gives the wrong answer for some releases, or may make up for one that does. */
export interface VersionComparison extends Fact {
  /** Absent for a test of the major number alone. */
  flaw?: "as-strings" | "parts-separately";
  /** The version that it means to compare with. */
  version: string;
  /** Where its condition comes out true, if the reader knows. */
  holds?: Guard;
}

/** The versions that a dependency asks for. */
export interface VersionRequest {
  /** As the author would recognise it, such as ">= 7.0". */
  text: string;
  /** Where the number was written. */
  span?: Span;
  /** Any one satisfies it. `from` is included, `below` is not. */
  ranges: { from?: Version; below?: Version }[];
  /** Set where it pins one release or one series. */
  exact?: Version;
}

/** A package that the unit declares or finds. */
export interface Dependency extends Fact {
  name: string;
  /** Catalog ids of what it holds; empty for a package that is not part of ROCm. */
  components: string[];
  /** "run" where it is not there during the build. */
  phase: "build" | "run";
  version?: VersionRequest;
  /** Set where a recipe asks for a CMake package, so that `version` is the number of that. */
  isCMakePackage?: boolean;
  optional?: boolean;
  /** Set where it comes from a base class or a macro, so that the author did not write it. */
  implicit?: boolean;
  /** "module" where CMake's FindHIP.cmake is used in place of the config package. */
  mode?: "module" | "config";
  /** What the blocks around its declaration limit it to. */
  declaredFor?: Guard;
  /** Where a dependency has GPU targets of its own: whether this declaration ties them to the unit's. */
  targets?: "forwarded" | "free";
  /** Its imported targets are seen only by uses whose `directory` starts with this. Absent where all see them. */
  directory?: string;
}

/** A need for a ROCm component, or for something that looks like one. */
export interface Use extends Fact {
  /** A catalog id; absent for an imported target in ROCm's namespaces that the catalog lacks. */
  component?: string;
  how:
    | "imported-target"
    /** Linked by name or by file. */
    | "library"
    /** A variable that finding the package sets, such as hip_FOUND. */
    | "variable"
    /** Asked of the package manager, as spec["hip"] does. */
    | "lookup"
    /** OpenMP offload for AMD GPUs. */
    | "offload"
    /** CMake's HIP language is enabled. */
    | "language"
    /** A recipe builds HIP code. */
    | "hip-code"
    /** A command that only FindHIP.cmake defines. */
    | "module-command"
    /** A source file calls its functions. */
    | "call";
  name: string;
  /** Where the name was written, if exactly so, for a fix to replace. */
  nameSpan?: Span;
  artifact?: string;
  /** For a look-up that fails although the package is declared: the list that has it, and that is not searched. */
  unsearchedList?: string;
  /** The CMake directories around it, outermost first. */
  directory?: string;
}

/**
 * built: handed to a compiler. filtered: candidates, of which only those that the compiler has are built.
 * listed: stands beside real targets, for a use unknown. compared: a target is tested against it.
 */
export type GpuRole = "built" | "filtered" | "listed" | "compared";

/** What splits a list on the way to its consumer. */
export type Splitter =
  | "shell"
  | "argument-list"
  | "external-project"
  | "custom-command"
  | "shell-command"
  | "flag-string"
  | "one-value"
  | "blanks";

export interface GpuList extends Fact {
  role: GpuRole;
  /** The variable, property or flag that takes it. */
  consumer: string;
  /** The separators that the consumer accepts; absent when unknown. */
  separators?: string;
  /** Whether the compiler itself reads it, so that no project convention applies. */
  direct?: boolean;
  /** Flags with the same name here reach one run of the compiler. */
  compilation?: string;
  splitBy?: Splitter;
  /** Set where it is given for a package's tests or a developer's shell, which use this very machine. */
  isForTests?: boolean;
  value: Text;
  entries: GpuEntry[];
}

/** An item of a GPU list that is wholly known. Its guard includes the list's. */
export interface GpuEntry {
  id: string;
  text: Plain;
  span: Span;
  guard: Guard;
}

/** A variable, a -D argument or a property being given a value. */
export interface Setting extends Fact {
  name: string;
  /** Where the name was written, if exactly so. */
  nameSpan?: Span;
  value: Text;
  /** An "argument" goes to another build, such as `cmake -D` or `make NAME=`; a "preset" comes before the project. */
  scope: "variable" | "cache" | "preset" | "property" | "environment" | "argument";
  artifact?: string;
}

export interface FlagUse {
  /** "both" for flags that the build gives to the compiler and to the linker, as it does CXXFLAGS. */
  phase: "compile" | "link" | "both";
  /** Absent where the flag goes to every language. */
  language?: "C" | "CXX" | "HIP" | "other";
  /** The program that gets it, where a command names one. */
  compiler?: string;
  /** Absent where the flag goes to every artifact. */
  artifact?: string;
  /** Absent where the flag goes to executables and to libraries. */
  onlyFor?: "executable" | "shared";
  /** Whether it is for the artifact, for what links the artifact, or for both. Absent where CMake has no such keyword. */
  scope?: Link["scope"];
  /** Set for CMake's lists of options, which drop an item that they already hold. */
  isListed?: boolean;
}

/** One argument for a compiler or a linker. */
export interface Flag extends Fact, FlagUse {
  /** With a HOLE for each unknown piece. */
  word: string;
  text: Plain;
  /** The argument before it, such as -Xarch_host. */
  previous?: string;
  /** The order at which its variable lost it again, so that it stays only with the subdirectories added until then. */
  replacedAt?: number;
}

/** A path inside a ROCm install. `span` is where it is used. */
export interface RocmPath extends Fact {
  /** Such as "/opt/rocm-6.1.2"; absent where the root is symbolic. */
  root?: string;
  rootText: Plain;
  /** The version in the name of the root. */
  version?: Version;
  /** What follows the root, such as "/hip/include", with a HOLE for each unknown piece. */
  rest: string;
  restText: Plain;
  /** "spare": one of several places to search, or a fallback. "destination": where something gets installed. */
  role: "needed" | "spare" | "destination";
  /** Set for a search that the build goes on without. */
  isOptional?: boolean;
}

/** A program that the build runs or looks for. */
export interface Program extends Fact {
  /** Without its directory. */
  name: string;
  /** Set for a search that the build goes on without. */
  isOptional?: boolean;
}

/** Stands for the artifact of what a CMake project gives to a command or to an external project. */
export const OTHER_BUILD = "another build";

/** Stands for the artifact of a flag that is given to single source files. */
export const SOME_SOURCES = "some sources";

/** A CMake target. Its flags and properties are in the unit's lists, under its name. */
export interface Artifact extends Fact {
  name: string;
  kind: "executable" | "shared" | "static" | "object" | "interface" | "library" | "imported" | "alias";
  sources: { language?: FlagUse["language"]; span: Span; guard: Guard }[];
  /** An alias links what it stands for. */
  links: Link[];
  /** The values of the variables from which it took its language standards. */
  standards: Text;
  resets: Reset[];
  /** Set where a command that could not be read was given its name, and may have changed anything about it. */
  isAltered?: boolean;
}

/** A target's compile options, or those that it hands on, being replaced as a whole. */
export interface Reset extends Omit<Fact, "span"> {
  scope: "private" | "interface";
}

export interface Link extends Fact {
  /** Absent when unknown. */
  name?: string;
  scope: "private" | "public" | "interface";
  /** Set under `$<LINK_ONLY>`, where it brings no compile options. */
  isLinkOnly?: boolean;
  /** Set for a library that is well known to have nothing to do with ROCm. */
  unrelated?: boolean;
}

export interface Carrier extends Fact {
  /** Set where the value is only printed. */
  isShown?: boolean;
  name: string;
  value: Text;
}
