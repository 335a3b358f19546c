/** The sections whose text is a shell script of the build, in the order in which they run. */
export const buildScripts = ["prep", "generate_buildrequires", "conf", "build", "install", "check"];

/** The sections that say nothing of the build. */
export const proseSections = ["description", "files", "changelog"];

const otherSections = `package clean sourcelist patchlist end sepolicy verifyscript
  pre post preun postun pretrans posttrans preuntrans postuntrans trigger triggerprein triggerin triggerun triggerpostun
  filetrigger filetriggerin filetriggerun filetriggerpostun
  transfiletrigger transfiletriggerin transfiletriggerun transfiletriggerpostun`.split(/\s+/);

export const sections = new Set([...buildScripts, ...proseSections, ...otherSections]);

/** Words that look like macros, but pass through expansion to the parser of the spec. */
export function isKeyword(name: string): boolean {
  return sections.has(name.toLowerCase()) || /^(if(n?arch|n?os)?|elif(arch|os)?|else|endif|include)$/.test(name);
}
