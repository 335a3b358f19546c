import type { Shell } from "../../languages/shell/shell";
import { recordGpus } from "../../model/gpuLists";
import { within, type Place, type Recorder } from "../../model/recorder";
import { setting } from "../../values/conditions";
import { and, not, type Guard } from "../../values/guard";
import { split } from "../../values/lists";
import { HOLE, outline, slice, spanOf } from "../../values/strings";
import { alternatives, type Text } from "../../values/text";

/** Where a USE flag is on or, after "!", off. */
export function useGuard(shell: Shell, written: string): Guard {
  if (written.includes(HOLE)) return shell.reading.flow.undecidable();
  const flag = written.replace(/^!/, "");
  const declared = outline(shell.get("IUSE")).split(/\s+/);
  const byDefault = declared.includes(`+${flag}`) || (declared.includes(flag) ? false : undefined);
  const guard = setting(`USE ${flag}`, byDefault);
  return flag === written ? guard : not(guard);
}

/** The GPUs that a text names in USE flags such as amdgpu_targets_gfx90a. */
export function recordTargetFlags(recorder: Recorder, text: Text, place: Place): void {
  for (const word of split(text, " \t\n,[]()?=")) {
    for (const { guard, value } of alternatives(word.value)) {
      // Some overlays add a feature, as in amdgpu_targets_gfx90a_xnack_plus.
      const range = /^[-+!]?amdgpu_targets_([^_]+)(?:$|_xnack|_sramecc)/d.exec(outline(value))?.indices?.[1];
      if (!range) continue;
      const target = slice(value, ...range);
      const here = within({ ...place, span: spanOf(target) ?? place.span }, and(word.guard, guard));
      recordGpus(recorder, target, { role: "compared", consumer: "AMDGPU_TARGETS" }, here);
    }
  }
}
