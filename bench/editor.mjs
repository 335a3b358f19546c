import { execa } from "execa";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver/node.js";

export const ourServer = ["node", "dist/server.js", "--stdio"];

/** Starts a language server on a folder, and gives the least of an editor once it has answered `initialize`. */
export async function connect([program, ...args], folder) {
  const server = execa(program, args, { env: { ROCM_DEBOUNCE_MS: "0" }, reject: false, buffer: false });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const waiting = new Map();
  connection.onRequest(() => null);
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, version, diagnostics }) =>
    waiting.get(`${uri} ${version}`)?.(diagnostics),
  );
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: pathToFileURL(folder).href,
    capabilities: {},
  });
  await connection.sendNotification("initialized", {});

  const versions = new Map();
  return {
    request: (method, params) => connection.sendRequest(method, params),
    mebibytes: () => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024,

    /** Opens or changes a file, and waits for its diagnostics. */
    async edit(path, text) {
      const uri = pathToFileURL(path).href;
      const version = (versions.get(uri) ?? 0) + 1;
      versions.set(uri, version);
      const published = new Promise((resolve) => waiting.set(`${uri} ${version}`, resolve));
      await (version === 1
        ? connection.sendNotification("textDocument/didOpen", { textDocument: { uri, version, languageId: "", text } })
        : connection.sendNotification("textDocument/didChange", {
            textDocument: { uri, version },
            contentChanges: [{ text }],
          }));
      return published.finally(() => waiting.delete(`${uri} ${version}`));
    },

    async close() {
      connection.dispose();
      server.kill();
      await server;
    },
  };
}
