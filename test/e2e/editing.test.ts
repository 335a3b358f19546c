import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { editorNeeds, openEditor } from "./support";

const project = `cmake_minimum_required(VERSION 3.21)
project(mill LANGUAGES CXX)

# The GPUs of the cluster and of the workstations
set(GPU_TARGETS "gfx90a;gfx1003;gfx1777" CACHE STRING "GPUs to build for")
find_package(hip CONFIG REQUIRED)

add_executable(mill mill.cpp)
target_link_libraries(mill PRIVATE hip::device)
`;

describeWith("editing in VS Code", editorNeeds, () => {
  it("colours, hints, explains, completes and fixes", async () => {
    const folder = temporaryFolder({ "CMakeLists.txt": project });
    const editor = await openEditor(folder);
    const { page } = editor;
    const shown = async (selector) => (await page.locator(`${selector}:visible`).allInnerTexts()).join("\n");
    const colourOf = (text) =>
      page
        .locator(".view-line span span", { hasText: text })
        .first()
        .evaluate((span) => getComputedStyle(span).color);

    await editor.openFile("CMakeLists.txt");
    await expect.poll(() => editor.editorText()).toContain("MI210/MI250/MI250X");
    await expect
      .poll(async () => new Set(await Promise.all([/cluster/, /find_package/, /build.for/].map(colourOf))).size)
      .toBe(3);

    await editor.goTo(5, 20);
    await editor.command("Show or Focus Hover");
    await expect.poll(() => shown(".monaco-hover")).toContain("Family: CDNA2");
    await editor.screenshot("editing-hover");
    await editor.press("Escape");

    async function quickFix(column, title) {
      const row = page.locator(".action-widget .monaco-list-row", { hasText: title });
      await editor.goTo(5, column);
      await editor.showQuickFixes();
      await row.waitFor();
      await editor.screenshot("editing-fix");
      while (!(await row.getAttribute("class")).includes("focused")) await editor.press("ArrowDown");
      await editor.press("Enter");
    }
    await quickFix(35, "Allow gfx1777");
    await expect.poll(async () => (await editor.problems()).join()).toMatch(/^(?!.*gfx1777).*gfx1003/);
    await editor.openFile("CMakeLists.txt");
    await quickFix(27, "Change to gfx1030");
    await expect.poll(() => editor.problems()).toEqual([]);

    await editor.goTo(5, 40);
    await editor.type(";mi300");
    await expect.poll(() => shown(".suggest-widget")).toMatch(/^gfx942/);
    await editor.screenshot("editing-completion");
    await editor.press("Enter");
    await editor.command("File: Save All Files");
    await expect
      .poll(() => readFileSync(join(folder, "CMakeLists.txt"), "utf8"))
      .toContain('"gfx90a;gfx1030;gfx1777;gfx942"');
    expect(JSON.parse(readFileSync(join(folder, ".rocm-lint.json"), "utf8"))).toEqual({ extraTargets: ["gfx1777"] });

    await editor.openFile(".rocm-lint.json");
    await editor.goTo(1, 2);
    await editor.press("Enter", "Control+Space");
    await expect.poll(() => shown(".suggest-widget")).toContain("exclude");
  });
});
