import { describe, expect, it } from "vitest";
import { findingsOf, projectOf } from "../../support/check";
import { check, formsOf, project } from "./support";

const codesOf = async (text, more) => (await findingsOf(project(text, more))).map(({ code }) => code);
const mistake = "set(CMAKE_HIP_ARCHITECTURES gfx924)\n";

describe("half-typed text hides nothing after it, and raises nothing", () => {
  it.each([
    'set(GPU_TARGETS "gfx90a;gfx9',
    "set(GPU_TARGETS gfx90a gfx94",
    "set(GPU_TARGETS ${",
    "set(a [[",
    "find_pack",
    "if(A AND",
    "foreach(a b)",
    "function(f)",
    "endif()",
    "else()",
    ")",
  ])("%s", (text) =>
    check(`${text}\nmessage("a")\nset(CMAKE_HIP_ARCHITECTURES "«gfx924»")\nmessage("b")`, ["error unknown-gfx-arch"]),
  );

  it("at any length", async () => {
    const whole =
      'find_package(hip 6.1 REQUIRED)\nif(NOT A)\nset(GPU_TARGETS "gfx90a;gfx1030" CACHE STRING "x")\nendif()\n';
    for (let length = 0; length <= whole.length; length++) {
      await check(
        `${whole.slice(0, length)}\nadd_library(k k.cpp)\ntarget_link_libraries(k ${length ? "hip::host" : ""})`,
      );
    }
  });
});

describe("a template", () => {
  it.each(["{{ gpus }}", '"{{ gpus }}"', "{{ '${' + name + '_GPUS}'}}", "<%= gpus %>", "{{ a|join(b) }}", "__GPUS__"])(
    "has no target in the placeholder %s",
    (placeholder) => check(`set(CMAKE_HIP_ARCHITECTURES ${placeholder} «gfx924»)`, ["error unknown-gfx-arch"]),
  );

  it("is not evaluated where its own conditions choose the commands", () =>
    check("{% if old %}\nfind_package(hip 5.7 REQUIRED)\n{% else %}\nfind_package(hip 6.2 REQUIRED)\n{% endif %}"));
});

it("takes commands inside a string for text", async () => {
  expect(await formsOf("a", 'set(a 1)\nfile(WRITE x "\nset(a 2)\nset(b \\"c\\")\n")')).toEqual(["1"]);
});

describe("a limit ends the evaluation and keeps what was found", () => {
  it.each([
    "while(TRUE)\nendwhile()",
    "function(f)\nf()\nendfunction()\nf()",
    'set(a x)\nforeach(i RANGE 99)\nset(a "${a}${a}")\nendforeach()',
    "foreach(i RANGE 99999999999)\nendforeach()",
    "if(1)\n".repeat(5000),
    `set(t "${"@a@ ".repeat(50_000)}")\nforeach(i RANGE 999)\nfile(CONFIGURE OUTPUT a CONTENT "\${t}")\nendforeach()`,
    `if(${"(".repeat(5000)}1${")".repeat(5000)})\nendif()`,
  ])("%#", async (text) => {
    expect((await codesOf(mistake + text)).sort()).toEqual(["limit-exceeded", "unknown-gfx-arch"]);
  });
});

describe("no limit is met by", () => {
  it.each([
    [
      "a recursion that depends on the unknown",
      "function(f n)\nif(n)\nsomething(m)\nf(${m})\nendif()\nendfunction()\nf(${N})",
    ],
    [
      "a loop that ends on the unknown",
      "while(TRUE)\nexecute_process(COMMAND x OUTPUT_VARIABLE o)\nif(o)\nbreak()\nendif()\nendwhile()",
    ],
    ["a file that includes itself", "include(CMakeLists.txt)\nadd_subdirectory(.)"],
    ["a catastrophic pattern", `if("${"a".repeat(200)}!" MATCHES "^(a+)+$")\nendif()`],
    [
      "hundreds of branches",
      Array.from({ length: 400 }, (_, at) => `if(O${at})\nlist(APPEND l x${at})\nendif()`).join("\n"),
    ],
    [
      "a long chain of elseif",
      `if(O)\n${Array.from({ length: 150 }, (_, at) => `elseif(O${at})\nset(l ${at})`).join("\n")}\nendif()`,
    ],
  ])("%s", async (_, text) => {
    expect(await codesOf(`${text}\n${mistake}`)).toEqual(["unknown-gfx-arch"]);
  });
});

it("reads nothing outside the project by an absolute path", async () => {
  const { files } = await projectOf(project("include(/opt/rocm/x.cmake)\nif(EXISTS /opt/rocm)\nendif()"));
  expect(["/opt/rocm/x.cmake", "/opt/rocm"].filter((path) => files.dependsOn(path))).toEqual([]);
});
