// Fixes that must leave the meaning of what is around them as it is.
import { describe, expect, it } from "vitest";
import { expectFix, titlesFor } from "./support";

const cmake = (text) => ({ "CMakeLists.txt": `project(mill HIP)\nadd_executable(mill mill.hip)\n${text}\n` });
const spec = (macros, script) => ({ "mill.spec": `${macros}\nName: mill\n%build\n${script}\n` });
const keep = "Keep the list in one argument";

describe("keeping a list in one argument", () => {
  it("joins targets that are an argument each", () =>
    expectFix(
      cmake('set_target_properties(mill PROPERTIES HIP_ARCHITECTURES ⟦gfx90a gfx908→"gfx90a;gfx908"⟧)'),
      "gpu-list-split",
      keep,
    ));

  it.each(['-DTYPE="Release"', "*.txt", "$$HOME", ">log.txt", "${OPTIONS}"])(
    "adds no VERBATIM beside %s",
    async (argument) => {
      const files = cmake(
        `set(OPTIONS "-j$(nproc)")\nadd_custom_target(x COMMAND cmake -DGPU_TARGETS=gfx90a;gfx908 ${argument})`,
      );
      expect(await titlesFor(files, "gpu-list-split")).not.toContain(keep);
    },
  );

  it.each(["gfx90a;gfx908", "%{gpus}", "%{?more:%{gpus}}"])("closes the quote after %s inside a macro", (list) =>
    expectFix(
      spec("%global gpus gfx90a;gfx908\n%global more 1", `%cmake %{?with_rocm:-DGPU_TARGETS=⟦→"⟧${list}⟦→"⟧} -DA=1`),
      "gpu-list-split",
      keep,
    ),
  );

  it("does not end a Python string early", () =>
    expectFix(
      { "mill.eb": `name = "mill"\nconfigopts = """-DGPU_TARGETS=⟦→'⟧gfx90a;gfx908⟦→'⟧"""\n` },
      "gpu-list-split",
      keep,
    ));

  it("does not quote half of a list that goes on in the next line", async () => {
    const files = spec("", "cmake -DGPU_TARGETS=gfx906;gfx908;\\\ngfx90a");
    expect(await titlesFor(files, "gpu-list-split")).not.toContain(keep);
  });

  it("does not quote a macro that has its own quotes on some branch", async () => {
    const macros = '%if 0%{?fedora}\n%global gpus "gfx90a;gfx942"\n%else\n%global gpus gfx90a;gfx908\n%endif';
    expect(await titlesFor(spec(macros, "%cmake -DGPU_TARGETS=%{gpus}"), "gpu-list-split")).not.toContain(keep);
  });
});

it.each([
  '⟦-fcf-protection→"SHELL:-Xarch_host -fcf-protection"⟧',
  '"⟦→SHELL:-Xarch_host ⟧-fcf-protection"',
  '⟦→"⟧$<$<CONFIG:Debug>:⟦→SHELL:-Xarch_host ⟧-fcf-protection>⟦→"⟧',
])("keeps an option to the host as one item: %s", (option) =>
  expectFix(cmake(`target_compile_options(mill PRIVATE ${option})`), "host-flag-on-device", "SHELL:"),
);
