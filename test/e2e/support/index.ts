import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { inject, onTestFinished } from "vitest";
import { writeFiles } from "../../support/folders";
import { chromiumPath, serve } from "./codeServer";
import { Editor } from "./editor";

export { editorNeeds } from "./codeServer";

const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "terminal.integrated.gpuAcceleration": "off",
  "workbench.colorTheme": "Dark Modern",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

const browserFlags = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/**
 * Opens a folder or a `.code-workspace` file in a new VS Code that has the packaged extension, until the running
 * test ends. `settings` are user settings and `env` is added to the editor's environment.
 */
export async function openEditor(
  path,
  { trusted = true, settings = {}, env = {}, extensions = inject("extensions") } = {},
) {
  const home = await mkdtemp(join(tmpdir(), "rocm-editor-"));
  onTestFinished(() => rm(home, { recursive: true, force: true, maxRetries: 5 }));
  writeFiles(home, { "User/settings.json": JSON.stringify({ ...quietSettings, ...settings }) });

  const server = await serve(home, extensions, { trusted, env });
  onTestFinished(server.stop);
  const browser = await chromium.launch({ executablePath: chromiumPath, args: browserFlags });
  onTestFinished(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  const editor = new Editor(page);
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await editor.screenshot(`failed-${task.name.replace(/\W+/g, "-")}`);
  });

  const query = new URLSearchParams({ [path.endsWith(".code-workspace") ? "workspace" : "folder"]: path });
  await page.goto(`${server.url}/?${query.toString().replaceAll("+", "%20")}`);
  await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  return editor;
}
