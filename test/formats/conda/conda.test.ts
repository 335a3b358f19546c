import { describe, expect, it } from "vitest";
import { expectFindings, findingsOf } from "../../support/check";

const body = (build, host) => `package:
  name: solver
  version: "1.2"
build:
  number: 0
${build}
requirements:
  host:
    - ${host}
`;
const meta = (head, build = "", host = "hip-devel") => ({ "meta.yaml": `${head}\n${body(build, host)}` });
const recipe = (head, build = "", host = "hip-devel") => ({ "recipe.yaml": `${head}\n${body(build, host)}` });
const targets = (list) => `  script: cmake -DGPU_TARGETS="${list}"`;
const unknownGpu = "error unknown-gfx-arch";

describe("conda mistakes", () => {
  it.each([
    [unknownGpu, meta('{% set gpus = ["gfx90a", "«gfx924»"] %}', targets("{{ gpus | join(';') }}"))],
    [unknownGpu, meta("", "  script: >\n    cmake ..\n    -DGPU_TARGETS=«gfx924»\n")],
    [
      unknownGpu,
      meta("", "  script: |\n    cmake \\\n{%- if big %}\n      -DGPU_TARGETS=«gfx924» \\\n{%- endif %}\n      .."),
    ],
    [
      unknownGpu,
      meta(
        "",
        '  script:\n{% for gpu in "gfx90a «gfx924»".split() %}\n    - hipcc --offload-arch={{ gpu }} a.hip\n{% endfor %}',
      ),
    ],
    [unknownGpu, { ...meta("", "  script_env:\n    - GPUS=«gfx924»"), "build.sh": "cmake -DGPU_TARGETS=$GPUS" }],
    [
      unknownGpu,
      {
        ...meta(""),
        "build.sh": "cmake -DGPU_TARGETS=$gpu",
        "conda_build_config.yaml": "gpu:\n  - gfx90a\n  - «gfx924»",
      },
    ],
    [
      unknownGpu,
      {
        ...meta("outputs:\n  - name: lib\n    script: lib.sh"),
        "lib.sh": ". $RECIPE_DIR/gpus.sh",
        "gpus.sh": "export GPU_TARGETS=«gfx924»",
      },
    ],
    [unknownGpu, recipe("context:\n  gpus: gfx90a,«gfx924»", targets('${{ gpus | replace(",", ";") }}'))],
    [
      unknownGpu,
      recipe(
        "",
        '  script:\n    - if: win\n      then: echo\n      else:\n        - "cmake -DGPU_TARGETS=\\"«gfx924»\\""',
      ),
    ],
    [
      unknownGpu,
      { ...recipe("", "  script:\n    env:\n      GPUS: «gfx924»"), "build.sh": "cmake -DGPU_TARGETS=$GPUS" },
    ],
    [unknownGpu, meta("test:\n  commands:\n    - hipcc --offload-arch=«gfx924» a.hip")],
    ["error invalid-target-id", meta("", targets("«gfx1100:xnack+»"))],
    ["error unsupported-gfx-arch", meta('{% set rocm_version = "6.2.4" %}', targets("«gfx950»"))],
    ["warning rocm-major-mismatch", recipe("context:\n  rocm_version: 6.4.1", "", "rocblas >=«7.0», <8")],
    ["warning missing-hsa-runtime", meta("", "  script: c++ a.cpp «-lhsa-runtime64»", "zlib")],
    ["warning opt-rocm-in-package", { ...meta(""), "build.sh": "export ROCM_PATH=«/opt/rocm»" }],
  ])("%s (%#)", (finding, files) => expectFindings(files, [finding]));

  it("reads a file however it was saved, and past an open tag", async () => {
    const saved = `\uFEFF# é 🚀\n{% set a = "\n${body(targets("gfx924"), "hip-devel")}`.replaceAll("\n", "\r\n");
    expect((await findingsOf({ "meta.yaml": saved })).map(({ code }) => code)).toEqual(["unknown-gfx-arch"]);
  });
});

describe("correct conda recipes, and other files of these names", () => {
  it.each([
    { "build.sh": "cmake -DGPU_TARGETS=gfx924" },
    { "meta.yaml": "title: ROCm notes\n", "build.sh": "cmake -DGPU_TARGETS=gfx924" },
    { ...meta("", "  script: make"), "build.sh": "cmake -DGPU_TARGETS=gfx924" },
    meta("", targets("${CONDA_FORGE_DEFAULT_ROCM_GPU_TARGETS}")),
    recipe("tests:\n  - script: hipcc --offload-arch=native a.hip -lrocblas", "", "zlib"),
    meta("", targets("gfx{{ suffix }}")),
    meta('{% set gpus = "gfx90a;gfx942" %}', "  script: cmake -DGPU_TARGETS='{{ gpus }}'"),
    meta("", "", "hip-devel 6.4.*  # [old]\n    - hip-devel 7.0.*  # [not old]"),
    meta(
      "",
      "",
      "zlib\n{% if kind == 'a' %}\n    - rocblas 6.4\n{% elif kind == 'b' %}\n    - rocblas 7.0\n{% endif %}",
    ),
    recipe("", "  script: hipcc a.hip -lhsa-runtime64", "${{ compiler('hip') }}"),
    {
      ...meta("", targets("{{ gpu }}"), "hip-devel {{ rocm }}"),
      "conda_build_config.yaml": "rocm: [6.2.4, 7.0.2]\ngpu: [gfx942, gfx950]\nzip_keys:\n  - [rocm, gpu]",
    },
    meta("", `  # rocm-lint: ignore unknown-gfx-arch\n  script:\n    - cmake -DGPU_TARGETS=gfx924`),
  ])("%#", (files) => expectFindings(files, []));
});
