import { componentOfCMakePackage, componentOfHeader, componentOfLibrary } from "../../catalog/components";
import { componentsOfPackage, isAmdPackage, packageNameOf, type Component } from "../../catalog/components";
import { inSubpackage, recordDependency } from "../../model/dependencies";
import type { Dependency, VersionRequest } from "../../model/model";
import { recordPaths } from "../../model/paths";
import type { Place, Recorder } from "../../model/recorder";
import { isRocmVersion, requestFor, satisfying } from "../../model/versions";
import { hipAtLeast, type Comparison } from "../../values/conditions";
import { contains, type Span } from "../../values/span";
import { HOLE, outline, slice, spanOf } from "../../values/strings";
import type { Plain } from "../../values/text";
import type { Reading } from "../format";
import { parseRequirements, type Group, type Requirement } from "./syntax/requirements";

type Kind = Pick<Dependency, "phase" | "optional">;

interface Declared extends Kind {
  name: string;
  text: Plain;
  version?: VersionRequest;
  place: Place;
}

export const dependencyTags = new Map<string, Kind>([
  ["buildrequires", { phase: "build" }],
  ["buildprereq", { phase: "build" }],
  ["requires", { phase: "run" }],
  ["prereq", { phase: "run" }],
  ["recommends", { phase: "run", optional: true }],
  ["suggests", { phase: "run", optional: true }],
]);

const comparisons: Partial<Record<string, Comparison>> = {
  "<": "<",
  "<=": "<=",
  "=<": "<=",
  "=": "==",
  "==": "==",
  ">=": ">=",
  "=>": ">=",
  ">": ">",
};

/** The operators of a rich dependency that leave open what is installed, and those whose operand is only tested for. */
const choosing = new Set<string | undefined>(["or", "if", "unless"]);
const testing = new Set<string | undefined>(["if", "unless", "without"]);

/** The part of a text that the first group of `pattern` matches. The pattern needs the flag "d". */
function matched(text: Plain, pattern: RegExp): Plain | undefined {
  const range = pattern.exec(outline(text))?.indices?.[1];
  return range && slice(text, ...range);
}

function requestOf({ name, comparison = "", version }: Requirement, line: Plain): VersionRequest | undefined {
  const operator = comparisons[comparison];
  if (operator && version) {
    const number = matched(slice(line, version.start, version.end), /^(?:[\d\uFFFC]+:)?([\d.]+)(?:-|$)/d);
    return number && requestFor(operator, number);
  }
  // Side-by-side packages carry their release in the name.
  const release = matched(slice(line, name.start, name.end), /[a-z](\d+\.\d+(?:\.\d+)?)(?:-devel|-static)?$/d);
  return release && isRocmVersion(outline(release)) ? requestFor("==", release) : undefined;
}

/** What provides `cmake(hip)`, `pkgconfig(libhsakmt)`, `libamdhip64.so.6()(64bit)`, a header or `/usr/bin/hipcc`. */
function providersOf(capability: string): Component[] {
  const [, kind, name = ""] = /^(cmake|pkgconfig)\((.+)\)$/.exec(capability) ?? [];
  const library = kind === "pkgconfig" ? name.replace(/^lib/, "") : /(?:^|\/)lib([\w-]+)\.so/.exec(capability)?.[1];
  const component = componentOfCMakePackage(name) ?? componentOfLibrary(library ?? "") ?? componentOfHeader(capability);
  return component ? [component] : componentsOfPackage("fedora", /\/bin\/(.+)/.exec(capability)?.[1] ?? "");
}

/** Whether a name with unknown parts can be one of ROCm's, which python%{version}-devel cannot. */
function mayBeRocm(name: string): boolean {
  return /^((cmake|pkgconfig)\(|lib)?(\uFFFC|roc|hip|hsa|amd|rccl|mi)/i.test(name);
}

/** A spec's dependencies. They are recorded last, since together they tell whose packages they are. */
export class Dependencies {
  private readonly declared: Declared[] = [];
  private readonly ownPackages = new Set<string>();
  private subpackage = "";

  constructor(
    private readonly recorder: Recorder,
    private readonly reading: Reading,
  ) {}

  addOwnPackage(name: string): void {
    this.ownPackages.add(name);
  }

  startSubpackage(header: string): void {
    this.subpackage = header;
  }

  add(line: Plain, kind: Kind, lineSpan: Span, isMain: boolean): void {
    const { flow, budget } = this.reading;
    const visit = (node: Requirement | Group, optional?: boolean): void => {
      budget.step();
      if (node.kind === "requirement") return this.declare(node, line, { phase: kind.phase, optional }, lineSpan);
      const isChoice = node.operands.some(({ operator }) => choosing.has(operator));
      for (const { operator, operand } of node.operands) {
        if (testing.has(operator)) continue;
        flow.when(!isChoice || flow.undecidable(), () => budget.nested(() => visit(operand, optional || isChoice)));
      }
    };
    flow.when(isMain || kind.phase === "build" || inSubpackage(this.subpackage), () =>
      visit(parseRequirements(outline(line)), kind.optional),
    );
  }

  record(): void {
    const { recorder } = this;
    const others = this.declared.filter(({ name }) => !this.ownPackages.has(name));
    if (others.some(({ name }) => isAmdPackage(name))) recorder.unit.ecosystem = "amd-rpm";
    for (const each of others) {
      const { name, version, optional, place } = each;
      const phase = recorder.unit.ecosystem === "fedora" && isRuntimeOnly(name) ? "run" : each.phase;
      if (/[(/]|\.so\b/.test(name)) this.recordCapability(each);
      else if (!name.includes(HOLE)) recordDependency(recorder, { name, version, phase, optional }, place);
      const isForeign = recorder.unit.ecosystem === "amd-rpm" && isFedoraOnly(name);
      if (phase !== "build") continue;
      if (isForeign || isRocmFlavour(name)) recorder.unread(name, place);
      else if (name.includes(HOLE) && mayBeRocm(name)) recorder.unread("a dependency whose name is unknown", place);
    }
  }

  private declare(requirement: Requirement, line: Plain, kind: Kind, lineSpan: Span): void {
    const text = slice(line, requirement.name.start, requirement.name.end);
    const name = outline(text).replace(/(?<!^cmake|^pkgconfig)\((\uFFFC|x86-64)\)$/, "");
    const span = spanInLine(slice(line, requirement.start, requirement.end), lineSpan);
    const place = { span, guard: this.reading.flow.guard };
    this.declared.push({ name, text, version: requestOf(requirement, line), place, ...kind });
  }

  private recordCapability({ name, text, version, phase, optional, place }: Declared): void {
    const { recorder } = this;
    recordPaths(recorder, text, optional ? "spare" : "needed", place);
    const providers = providersOf(name);
    const fact = recorder.fact(place);
    const numbered = name.startsWith("cmake(") ? { version, isCMakePackage: true } : {};
    const components = providers.map(({ id }) => id);
    recorder.unit.dependencies.push({ name, ...fact, ...numbered, phase, optional, components });
    // The version of cmake(name) is that of the CMake package, which for most libraries is not ROCm's.
    if (version && name.startsWith("cmake(") && providers[0]?.versionScheme === "hip") {
      const [subject, accepts] = [`${name} ${version.text}`, satisfying(version, hipAtLeast)];
      recorder.unit.claims.push({ kind: "dependency", ...fact, subject, accepts, origin: version.span, optional });
    }
  }
}

/** A library's package, whose headers and link name are in its -devel package. HIP's also brings its tools. */
function isRuntimeOnly(name: string): boolean {
  const held = componentsOfPackage("fedora", name);
  return (
    held.length > 0 &&
    held.every(
      (each) => each.versionScheme !== "hip" && !!each.library && packageNameOf(each, "fedora") === `${name}-devel`,
    )
  );
}

function isFedoraOnly(name: string): boolean {
  return componentsOfPackage("fedora", name).length > 0 && componentsOfPackage("amd-rpm", name).length === 0;
}

/** What of a text was written in the line, so that a macro's body does not stand in for its use. */
function spanInLine(text: Plain, line: Span): Span {
  const isInLine = ({ span }: Plain[number]) => !!span && contains(line, span);
  const first = text.find(isInLine)?.span;
  const last = text.findLast(isInLine)?.span;
  if (!first || !last) return spanOf(text) ?? line;
  return { file: line.file, start: first.start, end: Math.max(first.end, last.end) };
}

/** Another project's build for ROCm, such as kokkos-rocm-devel, requires the parts of ROCm that it uses. */
function isRocmFlavour(name: string): boolean {
  if (!/^(?!rocm-)[\w.+-]+-(rocm|hip)(-devel)?$/.test(name)) return false;
  return (["fedora", "amd-rpm"] as const).every((each) => componentsOfPackage(each, name).length === 0);
}
