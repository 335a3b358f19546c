import { it } from "vitest";
import { expectFindings, expectQuiet } from "../../support/check";

const recipe = (requirements, more = "") =>
  `package:\n  name: solver\n  version: 1.2\n${more}requirements:\n${Object.entries(requirements)
    .map(([section, names]) => `  ${section}:\n${names.map((name) => `    - ${name}\n`).join("")}`)
    .join("")}`;
const meta = (requirements, config, more) => ({
  "meta.yaml": recipe(requirements, more),
  "conda_build_config.yaml": config,
});
const rattler = (requirements, config, more) => ({
  "recipe.yaml": recipe(requirements, more),
  "variants.yaml": config,
});
const mixed = { host: ["rocblas 6.4.*", "hip-runtime-amd"] };
const old = "hip_runtime_amd:\n  - 5.7\n";
const marked = old.replace("5.7", "«5.7»");
const watch = ["rocm-major-mismatch", "mixed-rocm-releases"];

it.each([
  meta(mixed, marked),
  meta(mixed, "hip_runtime_amd: «5.7»\n"),
  meta(mixed, "hip_runtime_amd:\n  - '6.4'  # [win]\n  - '«5.7».*'  # [linux]\n"),
  meta(mixed, "hip_runtime_amd: ['6.4', '«5.7»']\n"),
  meta({ build: ["hipcc"] }, "rocm_version: 6.4.3\nhipcc: «5.7»\n"),
  meta({ host: ["rocblas", "hip-runtime-amd"] }, `rocblas: 6.4\n${marked}`),
  rattler(mixed, marked),
  rattler(mixed, "hip-runtime-amd: ['«5.7»']\n"),
  { "recipe.yaml": recipe(mixed), "conda_build_config.yaml": marked },
])("pins a bare name through its variant (%#)", (files) => expectFindings(files, ["warning rocm-major-mismatch"]));

it("judges targets by the pinned ROCm", () =>
  expectFindings(meta({ host: ["hip-runtime-amd"] }, old, "build:\n  script: cmake -DGPU_TARGETS=«gfx1201»\n"), [
    "error unsupported-gfx-arch",
  ]));

const both = { host: ["rocblas", "hip-runtime-amd"] };

it.each([
  ["a pin that agrees", meta(mixed, "hip_runtime_amd: 6.4\n")],
  ["a name with a version of its own", meta({ host: ["rocblas 6.4.*", "hip-runtime-amd >=6"] }, old)],
  ["a name with an unknown version", meta({ host: ["rocblas 6.4.*", "hip-runtime-amd {{ hip }}"] }, old)],
  ["a requirement for running", meta({ host: ["rocblas 6.4.*"], run: ["hip-runtime-amd"] }, old)],
  ["a key that no requirement has", meta({ host: ["rocblas 6.4.*", "hip-devel"] }, old)],
  ["a value for another platform", meta(mixed, "hip_runtime_amd:\n  - 5.7  # [win]\n")],
  ["a value that is no version", meta(mixed, "hip_runtime_amd:\n  - None\n")],
  ["a file that conda-build does not load", { "meta.yaml": recipe(mixed), "variants.yaml": old }],
  ["a file that rattler-build passes over", { ...rattler(mixed, "python: 3.12\n"), "conda_build_config.yaml": old }],
  ["an ignored key", rattler(mixed, old, "build:\n  variant:\n    ignore_keys: [hip-runtime-amd]\n")],
  [
    "zipped releases",
    meta(
      both,
      "rocm_version: [5.7, 6.4]\nrocblas: [5.7, 6.4]\nhip_runtime_amd: [5.7, 6.4]\nzip_keys: [[rocm_version, rocblas, hip_runtime_amd]]\n",
    ),
  ],
  [
    "zipped keys in two spellings",
    rattler(
      both,
      "rocm_version: [5.7, 6.4]\nhip_runtime_amd: [5.7, 6.4]\nzip_keys: [[rocm_version, hip-runtime-amd]]\n",
    ),
  ],
  [
    "a variant that is skipped",
    meta(mixed, "hip_runtime_amd: ['5.7', '6.4']\n", "build:\n  skip: true  # [hip_runtime_amd == '5.7']\n"),
  ],
])("is silent on %s", (_, files) => expectQuiet(files, { watch }));

it.each([
  meta(mixed, "hip_runtime_amd:\n  - 5.7  # [float(legacy) > 1]\n"),
  meta(mixed, "hip_runtime_amd: ['5.7', '6.4']\n", "build:\n  skip: true  # [float(hip_runtime_amd) < 6]\n"),
  meta(both, "rocm_version: 6.4\nrocblas: ['5.7', '6.4']\n", "build:\n  skip: true  # [float(rocblas) < 6]\n"),
])("raises no alarm on a pin that may not apply (%#)", (files) => expectQuiet(files));
