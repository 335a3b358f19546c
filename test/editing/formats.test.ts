import { describe, expect, it } from "vitest";
import { recipes } from "./recipes";
import { askAt, expectFix, openFirst, wholeFile } from "./support";

/** Puts the cursor one character into the last occurrence of a word. */
function inLast(text, word) {
  const at = text.lastIndexOf(word) + 1;
  return `${text.slice(0, at)}‸${text.slice(at)}`;
}

describe.each(recipes)("in $format", ({ file, hip, comment, needs, declared, text }) => {
  const declaration = (source) => [...source.matchAll(new RegExp(`(?<![\\w-])${hip}(?![\\w-]|::)`, "g"))][0].index;

  it("explains a target, a component, a ROCm variable and the file's own variable", async () => {
    const { server } = await openFirst({ [file]: text() });
    expect(await server.diagnostics(file)).toEqual([]);
    const hover = async (marked) => (await askAt(server, "hover", file, marked))?.contents.value;
    const at = declaration(text()) + 1;
    expect(await hover(inLast(text(), "gfx90a"))).toContain("MI250X");
    expect(await hover(`${text().slice(0, at)}‸${text().slice(at)}`)).toContain("`hip::device`");
    expect(await hover(inLast(text(), "GPU_TARGETS"))).toContain("read while `find_package(hip)` runs");
    expect(await hover(inLast(text(), "gpus"))).toContain("evaluates to `gfx90a;gfx1030`");
    expect(await hover(inLast(text(), "mill"))).toBeUndefined();
  });

  it("completes targets, features and packages, in whole and in cut-off text", async () => {
    const { server } = await openFirst({ [file]: text() });
    const at = declaration(text());
    const cases = [
      [text().replace("gfx1030", "gfx94‸"), "gfx942"],
      [text().replace("gfx1030", "mi300‸"), "gfx942"],
      [text().replace("gfx1030", "‸"), "gfx1100"],
      [text().replace("gfx90a", "gfx90a:‸"), "xnack+"],
      [`${text().slice(0, at + 2)}‸${text().slice(at + hip.length)}`, hip],
    ];
    for (const [marked, label] of cases) {
      for (const typed of [marked, marked.replace(/‸[^]*/, "‸")]) {
        const { items } = await askAt(server, "completion", file, typed);
        expect(
          items.map((item) => item.label),
          typed,
        ).toContain(label);
      }
    }
    expect((await askAt(server, "completion", file, inLast(text(), "mill"))).items).toEqual([]);
    expect((await askAt(server, "completion", file, `${text()}${comment} gfx9‸`)).items).toEqual([]);
  });

  it("names the product after each target", async () => {
    const { server } = await openFirst({ [file]: text() });
    const after = (word) => server.document(file).positionAt(text().indexOf(word) + word.length);
    expect(await server.ask("inlayHint", file, { range: wholeFile })).toMatchObject([
      { position: after("gfx90a"), label: "MI210/MI250/MI250X" },
      { position: after("gfx1030"), label: "RX 6800…" },
    ]);
  });

  it("corrects a target", () =>
    expectFix({ [file]: text().replace("gfx90a", "⟦gfx924→gfx942⟧") }, "unknown-gfx-arch", "gfx942"));

  it("corrects a separator", () =>
    expectFix({ [file]: text().replace("90a;", "90a⟦|→;⟧") }, "gpu-list-separator", "Change to"));

  it("adds a dependency in the file's style", () =>
    expectFix({ [file]: text({ needs, declared: `⟦→${declared}⟧` }) }, "missing-rocm-dependency", "Add "));

  it("ignores a finding, here or in the file", async () => {
    const failing = text().replace("gfx90a", "gfx924");
    const here = failing.replace(/^( *)(?=.*gfx924)/m, `⟦→$1${comment} rocm-lint: ignore unknown-gfx-arch\n⟧$1`);
    await expectFix({ [file]: here }, "unknown-gfx-arch", "here");
    const head = `${comment} Licence\n⟦→${comment} rocm-lint: ignore-file unknown-gfx-arch\n⟧`;
    await expectFix({ [file]: head + failing }, "unknown-gfx-arch", "in this file");
  });

  it("keeps the file's line ends", () => {
    const marked = text({ needs, declared: `⟦→${declared}⟧` }).replaceAll("\n", "\r\n");
    return expectFix({ [file]: marked }, "missing-rocm-dependency", "Add ");
  });
});
