import { execa } from "execa";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import manifest from "../../../package.json";
import { codeServer, editorNeeds } from "./codeServer";

/** Packages the extension and installs it, once for all the editor tests of a run. */
export default async function installExtension(project) {
  if (!Object.values(editorNeeds).every(Boolean)) return;
  const home = await mkdtemp(join(tmpdir(), "rocm-vsix-"));
  const extensions = join(home, "extensions");
  await execa("npm", ["run", "package"]);
  await codeServer(home, extensions, ["--install-extension", resolve(`${manifest.name}-${manifest.version}.vsix`)]);
  project.provide("extensions", extensions);
  return () => rm(home, { recursive: true, force: true });
}
