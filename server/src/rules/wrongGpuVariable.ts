import { deviceTargets } from "../catalog/components";
import { mentionsTargets } from "../model/gpuLists";
import type { Unit, Use } from "../model/model";
import { alternatives, somePiece } from "../values/text";
import type { Rule } from "./rule";
import { isOwn, isPassedOn, styleOf } from "./support/gpuLists";
import { compiledThroughHipDevice } from "./support/hipDevice";

export const wrongGpuVariable: Rule = {
  code: "wrong-gpu-variable",
  description: `A project sets only the target variable of the other project style.

CMake's HIP language reads \`CMAKE_HIP_ARCHITECTURES\`. \`hip::device\` reads \`GPU_TARGETS\` or \`AMDGPU_TARGETS\`. With only the
other one set, the build succeeds for a default GPU.`,
  example: {
    file: "CMakeLists.txt",
    failing: `set(GPU_TARGETS gfx90a)
project(blur LANGUAGES HIP)
add_executable(blur blur.hip)`,
    corrected: `set(CMAKE_HIP_ARCHITECTURES gfx90a)
project(blur LANGUAGES HIP)
add_executable(blur blur.hip)`,
  },
  *check(unit) {
    if (unit.ecosystem !== "cmake") return;
    const { language, device } = stylesOf(unit);
    const user = language ?? device;
    if (!user || (language && device)) return;
    const [style, wanted] = language ? ["language", "CMAKE_HIP_ARCHITECTURES"] : ["package", "GPU_TARGETS"];
    const settings = unit.settings.filter((each) => isOwn(each) && styleOf(each.name));
    if (settings.some(({ name }) => styleOf(name) === style)) return;
    if (unit.gpuLists.some(({ consumer, role }) => role === "built" && consumer.startsWith("-"))) return;
    for (const setting of settings) {
      if (isPassedOn(unit, setting, ({ consumer }) => consumer !== setting.name && !styleOf(consumer))) continue;
      const namesNone = !mentionsTargets(setting.value) || !somePiece(setting.value, ({ kind }) => kind === "literal");
      // A copy of the right variable is for other projects' sake.
      if (namesNone && unit.reads.has(wanted)) continue;
      const isBlank = namesNone && alternatives(setting.value).some(({ value }) => value.length === 0);
      const reader = language ? "CMake's HIP language" : user.name;
      yield {
        severity: isBlank || unit.unread.length > 0 ? "information" : "warning",
        span: setting.nameSpan ?? setting.span,
        message: `${reader} does not read ${setting.name}, so it builds for a default GPU. Set ${wanted}.`,
        related: [{ span: user.span, message: `${reader} is used here` }],
        remedies:
          setting.nameSpan && setting.scope !== "property" && !unit.reads.has(setting.name)
            ? [{ intent: "replace", span: setting.nameSpan, text: wanted }]
            : [],
      };
    }
  },
};

/** What in the project compiles for the GPU. Where it has both styles, its sources may show that one is idle. */
function stylesOf(unit: Unit): { language?: Use; device?: Use } {
  const language = unit.uses.find(({ how }) => how === "language");
  const device = unit.uses.find(({ name }) => deviceTargets.has(name));
  const languages = new Set(unit.artifacts.flatMap(({ sources }) => sources.map((source) => source.language)));
  if (!language || !device || languages.has(undefined)) return { language, device };
  const compilesCxx = compiledThroughHipDevice(unit).length > 0;
  return { language: languages.has("HIP") ? language : undefined, device: compilesCxx ? device : undefined };
}
