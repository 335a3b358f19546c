import type { GpuList } from "../model/model";
import { and, type Guard } from "../values/guard";
import type { Span } from "../values/span";
import { alternatives } from "../values/text";
import type { Rule } from "./rule";
import { atReach, reachOf } from "./support/scenarios";

const detectors = ["rocm_agent_enumerator", "amdgpu-arch", "offload-arch", "rocminfo"];

const spec = (targets: string) => `Name: solver
BuildRequires: rocm-hip-devel rocm-runtime-devel rocminfo
%build
%cmake -DGPU_TARGETS="${targets}"`;

export const gpuTargetsDetected: Rule = {
  code: "gpu-targets-detected",
  description: `A package recipe takes its GPU targets from the machine that builds it.

Build machines seldom have a GPU, and never those of the package's users. \`native\` has the same flaw as the detecting programs.
Tests may detect the GPU that they run on.`,
  example: { file: "solver.spec", failing: spec("$(rocm_agent_enumerator)"), corrected: spec("gfx90a;gfx942") },
  *check({ ecosystem, gpuLists }) {
    if (ecosystem === "cmake") return;
    for (const list of gpuLists.filter(({ role, isForTests }) => role === "built" && !isForTests)) {
      for (const { name, span, guard } of detectionsIn(list)) {
        yield {
          // Behind an option, detection serves those who build for their own machine.
          severity: atReach(reachOf(guard, false), "warning"),
          span,
          message: `${name} takes the GPU targets from the build machine, which may have other GPUs than the package's users, or none. List the targets.`,
          related: [{ span: list.span, message: `They reach ${list.consumer} here` }],
        };
      }
    }
  },
};

function* detectionsIn(list: GpuList): Iterable<{ name: string; span: Span; guard: Guard }> {
  for (const { id, span, guard } of list.entries) if (id === "native") yield { name: id, span, guard };
  for (const { guard, value } of alternatives(list.value)) {
    for (const piece of value) {
      const programs = piece.kind === "symbol" && piece.meaning.is === "output" ? piece.meaning.programs : [];
      const name = programs.map((program) => program.replace(/.*\//, "")).find((each) => detectors.includes(each));
      if (name) yield { name, span: piece.span ?? list.span, guard: and(list.guard, guard) };
    }
  }
}
