import { recordGpus } from "../../../model/gpuLists";
import { symbol } from "../../../values/text";
import { assign } from "../assign";
import { keywords, Sections, take, type Commands } from "../call";
import { listOf } from "../lists";

const targetsKeyword = keywords("TARGETS");

export const rocmCmakeCommands: Commands = {
  // It keeps those of the targets that the compiler has.
  rocm_check_target_ids({ name, args, span }, evaluation) {
    const [[result], rest] = take(args, 1);
    const candidates = listOf(new Sections(rest, targetsKeyword).values("TARGETS"));
    recordGpus(evaluation.recorder, candidates, { role: "filtered", consumer: name, separators: ";" }, { span });
    const references = rest.flatMap(({ written }) =>
      written.parts.flatMap((part) => (part.kind === "reference" ? [part.name] : [])),
    );
    const names = references.map((parts) => parts.map((part) => (part.kind === "literal" ? part.text : "")).join(""));
    evaluation.recorder.revise(({ held }) => {
      for (const list of names.flatMap((each) => held.unusedLists(each)))
        if (list.role === "built") list.role = "filtered";
    });
    assign(result, symbol({ is: "targets", separator: ";" }, span), span, evaluation);
  },

  rocm_local_targets({ args: [result], span }, evaluation) {
    assign(result, symbol({ is: "output", programs: ["rocm_agent_enumerator"] }, span), span, evaluation);
  },
};
