import { extname } from "node:path";
import { spanIn } from "../../languages/source";
import { recordFlags } from "../../model/flags";
import type { FlagUse } from "../../model/model";
import { recordUse } from "../../model/uses";
import { always, and, type Guarded, not } from "../../values/guard";
import { asString } from "../../values/strings";
import { alternatives } from "../../values/text";
import type { Evaluation } from "./evaluation";
import { includesHsa, runtimeCalls } from "./hsaCalls";
import type { Source } from "./targets";

type Language = FlagUse["language"];

function languageByName(name: string): Language {
  const extension = extname(name);
  if (extension === "" || extension.includes("\uFFFC")) return undefined;
  return /^\.(cpp|cc|cxx|c\+\+|C|CPP)$/.test(extension)
    ? "CXX"
    : extension === ".c"
      ? "C"
      : extension === ".hip"
        ? "HIP"
        : "other";
}

function languagesOf({ path, name, directory }: Source, { properties, targets }: Evaluation): Guarded<Language>[] {
  const usual = targets.unsureOfLanguages.has(directory) ? undefined : languageByName(name);
  // FindHIP's own commands compile such a file, whatever its name.
  if (properties.has(`SOURCE ${path} HIP_SOURCE_PROPERTY_FORMAT`)) return [{ guard: true, value: undefined }];
  const key = `SOURCE ${path} LANGUAGE`;
  if (!properties.has(key)) return [{ guard: true, value: usual }];
  const { value, defined } = properties.get(key);
  const chosen = alternatives(value).map(({ guard, value: form }): Guarded<Language> => {
    const language = asString(form);
    const known = (["C", "CXX", "HIP"] as const).find((each) => each === language);
    return { guard: and(guard, defined), value: known ?? (language ? "other" : undefined) };
  });
  return [...chosen, { guard: not(defined), value: usual }];
}

/** What can be said of sources only once the whole project has run, since properties may be set at any point. */
export function recordSources(evaluation: Evaluation): void {
  const { targets, files, recorder } = evaluation;
  for (const { paths, flag, ...place } of targets.relocatable) {
    const owners = new Set(
      targets.sources.filter(({ path = "" }) => paths.has(path)).map(({ artifact }) => artifact.name),
    );
    for (const artifact of owners) recordFlags(recorder, [always(flag)], { phase: "compile", artifact }, place);
  }
  for (const source of targets.sources) {
    const { artifact, span, path } = source;
    for (const { guard, value: language } of languagesOf(source, evaluation)) {
      const both = and(source.guard, guard);
      if (both !== false) artifact.sources.push({ language, span, guard: both });
    }
    const isCode = path && (languageByName(path) !== "other" || path.endsWith(".cu"));
    const file = isCode ? files.read(path) : undefined;
    if (!file) continue;
    for (const call of runtimeCalls(file)) {
      const component = call.name.startsWith("hsa_") ? "hsa-runtime64" : "hiprtc";
      if (component === "hiprtc" ? !file.text.includes("hip/hiprtc.h") : !includesHsa(file, files)) continue;
      recordUse(
        recorder,
        { component, how: "call", name: call.name, nameSpan: spanIn(file, call), artifact: artifact.name },
        source,
      );
    }
  }
}
