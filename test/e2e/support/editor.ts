import { basename } from "node:path";
import { vi } from "vitest";

const retry = (attempt) => vi.waitFor(attempt, { timeout: 120_000, interval: 250 });
const briefly = { timeout: 5_000 };
const tidy = (text) => text.replace(/\s+/g, " ").trim();

/**
 * A VS Code window, driven as a user would. Actions wait for what they need. Readers return what is shown now, so
 * assert on them with `expect.poll`.
 */
export class Editor {
  constructor(page) {
    this.page = page;
    this.quickInput = page.locator(".quick-input-widget");
    this.quickRows = this.quickInput.locator(".quick-input-list .monaco-list-row");
  }

  /** Runs a command by its whole title in the palette, such as "ROCm: Build". */
  async command(title) {
    await this.#quickOpen(`>${title}`, title);
  }

  /** Opens a file by its path in the workspace. */
  async openFile(path) {
    await this.#quickOpen(path, basename(path));
    await this.page.locator(`.editor-instance .monaco-editor.focused[data-uri$="${encodeURI(path)}"]`).waitFor();
  }

  // The list is not refreshed when an extension registers a command, so each attempt opens it anew.
  async #quickOpen(query, label) {
    const row = this.quickRows.filter({ has: this.page.locator(".label-name").getByText(label, { exact: true }) });
    await retry(async () => {
      if (await this.quickInput.isVisible()) await this.press("Escape");
      await this.press("F1");
      await this.quickInput.locator(".quick-input-box input").fill(query, briefly);
      await row.first().waitFor(briefly);
    });
    await row.first().click();
  }

  /** Puts the cursor of the active editor at a line and column, both from 1. */
  async goTo(line, column = 1) {
    await this.press("Control+g");
    await this.filter(`:${line}:${column}`);
    await this.quickRows.filter({ hasText: new RegExp(`line ${line}\\b`) }).waitFor();
    await this.press("Enter");
    await this.quickInput.waitFor({ state: "hidden" });
  }

  // Shortly after the cursor moves VS Code asks for fixes by itself, which cancels a request that is still under way.
  async showQuickFixes() {
    await retry(async () => {
      await this.press("Control+.");
      await this.page.locator(".action-widget .monaco-list-row").first().waitFor(briefly);
    });
  }

  async type(text) {
    await this.page.keyboard.type(text);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The visible lines of the active editor. */
  async editorText() {
    const lines = await this.#rows(".editor-group-container.active .editor-instance .view-line");
    return lines.join("\n").replaceAll("\u00a0", " ");
  }

  /** Replaces the text of the open quick pick or input box. */
  async filter(text) {
    await this.quickInput.locator(".quick-input-box input").fill(text);
  }

  /** The visible rows of the open quick pick. */
  async picks() {
    if (!(await this.quickInput.isVisible())) return [];
    return (await this.#rows(".quick-input-list .monaco-list-row")).map(tidy);
  }

  /** Clicks the first row that holds `text`: that chooses it or, where many can be chosen, ticks it. */
  async pick(text) {
    await this.quickRows.filter({ hasText: text }).first().locator(".label-name").first().click();
  }

  /** Presses OK in a quick pick where many can be chosen. */
  async acceptPicks() {
    await this.quickInput.getByRole("button", { name: "OK", exact: true }).click();
  }

  /** Answers the dialog that asks for a folder, which has an OK button. */
  async chooseFolder(path) {
    const ok = this.quickInput.getByRole("button", { name: "OK", exact: true });
    await this.quickRows.getByText("..", { exact: true }).waitFor();
    await this.filter(`${path}/`);
    await retry(async () => {
      if (await ok.isVisible()) await ok.click(briefly);
      await ok.waitFor({ state: "hidden", ...briefly });
    });
  }

  async statusBar() {
    return (await this.page.locator(".statusbar-item:visible").allInnerTexts()).map(tidy).filter(Boolean);
  }

  async clickStatus(text) {
    await this.page.locator(".statusbar-item", { hasText: text }).first().click();
  }

  /** The visible rows of the Problems panel, which it opens: each file's row, then its problems. */
  async problems() {
    if (!(await this.page.locator(".markers-panel").isVisible())) {
      await this.page.locator('[id="status.problems"]').click();
    }
    return (await this.#rows(".markers-panel .monaco-list-row")).map(tidy);
  }

  /** The messages of the notifications and the dialog on show. */
  async notifications() {
    const messages = this.page.locator(".notification-list-item-message:visible, .dialog-message-container");
    return (await messages.allInnerTexts()).map(tidy);
  }

  /** Presses a button of a notification or a dialog. */
  async clickButton(name) {
    const holders = this.page.locator(".notification-list-item, .monaco-dialog-box");
    await holders.getByRole("button", { name, exact: true }).first().click();
  }

  /** All the text of the terminal on show, with its scrollback and with wrapped lines joined. */
  async terminalText() {
    return this.page.locator(".terminal-wrapper.active").evaluateAll((wrappers) => {
      const buffer = wrappers[0]?.xterm?.buffer.active;
      let text = "";
      for (let row = 0; row < (buffer?.length ?? 0); row++) {
        const wraps = buffer.getLine(row + 1)?.isWrapped;
        text += buffer.getLine(row).translateToString(!wraps) + (wraps ? "" : "\n");
      }
      return text.trimEnd();
    });
  }

  /** The rows of the Testing view, which it unfolds, each as its state and text: "Failed: sum". */
  async tests() {
    const folded = this.page.locator(".test-explorer .monaco-tl-twistie.collapsed");
    if (await folded.first().isVisible()) await folded.first().click(briefly);
    return this.page.locator(".test-explorer .monaco-list-row").evaluateAll((rows) =>
      rows.map((row) => {
        const state = /\((Passed|Failed|Errored|Skipped|Running|Queued|Not yet run)\)/.exec(row.ariaLabel)?.[1];
        return `${state}: ${row.querySelector(".label")?.textContent ?? row.textContent}`;
      }),
    );
  }

  /** Presses a button, such as "Run Test", on a row of the Testing view. */
  async clickOnTest(name, button) {
    const row = this.page.locator(".test-explorer .monaco-list-row", { hasText: name }).first();
    await row.hover();
    await row.getByRole("button", { name: button }).first().click();
  }

  /** Trusts a folder that was opened with `trusted: false`. */
  async trust() {
    await this.command("Workspaces: Manage Workspace Trust");
    await this.page
      .locator(".workspace-trust-editor")
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await this.page.getByText(/^You trust this/).waitFor();
    const modal = this.page.locator(".monaco-modal-editor-block");
    await modal
      .getByRole("button", { name: /^Close/ })
      .first()
      .click();
    await modal.waitFor({ state: "hidden" });
  }

  async screenshot(name) {
    await this.page.screenshot({ path: `test-results/${name}.png` });
  }

  // VS Code recycles the rows of its lists, so their order in the document is not their order on the screen.
  async #rows(selector) {
    return this.page
      .locator(selector)
      .evaluateAll((rows) =>
        rows.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top).map((row) => row.innerText),
      );
  }
}
