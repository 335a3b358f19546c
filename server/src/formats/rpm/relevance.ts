import { mayConcernRocm } from "../../workspace/relevance";
import { proseSections, sections } from "./syntax/keywords";

// PyInstaller's scripts and others have the same ending.
const looksLikeSpec = /^[ \t]*(%[{a-z]|(name|version|(build)?requires)[ \t]*:)/im;
const sectionStart = new RegExp(`^(?=[ \\t]*%(?:${[...sections].join("|")})(?!\\S))`, "im");
const prose = new RegExp(`^[ \\t]*%(${proseSections.join("|")})(?!\\S)`, "i");
const definition = /%\{?(global|define|bcond)/;
const comment = /^[ \t]*#[^%\n]*$/gm;
// The kernel driver and LLVM's back end have these names too. They matter only in a flag, a variable or a tool.
const backEnd = /amdgcn(?<!(?:-targets?|offload|offload-options)=\S{0,80})|amdgpu(?![-_](?:ta|arch))/gi;

/** Whether one of ROCm's words stands where it can reach a dependency or a script. */
export function specConcernsRocm(text: string): boolean {
  if (!looksLikeSpec.test(text)) return false;
  const parts = text.split(/^%changelog/m, 1).flatMap((body) => body.split(sectionStart));
  return parts.some(
    (part) =>
      (!prose.test(part) || definition.test(part)) && mayConcernRocm(part.replace(comment, "").replace(backEnd, "")),
  );
}
