import { Shell, type Call } from "../../languages/shell/shell";
import { spanIn, written, type SourceFile } from "../../languages/source";
import { inSubpackage } from "../../model/dependencies";
import { recordPhase } from "../../model/gpuLists";
import type { Dependency } from "../../model/model";
import { recordPackage, requestOfBound } from "../../model/packageLists";
import { recordPackageVersion, recordSource } from "../../model/versions";
import { and, under } from "../../values/guard";
import type { List } from "../../values/lists";
import { upToLimit } from "../../values/stages";
import { asString, outline, slice } from "../../values/strings";
import { alternatives, literal } from "../../values/text";
import type { Reading } from "../format";

const dependencyArrays = ["depends", "makedepends", "checkdepends"].flatMap((name) => [name, `${name}_x86_64`]);

/** Evaluates a PKGBUILD in the order in which makepkg does. */
export function readPkgbuild(file: SourceFile, reading: Reading): void {
  const span = spanIn(file, { start: 0, end: 0 });
  const recorder = reading.startUnit({ name: "PKGBUILD", span, ecosystem: "arch" });
  // A file that the top level reads may add dependencies.
  const source = ({ shell, place }: Call) => {
    if (!shell.inFunction) recorder.unread("the sourced file", place);
  };
  const shell = new Shell(recorder, reading, { commands: { source, ".": source } });
  const dependencies = () => dependencyArrays.flatMap((name) => shell.getArray(name));
  shell.set("CARCH", literal("x86_64"));
  for (const name of dependencyArrays) shell.setArray(name, []);
  upToLimit(reading, () => shell.run(written(file, 0, file.text.length), span));

  const name = asString(shell.get("pkgbase")) ?? asString(shell.get("pkgname"));
  if (name) {
    recorder.unit.name = name;
    recordPackageVersion(recorder, name, shell.get("pkgver"), { span });
  }
  // Later sources are patches, and other projects that get bundled.
  recordSource(recorder, shell.get("source"), { span });
  const declared = dependencies();
  recordDependencies(shell, declared, "build");

  for (const phase of ["prepare", "build", "check"]) recordPhase(recorder, phase, () => shell.call(phase, span));
  for (const phase of [...shell.functions.keys()].filter((each) => /^package(_|$)/.test(each))) {
    shell.subshell(() => {
      if (phase !== "package") shell.set("pkgname", literal(phase.slice("package_".length)));
      shell.call(phase, span);
      // What a package's function adds is not installed for the build.
      const added = dependencies().filter((item) => !declared.includes(item));
      recordDependencies(shell, phase === "package" ? added : under(inSubpackage(phase), added), "run");
    });
  }
}

function recordDependencies({ recorder }: Shell, items: List, phase: Dependency["phase"]): void {
  for (const item of items) {
    for (const { guard, value } of alternatives(item.value)) {
      const nameEnd = outline(value).search(/[<>=]|$/);
      const place = { span: recorder.unit.span, guard: and(item.guard, guard) };
      recordPackage(
        recorder,
        slice(value, 0, nameEnd),
        { phase, version: requestOfBound(slice(value, nameEnd)) },
        place,
      );
    }
  }
}
