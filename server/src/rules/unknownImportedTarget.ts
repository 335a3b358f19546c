import { distance } from "fastest-levenshtein";
import { components } from "../catalog/components";
import type { Rule } from "./rule";
import { definesItself } from "./support/provision";

const project = (target: string) => `project(spectra CXX)
find_package(hipfft CONFIG REQUIRED)
add_executable(spectra main.cpp)
target_link_libraries(spectra PRIVATE ${target})`;

const localName = (target: string) => target.replace(/.*::/, "").toLowerCase();

export const unknownImportedTarget: Rule = {
  code: "unknown-imported-target",
  description: `An imported target is in the wrong namespace or letter case, or is misspelt.

ROCm's names follow no one pattern: it is \`roc::hipblas\`, but \`hip::hipfft\`.`,
  example: { file: "CMakeLists.txt", failing: project("roc::hipfft"), corrected: project("hip::hipfft") },
  *check(unit) {
    for (const use of unit.uses) {
      if (use.how !== "imported-target" || use.component || definesItself(unit, use)) continue;
      const written = localName(use.name);
      const near = components.flatMap((component) =>
        component.targets.map((target) => ({ component, target, cost: distance(written, localName(target)) })),
      );
      const isFoundHere = (id: string) =>
        unit.dependencies.some(({ components, mode }) => components.includes(id) && mode !== "module");
      // The libraries in HIP's namespace all have hip in their own names, so any other name can only mean the runtime.
      const isHipItself = ({ target }: (typeof near)[number]) =>
        target === "hip::host" && /^hip::(?!hip|roc)/.test(use.name) && isFoundHere("hip") && unit.unread.length === 0;
      // As in roc::thrust and hsa::runtime.
      const isShortened = ({ component, target }: (typeof near)[number]) =>
        isFoundHere(component.id) &&
        (localName(target).slice(3) === written ||
          (component.id === "hsa-runtime64" && /^hsa[\w-]*::(hsa|runtime)/.test(use.name)));
      const nearest =
        near.find(({ cost }) => cost === 0) ??
        near.find(isShortened) ??
        near.find(({ cost }) => cost === 1) ??
        near.find(({ component, cost }) => cost === 2 && component.id === "hip" && near.some(isHipItself)) ??
        near.find(isHipItself);
      if (!nearest || nearest.component.unverified?.includes("targets")) continue;
      const isFound = isFoundHere(nearest.component.id);
      const isSure =
        unit.unread.length === 0 ||
        (isFound &&
          nearest.cost === 0 &&
          (/^(roc|hip)::/.test(use.name) || unit.unread.every(({ isPackage }) => isPackage)));
      yield {
        severity: isSure ? "warning" : "information",
        span: use.nameSpan ?? use.span,
        // A name that is not written in one place was put together from pieces.
        meetsWhere: use.nameSpan !== undefined || use.guard,
        message: `No ROCm package defines ${use.name}. The target of ${nearest.component.title} is ${nearest.target}.`,
        remedies: use.nameSpan
          ? [
              {
                intent: "replace",
                span: use.nameSpan,
                text: nearest.target,
                certain: isSure && isFound && nearest.cost === 0,
              },
            ]
          : [],
      };
    }
  },
};
