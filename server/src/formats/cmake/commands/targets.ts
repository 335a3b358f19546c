import type { Artifact } from "../../../model/model";
import { recordSetting } from "../../../model/settings";
import { recordUse } from "../../../model/uses";
import { and, someTest, type Guarded } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { exactSpanOf, outline, spanOf } from "../../../values/strings";
import { alternatives, empty, somePiece } from "../../../values/text";
import { keywords, Sections, take, type Arg, type Call, type Commands } from "../call";
import { inheritOptions } from "../compileOptions";
import type { Evaluation } from "../evaluation";
import { useVariables } from "../heldValues";
import { generatedItems } from "../generatorExpressions";
import { targetName, type Target } from "../targets";
import { recordOptions } from "../words";
import { addLinks, forEachTarget } from "./links";

const kinds = new Map<string, Artifact["kind"]>([
  ["IMPORTED", "imported"],
  ["ALIAS", "alias"],
  ["INTERFACE", "interface"],
  ["OBJECT", "object"],
  ["STATIC", "static"],
  ["SHARED", "shared"],
  ["MODULE", "shared"],
]);
const findHipOptions = ["HIPCC_OPTIONS", "CLANG_OPTIONS", "HCC_OPTIONS"];
const targetKeywords = keywords(`${[...kinds.keys(), ...findHipOptions].join(" ")} UNKNOWN GLOBAL EXCLUDE_FROM_ALL WIN32
  MACOSX_BUNDLE NVCC_OPTIONS`);
const sourceKeywords = keywords("PRIVATE PUBLIC INTERFACE FILE_SET");

function addSources(target: Target, args: Arg[], span: Span, evaluation: Evaluation): void {
  const { recorder, flow, directory } = evaluation;
  const namesObjects = ({ value }: Arg) =>
    somePiece(value, (piece) => piece.kind === "literal" && piece.text.includes("TARGET_OBJECTS:"));
  addLinks(target.name, args.filter(namesObjects), "private", span, evaluation);
  for (const item of generatedItems(args.filter((arg) => !namesObjects(arg)))) {
    for (const { guard, value } of alternatives(item.value)) {
      const source = {
        directory,
        name: outline(value),
        path: evaluation.projectPath(value),
        span: spanOf(value) ?? item.written.span,
        guard: and(flow.guard, and(item.guard, guard)),
      };
      evaluation.builtHere.add(target.name);
      recorder.revise((draft) => {
        const artifact = draft.artifactOf(target);
        if (artifact) draft.sources.all.push({ artifact, source });
      });
    }
  }
}

function addTarget({ name: command, args, span }: Call, evaluation: Evaluation): void {
  const { recorder, targets, flow } = evaluation;
  const [[target], rest] = take(args, 1);
  const sections = new Sections(rest, targetKeywords, (keyword) => (keyword.endsWith("_OPTIONS") ? Infinity : 0));
  if (command.startsWith("hip_") && !someTest(flow.guard, ({ subject }) => /^COMMAND hip_/i.test(subject)))
    recordUse(recorder, { component: "hip", how: "module-command", name: command }, { span });
  const old = rest.find(({ word }) => word === "HCC_OPTIONS");
  if (old)
    recordSetting(
      recorder,
      { name: "HCC_OPTIONS", nameSpan: exactSpanOf(old.value), value: empty, scope: "argument" },
      { span, guard: old.guard },
    );
  const fallback: Artifact["kind"] = command.endsWith("executable") ? "executable" : "library";
  const options: Guarded<Artifact["kind"]>[] = [];
  kinds.forEach((value, keyword) => {
    const guard = sections.has(keyword);
    if (guard !== false) options.push({ guard, value });
  });
  evaluation.forEachForm(target?.value ?? empty, (form) => {
    evaluation.forEachOption([...options, { guard: true, value: fallback }], (kind) => {
      const artifact = targets.define(targetName(form), kind, span, evaluation);
      if (kind === "alias") return addLinks(artifact.name, sections.values(""), "public", span, evaluation);
      if (kind === "imported" || kind === "interface") return;
      addSources(artifact, sections.values(""), span, evaluation);
      inheritOptions(artifact.name, evaluation);
      for (const { guard, value: apply } of evaluation.handedDown) flow.when(guard, () => apply(artifact.name));
      recordOptions(
        recorder,
        sections.values(...findHipOptions),
        { phase: "both", language: "HIP", artifact: artifact.name },
        span,
      );
      useVariables("target", evaluation);
      if (command.startsWith("hip_")) useVariables("findHipTarget", evaluation);
    });
  });
}

export const targetCommands: Commands = {
  add_executable: addTarget,
  add_library: addTarget,
  hip_add_executable: addTarget,
  hip_add_library: addTarget,

  target_sources(call, evaluation) {
    forEachTarget(call, evaluation, (name, args) => {
      const sources = new Sections(args, sourceKeywords).values("PRIVATE", "PUBLIC");
      for (const artifact of evaluation.targets.named(name, evaluation.flow.guard))
        addSources(artifact, sources, call.span, evaluation);
    });
  },
};
