import { componentOfCMakePackage, componentOfLibrary, componentOfTarget } from "../catalog/components";
import { exactSpanOf, outline } from "../values/strings";
import type { Plain } from "../values/text";
import type { Fact, Use } from "./model";
import type { Place, Recorder } from "./recorder";

export function recordUse(recorder: Recorder, use: Omit<Use, keyof Fact>, place: Place): void {
  const fact = recorder.fact(place);
  if (fact.guard !== false) recorder.unit.uses.push(Object.assign(fact, use));
}

/** Something that gets linked: an imported target, a library's name, `-lname` or a library file. */
export function recordLinked(recorder: Recorder, item: Plain, artifact: string | undefined, place: Place): void {
  const name = outline(item);
  const written = { name, nameSpan: exactSpanOf(item), artifact };
  if (name.includes("::")) {
    const component = componentOfTarget(name)?.id;
    const namespace = /^([\w-]+)::[\w-]+$/.exec(name)?.[1] ?? "";
    if (component || /^(roc|rocm|hsa)$/i.test(namespace) || componentOfCMakePackage(namespace)) {
      recordUse(recorder, { component, how: "imported-target", ...written }, place);
    }
    return;
  }
  const library = /(?:^|\/)lib([\w-]+)\.(?:a|so[.\d]*)$/.exec(name)?.[1] ?? name.replace(/^-l/, "");
  const component = componentOfLibrary(library)?.id;
  if (component) recordUse(recorder, { component, how: "library", ...written }, place);
}

/** A read of a CMake variable that the project has not set. Finding a package sets some, such as hip_FOUND. */
export function recordPackageVariable(recorder: Recorder, name: string, place: Place): void {
  const owner = /^(.+?)_(FOUND|VERSION(_[A-Z]+)?|INCLUDE_DIRS?|LIBRAR(Y|IES))$/.exec(name)?.[1];
  const component = owner && componentOfCMakePackage(owner)?.id;
  const isName = place.span.end - place.span.start === name.length;
  if (component)
    recordUse(recorder, { component, how: "variable", name, nameSpan: isName ? place.span : undefined }, place);
}
