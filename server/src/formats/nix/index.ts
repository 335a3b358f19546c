import { noteUnparsed } from "../../languages/brackets";
import { stringOf } from "../../languages/functional/values";
import { FileVariables, joinedStrings } from "../../languages/functional/variables";
import { Nix } from "../../languages/nix/interpreter";
import { syntaxOf } from "../../languages/nix/syntax";
import type { SourceFile } from "../../languages/source";
import type { SyntaxNode } from "../../languages/treeSitter";
import { recordGpus } from "../../model/gpuLists";
import type { Recorder } from "../../model/recorder";
import { recordAbort } from "../../model/versions";
import type { Format, Reading } from "../format";
import { Build } from "./build";
import type { Derivation } from "./derivation";
import { nixEditing } from "./editing";
import { Nixpkgs } from "./nixpkgs";

function read(file: SourceFile, reading: Reading): void {
  noteUnparsed(file, reading.budget);
  const { root, damaged } = syntaxOf(file);
  const nix = new Nix(reading, file);
  const variables = new FileVariables(file, reading, "nix");
  const recorders = new Map<Derivation, Recorder>();
  const record = (derivation: Derivation) => {
    const name = stringOf(derivation.get("pname") ?? derivation.get("name")) ?? "the derivation";
    const recorder = reading.startUnit({ name, span: derivation.span, ecosystem: "nix" });
    recorders.set(derivation, recorder);
    for (const span of damaged) recorder.unread("the part that could not be parsed", { span });
    new Build(nix, derivation, recorder, reading).record();
  };
  nix.observe = variables.observe;
  nix.orderedAsStrings = variables.orderedAsStrings;
  nix.aborted = (condition, span) => recordAbort(variables.recorder, condition, { span });
  nix.outside = new Nixpkgs(nix, {
    made: (derivation) => nix.eventually(() => record(derivation)),
    passed({ entries }) {
      const { span, value, present } = entries.get("gpuTargets") ?? {};
      if (!span || !value) return;
      const use = { role: "built", consumer: "gpuTargets" } as const;
      recordGpus(variables.recorder, joinedStrings(value()), use, { span, guard: present });
    },
  });
  nix.run(root);

  variables.recordRelease([...recorders.values()]);
  for (const [{ isOverridden, span }, recorder] of recorders) {
    if (isOverridden) recorder.unread("a derivation that overrides it", { span });
  }
}

/** The end of the binding, the argument or the list element that starts at `offset`. */
function statementEnd(file: SourceFile, offset: number): number {
  let node: SyntaxNode | undefined = syntaxOf(file).root;
  const isContainer = ({ type }: SyntaxNode) => type === "source_code" || type === "binding_set";
  while (node && (node.start < offset || isContainer(node))) node = node.children.find(({ end }) => end > offset);
  return node?.end ?? offset;
}

export const format: Format = {
  grammars: ["nix"],
  read,
  commentMarker: "#",
  statementEnd,
  editing: () => nixEditing,
};
