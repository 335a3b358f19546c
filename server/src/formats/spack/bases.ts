import { spackTargets } from "../../catalog/gpus";
import { itemsOf } from "../../languages/python/collections";
import { joined } from "../../languages/python/conversions";
import { argument, boolean, callable, item, text, tupleOf, unknownValue } from "../../languages/python/values";
import type { HostObject, Value } from "../../languages/python/values";
import type { Span } from "../../values/span";
import { concat, literal } from "../../values/text";
import type { Directive, Recipe } from "./recipe";
import { combinations, TARGETS } from "./variants";

const buildSystems = `AspellDict Autotools Bundle Cargo Compiler Cuda GNUMirror Go IntelOneApi
  IntelOneApiLibrary Lua Makefile Maven Meson MSBuild NMake Octave Perl Python QMake R Racket Ruby SCons SIP Sourceforge
  Sourceware Waf Xorg`.split(/\s+/);

/** Spack's own base classes that bring nothing of ROCm. */
const plainBases = new Set([
  ...buildSystems.map((name) => `${name}Package`),
  ...["Package", "PackageBase", "PythonExtension", "ROCmLibrary", "IntelOneApiLibraryPackageWithSdk", "object"],
]);

const rocmPackages = new WeakSet<Value>();
const cmakePackage: HostObject = { kind: "host" };

export function buildsWithCMake(base: Value): boolean {
  return base === cmakePackage;
}

export function builtInBase(recipe: Recipe, name: string): HostObject | undefined {
  if (name === "CMakePackage" || name === "CachedCMakePackage") return cmakePackage;
  if (plainBases.has(name)) return { kind: "host" };
  if (name !== "ROCmPackage") return undefined;
  const base: HostObject = { kind: "host", attribute: (member) => rocmMember(recipe, member) };
  rocmPackages.add(base);
  return base;
}

function allTargets() {
  return tupleOf(...spackTargets.map((name) => text(name)));
}

function rocmMember({ python }: Recipe, name: string): Value | undefined {
  if (name === "amdgpu_targets") return allTargets();
  if (name !== "hip_flags") return undefined;
  return callable((call) => {
    const targets = itemsOf(python, argument(call, 0, TARGETS) ?? unknownValue());
    return text(concat(literal("--amdgpu-target="), joined(python, targets, literal(","), call.span)));
  });
}

/** What a base class of Spack's own declares. `span` is where the package names it. */
export function directivesOfBase(base: Value, span: Span): Directive[] {
  if (!rocmPackages.has(base)) return [];
  const directive = (name: string, first: string, keywords: Record<string, Value> = {}): Directive => ({
    name,
    call: { args: [item(text(first))], keywords: new Map(Object.entries(keywords)), span },
    conditions: first === "rocm" ? [] : [text("+rocm")],
    guard: true,
    implicit: true,
  });
  return [
    directive("variant", "rocm", { default: boolean(false) }),
    directive("variant", TARGETS, { values: combinations(allTargets().items) }),
    ...["llvm-amdgpu", "hsa-rocr-dev", "hip +rocm"].map((spec) => directive("depends_on", spec)),
  ];
}
