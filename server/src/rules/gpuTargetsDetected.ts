import { somePiece } from "../values/text";
import type { Problem, Rule } from "./rule";

const detectors = ["rocm_agent_enumerator", "amdgpu-arch", "offload-arch", "rocminfo"];

const spec = (targets: string) => `Name: solver
BuildRequires: rocm-hip-devel rocm-runtime-devel rocminfo
%build
%cmake -DGPU_TARGETS="${targets}"`;

export const gpuTargetsDetected: Rule = {
  code: "gpu-targets-detected",
  description: `A package recipe takes its GPU targets from the machine that builds it.

Build machines seldom have a GPU, and never those of the package's users. \`native\` has the same flaw as the detecting programs.`,
  example: { file: "solver.spec", failing: spec("$(rocm_agent_enumerator)"), corrected: spec("gfx90a;gfx942") },
  *check({ ecosystem, gpuLists }) {
    if (ecosystem === "cmake") return;
    for (const list of gpuLists.filter(({ role }) => role === "built")) {
      const sources = list.entries.filter(({ id }) => id === "native").map(({ id, span }) => ({ name: id, span }));
      somePiece(list.value, (piece) => {
        const programs = piece.kind === "symbol" && piece.meaning.is === "output" ? piece.meaning.programs : [];
        const name = programs.map((program) => program.replace(/.*\//, "")).find((each) => detectors.includes(each));
        if (name) sources.push({ name, span: piece.span ?? list.span });
        return false;
      });
      // Beside a fixed list, detection is an option that whoever builds for themselves may take.
      const hasFixedList = gpuLists.some(
        ({ role, entries }) => role === "built" && entries.some(({ id }) => id !== "native"),
      );
      yield* sources.map(({ name, span }): Problem => ({
        severity: hasFixedList ? "information" : "warning",
        span,
        message: `${name} takes the GPU targets from the build machine, which may have other GPUs than the package's users, or none. List the targets.`,
        related: [{ span: list.span, message: `They reach ${list.consumer} here` }],
      }));
    }
  },
};
