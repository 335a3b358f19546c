import { execa } from "execa";
import { delimiter, join } from "node:path";
import { findProgram } from "../../support/programs";

const root = process.env.ROCM_TEST_CODE_SERVER;

export const chromiumPath = findProgram("chromium") ?? findProgram("chromium-browser");

/** For `describeWith`. */
export const editorNeeds = { "code-server (ROCM_TEST_CODE_SERVER)": root, Chromium: chromiumPath };

/** Runs code-server with all its state in `home`, as the leader of a process group of its own. */
export function codeServer(home, extensions, args, env = {}) {
  const bin = join(root, "bin");
  const state = ["--config", join(home, "config.yaml"), "--user-data-dir", home, "--extensions-dir", extensions];
  return execa(join(bin, "code-server"), [...state, ...args], {
    env: {
      XDG_DATA_HOME: home,
      // Inherited from a terminal of VS Code, it would send the command to that window.
      VSCODE_IPC_HOOK_CLI: undefined,
      // Otherwise extensions get the environment of a login shell, whose profile may replace PATH.
      VSCODE_CLI: "1",
      EXTENSIONS_GALLERY: "{}",
      ...env,
      PATH: [bin, env.PATH ?? process.env.PATH].join(delimiter),
    },
    detached: true,
    stdin: "ignore",
  });
}

/** Serves on a free loopback port. */
export async function serve(home, extensions, { trusted, env }) {
  const args = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
  const server = codeServer(home, extensions, trusted ? [...args, "--disable-workspace-trust"] : args, env);
  const ended = server.catch((failure) => failure);
  // The launcher is a shell script, so only a signal to the group reaches the server and its extension hosts.
  const stop = async () => {
    process.kill(-server.pid, "SIGKILL");
    await ended;
  };
  const listening = new Promise((resolve) => {
    let log = "";
    server.stdout.on("data", (chunk) => {
      log += chunk;
      const url = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log)?.[1];
      if (url) resolve(url);
    });
  });
  const outcome = await Promise.race([listening, ended]);
  if (typeof outcome !== "string") throw new Error(`code-server did not start: ${outcome.stdout}\n${outcome.stderr}`);
  return { url: outcome, stop };
}
