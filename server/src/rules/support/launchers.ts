import type { Setting, Unit } from "../../model/model";
import { compatible, type Guard } from "../../values/guard";
import { asString } from "../../values/strings";
import { somePiece } from "../../values/text";

const launchers = {
  compile: /^(RULE_LAUNCH_COMPILE|(CMAKE_)?CXX_COMPILER_LAUNCHER)$/,
  link: /^(RULE_LAUNCH_LINK|(CMAKE_)?(CXX|HIP)_LINKER_LAUNCHER)$/,
};

/** No launcher at all, or one that only caches or distributes. */
function isHarmless({ value }: Setting): boolean {
  if (asString(value) === "") return true;
  return somePiece(value, (piece) => piece.kind === "literal" && /cache|distcc|icecc/i.test(piece.text));
}

/** Whether CMake runs the commands of a phase through a program that may change them. */
export function hasLauncher({ settings }: Unit, phase: keyof typeof launchers, guard: Guard): boolean {
  return settings.some(
    (each) => launchers[phase].test(each.name) && !isHarmless(each) && compatible(each.guard, guard) !== false,
  );
}
