import { extname } from "node:path";
import { spanIn, type Files } from "../../languages/source";
import { recordFlags } from "../../model/flags";
import type { Artifact, FlagUse } from "../../model/model";
import type { Recorder } from "../../model/recorder";
import { recordUse } from "../../model/uses";
import { always, and, isExact, not, sameGuard, type Guard, type Guarded } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString } from "../../values/strings";
import { alternatives, type Text } from "../../values/text";
import { includesHsa, runtimeCalls } from "./hsaCalls";

type Language = FlagUse["language"];

/** A source file of a target, as it was named. */
export interface Source {
  /** Absent when unknown. */
  path?: string;
  name: string;
  directory: string;
  span: Span;
  guard: Guard;
}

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

/** The sources of a project's targets. Their properties may be set at any point, so they are recorded at the end. */
export class Sources {
  readonly all: { artifact: Artifact; source: Source }[] = [];
  /** The directories that set the language of a source whose name is unknown. */
  readonly unsureOfLanguages = new Set<string>();
  /** Set where the sources of any directory may have been given another language. */
  isUnsureEverywhere = false;
  /** The files that FindHIP's own commands compile, whatever their names. */
  readonly forFindHip = new Set<string>();
  /** The sources that are given -fgpu-rdc by themselves. */
  readonly relocatable: { paths: Set<string>; flag: Text; span: Span; guard: Guard }[] = [];
  /** What the LANGUAGE of each path was set to, the latest first. */
  private readonly languages = new Map<string, Guarded<Text>[]>();

  setLanguage(path: string, language: Guarded<Text>): void {
    this.languages.set(path, [language, ...(this.languages.get(path) ?? [])]);
  }

  record(recorder: Recorder, files: Files): void {
    for (const { paths, flag, ...place } of this.relocatable) {
      const owners = this.all.filter(({ source }) => paths.has(source.path ?? "")).map(({ artifact }) => artifact.name);
      for (const artifact of new Set(owners))
        recordFlags(recorder, [always(flag)], { phase: "compile", artifact }, place);
    }
    for (const { artifact, source } of this.all) {
      for (const { guard, value: language } of this.languagesOf(source)) {
        if (guard !== false) artifact.sources.push({ language, span: source.span, guard });
      }
      recordRuntimeCalls(source, artifact.name, recorder, files);
    }
  }

  private languagesOf({ path, name, directory, guard }: Source): Guarded<Language>[] {
    if (path && this.forFindHip.has(path)) return [{ guard, value: undefined }];
    const languages: Guarded<Language>[] = [];
    let unset = guard;
    for (const setting of (path && this.languages.get(path)) || []) {
      const reached = and(unset, setting.guard);
      for (const form of alternatives(setting.value)) {
        const language = asString(form.value);
        const known = (["C", "CXX", "HIP"] as const).find((each) => each === language);
        const where = and(reached, form.guard);
        languages.push({ guard: where, value: known ?? (language ? "other" : undefined) });
      }
      unset = isExact(unset) && sameGuard(reached, unset) ? false : and(unset, not(setting.guard));
      if (unset === false) return languages;
    }
    const usual = this.isUnsureEverywhere || this.unsureOfLanguages.has(directory) ? undefined : languageByName(name);
    return [...languages, { guard: unset, value: usual }];
  }
}

function recordRuntimeCalls(source: Source, artifact: string, recorder: Recorder, files: Files): void {
  const { path } = source;
  const isCode = path && (languageByName(path) !== "other" || path.endsWith(".cu"));
  const file = isCode ? files.read(path) : undefined;
  if (!file) return;
  for (const call of runtimeCalls(file)) {
    const component = call.name.startsWith("hsa_") ? "hsa-runtime64" : "hiprtc";
    if (component === "hiprtc" ? !file.text.includes("hip/hiprtc.h") : !includesHsa(file, files)) continue;
    recordUse(recorder, { component, how: "call", name: call.name, nameSpan: spanIn(file, call), artifact }, source);
  }
}
