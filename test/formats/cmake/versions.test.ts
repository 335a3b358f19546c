import { describe, it } from "vitest";
import { check } from "./support";

const mismatch = ["error rocm-major-mismatch"];
const plain = (text) => text.replace(/[«»]/g, "");
const abort = '\nmessage(FATAL_ERROR "no")\nendif()';
const hip = "find_package(hip REQUIRED)\n";
const file = 'file(READ "$ENV{ROCM_PATH}/.info/version" v)\n';

describe("a demand for ROCm 6 passes with 6.4 and fails with 7.2", () => {
  it.each([
    `${hip}«if(hip_VERSION VERSION_GREATER_EQUAL 7.0)»${abort}`,
    `${hip}«if(NOT \${hip_VERSION_MAJOR} EQUAL 6)»${abort}`,
    `${hip}«if(hip_VERSION_MAJOR LESS 7)»\nelse()${abort}`,
    `${file}«if(NOT v MATCHES "^6\\\\.")»${abort}`,
    `${file}string(REPLACE "." ";" parts \${v})\nlist(GET parts 0 major)\n«if(major GREATER 6)»${abort}`,
    `${file}string(REGEX MATCH "^([0-9]+)" _ \${v})\n«if(NOT CMAKE_MATCH_1 STREQUAL "6")»${abort}`,
    `execute_process(COMMAND hipconfig --version OUTPUT_VARIABLE v)\n«if(v VERSION_GREATER 7)»${abort}`,
    "find_package(hip «6.1» REQUIRED)",
    "find_package(hip «6.0...<7» CONFIG REQUIRED)",
    "find_package(hip «6.4» EXACT REQUIRED)",
  ])("%s", async (text) => {
    await check(plain(text), [], { rocm: "6.4.3", watch: ["rocm-major-mismatch"] });
    await check(text, mismatch, { rocm: "7.2.0" });
  });
});

it("tells HIP's number from that of ROCm", async () => {
  await check(`${hip}if(NOT hip_VERSION_MAJOR EQUAL 7)${abort}`, [], { rocm: "10.1.0" });
  await check(`«if(NOT ROCM_VERSION MATCHES "^7")»${abort}`, mismatch, { rocm: "10.1.0" });
});

it("leaves a test of HIP's build number open", () =>
  check(`${hip}if(hip_VERSION VERSION_LESS 6.4.43482)${abort}`, [], { rocm: "6.4.3" }));

it("takes FindHIP's version as a minimum", () => check("find_package(HIP 5.0 MODULE REQUIRED)", [], { rocm: "6.4.3" }));

it("goes on checking after an abort", () =>
  check('message(FATAL_ERROR "no")\nset(GPU_TARGETS «gfx924»)', ["error unknown-gfx-arch"]));

describe("a fragile comparison", () => {
  it.each([
    'if(«ROCM_VERSION STRLESS "6.2"»)',
    "if(«ROCM_VERSION GREATER 7.2»)",
    "if(«hip_VERSION_MAJOR GREATER_EQUAL 5 AND hip_VERSION_MINOR GREATER_EQUAL 2»)",
  ])("is reported in %s", (text) => check(`${hip}${text}\nendif()`, ["warning fragile-version-comparison"]));

  it.each([
    "if(hip_VERSION VERSION_LESS 6.2)",
    "if(hip_VERSION_MAJOR EQUAL 5 AND hip_VERSION_MINOR GREATER_EQUAL 2)",
    "if(hip_VERSION_MAJOR GREATER 5 OR (hip_VERSION_MAJOR EQUAL 5 AND hip_VERSION_MINOR GREATER 2))",
    "if(hip_VERSION_MAJOR GREATER 5)\nelseif(hip_VERSION_MAJOR GREATER 4 AND hip_VERSION_MINOR GREATER 2)",
    'if(CMAKE_VERSION STRLESS "3.21")',
  ])("is not reported in %s", (text) => check(`${hip}${text}\nendif()`, [], { watch: ["fragile-version-comparison"] }));
});
