import { describe, it } from "vitest";
import components from "../../server/src/catalog/data/components.json";
import gpus from "../../server/src/catalog/data/gpus.json";
import variables from "../../server/src/catalog/data/variables.json";
import { expectScope } from "./support";

const marked = (words) => words.map((word) => `«${word}»`).join(" ");

describe("ROCm's words", () => {
  it.each([
    ["meta.gpu-target", "cmake", 'set(A "«gfx90a:sramecc-:xnack+»;«gfx10-3-generic»" «gfx942») # gfx906'],
    ["meta.gpu-target", "cmake", "add(conv_gfx900.inc gfx908.s lib/gfx90a gfx11 gfx110X-all --offload-arch=«gfx1030»)"],
    ["storage.modifier.target-feature", "cmake", "set(A gfx90a:«xnack+»)"],
    ["support.class.imported-target", "cmake", "link(«hip::device» ship::device Threads::Threads)"],
    ["variable.other.constant", "cmake", 'set(«GPU_TARGETS» MY_GPU_TARGETS "-D«CMAKE_HIP_FLAGS»=$ENV{«ROCM_PATH»}")'],
    ["meta.gpu-target", "python", 'gfx900 = ["«gfx90a»"] # "gfx906"\n"""Built for gfx942."""'],
    ["variable.other.constant", "python", 'ROCM_PATH = ["«amdgpu_target»=a", "«ROCM_PATH»"]'],
    ["meta.gpu-target", "scheme", '(list gfx900 "-DGPU_TARGETS=«gfx90a»;«gfx942»") ; "gfx906"'],
  ])("scopes %s in %s: %s", expectScope);

  it("covers the catalog", async () => {
    const importedTargets = components.flatMap(({ targets }) => targets).filter((name) => name.includes("::"));
    await expectScope("meta.gpu-target", "cmake", marked(gpus.map(({ name }) => name)));
    await expectScope("support.class.imported-target", "cmake", marked(importedTargets));
    await expectScope("variable.other.constant", "cmake", marked(variables.map(({ name }) => name)));
  });
});

describe("HIP in C++", () => {
  it.each([
    ["storage.modifier.hip", '«__global__» void f() { «__shared__» int my__device__; "__host__"; } // __device__'],
    ["variable.language.hip", "i = «blockIdx».x * «blockDim».x + «threadIdx».x + myThreadIdx;"],
    ["support.function.builtin.hip", "«__syncthreads»(); «atomicAdd»(a, 1); int atomicMax;"],
    ["keyword.control.kernel-launch", "f«<<<»1, n >> 2«>>>»(a); g<A<int>>«<<<»1,\n2«>>>»(); A<B<C<int>>> c;"],
    ["entity.name.function.kernel", "«fill»<<<1, 2>>>(); «sum»<256> <<<1, 2>>>();"],
    ["meta.kernel-launch", "<<<<<<< ours\nfriend S& operator<<<T>(S&);\n«f<<<1,» ; int unfinished;"],
  ])("scopes %s in %s", (scope, text) => expectScope(scope, "cpp", text));
});
