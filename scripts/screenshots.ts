// Takes the pictures of the README and the walkthrough: npm run screenshots
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { toolchainNeeds } from "../test/build/support";
import { editorNeeds, openEditor } from "../test/e2e/support";
import { temporaryFolder } from "../test/support/folders";
import { describeWith } from "../test/support/needs";

const size = { width: 1000, height: 600 };
const holding = (text) => expect.stringContaining(text);

async function openExample(name) {
  const folder = join(temporaryFolder(), name);
  cpSync(join("examples", name), folder, { recursive: true });
  const settings = {
    "rocm.installPath": "/usr",
    "breadcrumbs.enabled": false,
    "editor.occurrencesHighlight": "off",
    "editor.stickyScroll.enabled": false,
    "editor.wordWrap": "on",
  };
  const editor = await openEditor(folder, { settings });
  await editor.page.setViewportSize(size);
  await editor.command("View: Toggle Primary Side Bar Visibility");
  return editor;
}

/** Drags an edge of the window's parts, from a point on it. */
async function drag({ page }, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x ?? from.x, to.y ?? from.y, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(0, size.height / 2 + 100);
}

async function resizePanel(editor, height) {
  const panel = await editor.page.locator(".part.panel").boundingBox();
  await drag(editor, { x: size.width / 2, y: panel.y }, { y: panel.y + panel.height - height });
}

async function resizeSideBar(editor, width) {
  const bar = await editor.page.locator(".part.sidebar").boundingBox();
  await drag(editor, { x: bar.x + bar.width, y: size.height / 2 }, { x: bar.x + width });
}

/** The window, without its title bar unless a list hangs from it. */
async function capture({ page }, name) {
  const { height: y } = await page.locator(".part.titlebar").boundingBox();
  const isPicking = await page.locator(".quick-input-widget").isVisible();
  const clip = isPicking ? undefined : { x: 0, y, width: size.width, height: size.height - y };
  await page.screenshot({
    path: `docs/images/${name}.png`,
    clip,
    animations: "disabled",
    style: ".terminal-resize-overlay { display: none !important; }",
  });
}

describeWith("screenshots", { ...editorNeeds, ...toolchainNeeds }, () => {
  it("of findings", async () => {
    const editor = await openExample("mistakes");
    await editor.openFile("CMakeLists.txt");
    await expect.poll(() => editor.problems()).toContainEqual(holding("gfx924"));
    await resizePanel(editor, 245);
    await editor.openFile("CMakeLists.txt");
    await editor.goTo(5, 27);
    await editor.command("Show or Focus Hover");
    await editor.page.locator(".monaco-hover", { hasText: "Quick Fix" }).waitFor();
    await capture(editor, "diagnostics");
  });

  it("of choosing, building and testing", async () => {
    const editor = await openExample("saxpy");
    await editor.openFile("src/saxpy.hip");
    await editor.clickStatus("Select GPU");
    await editor.filter("MI250");
    await editor.pick("gfx90a");
    await editor.acceptPicks();
    await editor.clickStatus("gfx90a");
    await expect.poll(() => editor.picks()).toContainEqual(holding("gfx90a"));
    await capture(editor, "targets");
    await editor.press("Escape");

    await editor.openFile("src/saxpy.hip");
    await editor.command("ROCm: Build");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("Built for gfx90a"));
    // Low enough to leave out the commands, which name the temporary folder.
    await resizePanel(editor, 205);
    await editor.command("Notifications: Clear All Notifications");
    await capture(editor, "build");

    await editor.command("ROCm: Run GPU Tests");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("passed"));
    await editor.command("View: Toggle Panel Visibility");
    await expect.poll(() => editor.tests()).toContainEqual(holding("Passed: saxpy.host"));
    await resizeSideBar(editor, 440);
    await capture(editor, "testing");
  });
});
