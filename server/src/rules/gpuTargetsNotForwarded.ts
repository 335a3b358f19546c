import type { Rule } from "./rule";

const recipe = (more: string) => `class Flow(CMakePackage, ROCmPackage):
    depends_on("kokkos +rocm", when="+rocm")${more}`;

export const gpuTargetsNotForwarded: Rule = {
  code: "gpu-targets-not-forwarded",
  description: `A dependency has GPU targets of its own, and nothing ties them to those of this package.

The two can then be built for different GPUs. It is information, since a site's configuration often sets the targets for all
packages.`,
  example: {
    file: "package.py",
    failing: recipe(""),
    corrected: recipe(`
    for gpu in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos amdgpu_target={gpu}", when=f"amdgpu_target={gpu}")`),
  },
  *check({ dependencies }) {
    const settled = new Set(dependencies.filter(({ targets }) => targets === "forwarded").map(({ name }) => name));
    for (const { name, span, targets, implicit } of dependencies) {
      if (targets !== "free" || implicit || settled.has(name)) continue;
      settled.add(name);
      yield {
        severity: "information",
        span,
        message: `Nothing ties the GPU targets of ${name} to those of this package, so they may differ. Pass each target on to it.`,
        remedies: [{ intent: "forward-targets", dependency: span, name }],
      };
    }
  },
};
