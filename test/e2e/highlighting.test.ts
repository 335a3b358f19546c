import { expect, it } from "vitest";
import { expand } from "../snippets/support";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { editorNeeds, openEditor } from "./support";

const files = {
  "app.spec": `${expand("rpmspec", "rocm-targets")}\n${expand("rpmspec", "rocm-spec")}`,
  "main.hip": `${expand("cpp", "hip-reduce")}\n\nvoid run() {\n${expand("cpp", "hip-launch")}\n}\n`,
  "targets.py": 'targets = ["gfx90a:xnack+", "other"]\n',
  "empty.hip": "",
};

/** The colour of the first token on screen that holds `text`. */
function colourOf(editor, text) {
  const token = editor.page.locator(".editor-instance .view-line > span > span", { hasText: text }).first();
  return token.evaluate((element) => getComputedStyle(element).color);
}

describeWith("highlighting and snippets in the editor", editorNeeds, () => {
  it("colours specs and ROCm's words under the editor's own grammars, and inserts a snippet", async () => {
    const editor = await openEditor(temporaryFolder(files));
    const contrasts = [
      ["app.spec", "BuildRequires", "rocm-hip-devel"],
      ["main.hip", "<<<", "partial"],
      ["targets.py", "gfx90a", "other"],
    ];
    for (const [name, word, plain] of contrasts) {
      await editor.openFile(name);
      await expect.poll(async () => (await colourOf(editor, word)) !== (await colourOf(editor, plain))).toBe(true);
      await editor.screenshot(`highlighting-${name}`);
    }

    await editor.openFile("empty.hip");
    await editor.command("Snippets: Insert Snippet");
    await editor.filter("hip-check");
    await editor.pick("hip-check");
    await expect.poll(() => editor.editorText()).toBe(expand("cpp", "hip-check"));
  });
});
