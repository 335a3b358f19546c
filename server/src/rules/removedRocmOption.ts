import { changes, type Change } from "../catalog/changes";
import type { Fact, Unit } from "../model/model";
import { and } from "../values/guard";
import { asString, slice } from "../values/strings";
import { alternatives, literal, type Plain } from "../values/text";
import type { Rule } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { replacementFor, verdictOn } from "./support/changes";

/** Something written as a change's `old` spells it. `text` is the part to replace. */
interface Spelling extends Fact {
  old: string;
  text: Plain;
}

const kinds: Change["kind"][] = ["flag", "variable-value", "cmake-variable", "cmake-keyword"];
const changeOf = new Map(
  changes
    .filter(({ kind }) => kinds.includes(kind))
    .flatMap((change) => change.old.map((old) => [old, change] as const)),
);

export const removedRocmOption: Rule = {
  code: "removed-rocm-option",
  description: `A flag, a variable or a value is one that the applicable ROCm has removed or deprecated.

Examples are \`HIP_PLATFORM=hcc\`, \`--amdgpu-target\`, and \`AMDGPU_TARGETS\` without \`GPU_TARGETS\`. What is only deprecated is a hint.`,
  example: {
    file: "CMakeLists.txt",
    rocm: "6.0.2",
    failing: `set(HIP_PLATFORM hcc)`,
    corrected: `set(HIP_PLATFORM amd)`,
  },
  *check(unit, { scenarios }) {
    for (const { old, text, guard, span: use } of spellingsOf(unit)) {
      const change = changeOf.get(old);
      const verdict = change && verdictOn(change, guard, scenarios);
      if (!verdict) continue;
      const successor = replacementFor(change, old) ?? "";
      const isVariable = change.kind === "cmake-variable";
      if (isVariable && unit.settings.some(({ name }) => name === successor)) continue;
      const { span, related } = writtenAt(text, use);
      yield {
        severity: verdict.severity,
        span,
        message: `${old} ${verdict.state}. ${isVariable ? `Set ${successor} too` : `Use ${successor}`}.`,
        related: [...related, ...verdict.related],
        // Some projects read only the old variable.
        remedies: isVariable || successor.includes(" ") ? [] : replacing(text, successor.replace(/.*=/, "")),
      };
    }
  },
};

function* spellingsOf({ flags, settings }: Unit): Iterable<Spelling> {
  for (const flag of flags) {
    const old = flag.word.replace(/=.*/s, "");
    if (changeOf.has(old)) yield { ...flag, old, text: slice(flag.text, 0, old.length) };
  }
  for (const setting of settings) {
    const { name, nameSpan, value } = setting;
    if (changeOf.has(name)) yield { ...setting, old: name, text: literal(name, nameSpan) };
    if (name !== "HIP_PLATFORM") continue;
    for (const form of alternatives(value)) {
      yield {
        ...setting,
        guard: and(setting.guard, form.guard),
        old: `${name}=${asString(form.value)}`,
        text: form.value,
      };
    }
  }
}
