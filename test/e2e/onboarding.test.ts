import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, it } from "vitest";
import { toolchainNeeds } from "../build/support";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import { editorNeeds, openEditor } from "./support";

const holding = (text) => expect.stringContaining(text);

/** The installed extension, beside an empty one under the name of clangd's. */
function extensionsWithClangd() {
  const manifest = {
    publisher: "llvm-vs-code-extensions",
    name: "vscode-clangd",
    version: "1.0.0",
    engines: { vscode: "^1.91.0" },
    extensionKind: ["workspace"],
  };
  const extensions = temporaryFolder({ "clangd/package.json": JSON.stringify(manifest) });
  cpSync(inject("extensions"), extensions, { recursive: true });
  // Without its list, VS Code takes every folder for an extension.
  rmSync(join(extensions, "extensions.json"));
  return extensions;
}

const doneSteps = ({ page }) =>
  page
    .locator(".getting-started-step:has(.codicon.complete)")
    .evaluateAll((steps) => steps.map((step) => step.dataset.stepId.split("#").at(-1)));

async function openWalkthrough(editor) {
  await editor.command("Welcome: Open Walkthrough...");
  await editor.pick("Get Started with ROCm");
  await editor.page.locator(".getting-started-step", { hasText: "Run the tests" }).waitFor();
}

describeWith("a first project", { ...editorNeeds, ...toolchainNeeds }, () => {
  it("is made, built and tested along the walkthrough, and gets .clangd only when asked for", async () => {
    const parent = temporaryFolder({ "taken/notes.txt": "mine" });
    const editor = await openEditor(join(parent, "taken"), {
      extensions: extensionsWithClangd(),
      settings: { "rocm.installPath": "/usr" },
    });
    await editor.command("ROCm: New HIP Project");
    await editor.quickRows.filter({ hasText: "taken" }).waitFor();
    await editor.quickInput.getByRole("button", { name: "Create Here" }).click();
    await editor.quickInput.getByText("The name of the project").first().waitFor();
    await editor.filter("taken");
    await editor.quickInput.getByText("already exists").first().waitFor();
    await editor.filter("blur");
    await editor.quickInput.getByText("The name of the project").first().waitFor();
    await editor.press("Enter");
    await Promise.all([editor.page.waitForEvent("load"), editor.clickButton("Open")]);
    await expect.poll(() => editor.statusBar()).toContain("Select GPU");

    await openWalkthrough(editor);
    await expect.poll(() => doneSteps(editor)).toEqual(["project", "install"]);
    await editor.screenshot("walkthrough-start");
    await editor.command("ROCm: Build");
    await editor.filter("gfx90a");
    await editor.pick("gfx90a");
    await editor.acceptPicks();
    await expect.poll(() => editor.notifications()).toContainEqual(holding("Built for gfx90a"));
    await expect.poll(() => doneSteps(editor)).toEqual(["project", "install", "target", "build"]);

    const folder = join(parent, "blur");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("Point clangd"));
    await editor.screenshot("walkthrough-built");
    await editor.clickButton("No");
    expect(readFileSync(join(folder, "build/.rocm-clangd/compile_commands.json"), "utf8")).toContain("--rocm-path");

    await Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);
    await expect.poll(() => editor.statusBar()).toContain("gfx90a");
    await editor.command("ROCm: Run GPU Tests");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("passed"));
    await expect.poll(() => doneSteps(editor)).toContain("test");
    await editor.command("Notifications: Show Notifications");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("passed"));
    expect(await editor.notifications()).not.toContainEqual(holding("Point clangd"));
    expect(existsSync(join(folder, ".clangd"))).toBe(false);

    writeFiles(folder, { ".clangd": "# mine\n" });
    await editor.command("ROCm: Set Up clangd");
    await expect.poll(() => readFileSync(join(folder, ".clangd"), "utf8")).toMatch(/^# mine\n.*build\/\.rocm-clangd/s);
  });
});
