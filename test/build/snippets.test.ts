import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { build } from "../../client/src/build";
import { allSnippets, expand } from "../snippets/support";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { planFor, run, toolchainNeeds } from "./support";

const used = new Set();
function snippet(language, prefix, typed) {
  used.add(`${language} ${prefix}`);
  return `${expand(language, prefix, typed)}\n`;
}

const launches = `${snippet("cpp", "hip-launch")}sum<256><<<1, 256>>>(data, count, data);`;
const work = `std::vector<float> values(8); size_t count = 8;\n${snippet("cpp", "hip-buffer", { 0: launches })}`;
const definitions = ["hip-check", "hip-kernel", "hip-reduce"].map((prefix) => snippet("cpp", prefix)).join("");
const program = snippet("cpp", "hip-test", { 0: work }).replace(
  "int main",
  `#include <vector>\n${definitions}int main`,
);

const projects = [
  {
    style: "the HIP language",
    project: { hipLanguage: true, hipDevice: false },
    files: {
      "CMakeLists.txt":
        snippet("cmake", "rocm-targets") +
        snippet("cmake", "rocm-project") +
        snippet("cmake", "rocm-hsa") +
        snippet("cmake", "rocm-test"),
      "main.hip": "#include <hsa/hsa.h>\nint main() { return hsa_init(); }\n",
      "gpu_test.hip": program,
    },
    binary: "gpu_test",
  },
  {
    style: "hip::device",
    project: { hipLanguage: false, hipDevice: true },
    files: {
      "CMakeLists.txt":
        snippet("cmake", "rocm-targets-package") +
        snippet("cmake", "rocm-project-package") +
        snippet("cmake", "rocm-version-guard", { 1: "5.0" }),
      "main.cpp": program,
    },
    binary: "app",
  },
];

it("has every CMake and HIP snippet in a project that is built", () => {
  const buildable = allSnippets.filter(({ language }) => language === "cmake" || language === "cpp");
  expect([...used].sort()).toEqual(buildable.map(({ language, prefix }) => `${language} ${prefix}`).sort());
});

describeWith("snippets on the real toolchain", toolchainNeeds, () => {
  it.each(projects)("builds those for $style", async ({ files, project, binary }) => {
    const plan = await planFor(temporaryFolder(files), {}, { project: { targets: [], ...project } });
    const outcome = await run(build, plan);
    expect(outcome, outcome.terminal).toMatchObject({ status: "succeeded", problems: [] });
    const path = join(plan.buildDirectory, binary);
    expect(readFileSync(path, "latin1")).toContain("amdgcn-amd-amdhsa--gfx90a");
    const withoutGpu = await execa(path, { env: { HIP_VISIBLE_DEVICES: "-1" }, reject: false });
    expect(withoutGpu.exitCode).toBe(77);
  });
});
