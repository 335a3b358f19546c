import { OTHER_BUILD, type Flag, type Setting, type Unit } from "../../model/model";
import { and, compatible, type Guard } from "../../values/guard";
import { asString, outline, slice } from "../../values/strings";
import { alternatives, type Plain } from "../../values/text";
import { areInOneRun } from "./runs";

export interface ChosenCompiler {
  /** The program's name, without its directory. */
  name: string;
  text: Plain;
  guard: Guard;
  setting: Setting;
}

/** Every compiler that a CMake variable or its environment variable may choose. */
export function compilersOf(unit: Unit, variable: string, environment: string): ChosenCompiler[] {
  const chooses = ({ name, scope }: Setting) =>
    name === variable || (name === environment && (scope === "environment" || scope === "argument"));
  return unit.settings.filter(chooses).flatMap((setting) =>
    alternatives(setting.value).flatMap(({ guard: own, value }) => {
      const text = slice(value, outline(value).lastIndexOf("/") + 1);
      const guard = and(setting.guard, own);
      return guard === false ? [] : { name: outline(text).replace(/\.(exe|bat|bin)$/, ""), text, guard, setting };
    }),
  );
}

export function cxxCompilersOf(unit: Unit): ChosenCompiler[] {
  return compilersOf(unit, "CMAKE_CXX_COMPILER", "CXX");
}

export function isGcc({ name }: { name: string }): boolean {
  return /(^|-)g(\+\+|cc)(-\d+)?$/.test(name);
}

/** Whether a setting and a flag surely reach one build. */
export function reachesCompiler(unit: Unit, setting: Setting, flag: Flag): boolean {
  if (flag.compiler) return true;
  if (unit.ecosystem === "cmake") return (setting.artifact === OTHER_BUILD) === (flag.artifact === OTHER_BUILD);
  return areInOneRun(unit, setting, flag);
}

/** Whether HIP may be built for NVIDIA where `guard` holds. */
export function mayBeNvidia({ settings }: Unit, guard: Guard): boolean {
  return settings.some(
    (each) =>
      /HIP_PLATFORM$/.test(each.name) &&
      /^nv/.test(asString(each.value) ?? "") &&
      compatible(each.guard, guard) !== false,
  );
}
