import { execaNode } from "execa";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { temporaryFolder } from "../../support/folders";

const modernEditor = {
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
    inlayHint: { refreshSupport: true },
  },
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true },
  },
  window: { workDoneProgress: true },
};

/** An editor as the server sees it. Files are named relative to `root`. */
class Client {
  /** Every request and notification from the server, as `{ method, params }`. */
  received = [];
  #documents = new Map();
  #published = new Map();
  #waiting = [];

  constructor(connection, root, settings) {
    Object.assign(this, { connection, root, settings });
    connection.onRequest((method, params) => {
      this.received.push({ method, params });
      return method === "workspace/configuration" ? params.items.map(() => this.settings) : null;
    });
    connection.onNotification((method, params) => {
      this.received.push({ method, params });
      if (method !== "textDocument/publishDiagnostics") return;
      this.#published.set(this.nameOf(params.uri), params);
      for (const wake of this.#waiting.splice(0)) wake();
    });
    connection.listen();
  }

  uriOf(name) {
    return URI.file(join(this.root, name)).toString();
  }

  nameOf(uri) {
    return relative(this.root, URI.parse(uri).fsPath);
  }

  /** The file as the editor has it: open, or else on disk. */
  document(name) {
    const onDisk = () => TextDocument.create(this.uriOf(name), "", 0, readFileSync(join(this.root, name), "utf8"));
    return this.#documents.get(name) ?? onDisk();
  }

  /** Opens a file, or replaces the text of an open one. Nothing is saved. */
  async open(name, text = this.document(name).getText()) {
    const [uri, version] = [this.uriOf(name), (this.#documents.get(name)?.version ?? 0) + 1];
    this.#documents.set(name, TextDocument.create(uri, "", version, text));
    const textDocument = { uri, version };
    await (version === 1
      ? this.notify("textDocument/didOpen", { textDocument: { ...textDocument, languageId: "", text } })
      : this.notify("textDocument/didChange", { textDocument, contentChanges: [{ text }] }));
  }

  async close(name) {
    this.#documents.delete(name);
    this.#published.delete(name);
    await this.notify("textDocument/didClose", { textDocument: { uri: this.uriOf(name) } });
  }

  async changeSettings(settings) {
    this.settings = settings;
    await this.notify("workspace/didChangeConfiguration", { settings: { rocm: settings } });
  }

  /** Waits for diagnostics of the file's current version that pass `wanted`. */
  async diagnostics(name, wanted = () => true) {
    for (;;) {
      const { version, diagnostics } = this.#published.get(name) ?? {};
      if (diagnostics && version === this.#documents.get(name)?.version && wanted(diagnostics)) return diagnostics;
      await new Promise((wake) => this.#waiting.push(wake));
    }
  }

  notify(method, params) {
    return this.connection.sendNotification(method, params);
  }

  request(method, params) {
    return this.connection.sendRequest(method, params);
  }

  /** A `textDocument/` request, such as `ask("hover", name, { position })`. */
  ask(method, name, params = {}) {
    return this.request(`textDocument/${method}`, { textDocument: { uri: this.uriOf(name) }, ...params });
  }
}

/**
 * Starts the built server over stdio on a new folder that holds `files`, until the running test ends.
 * `settings` is the `rocm` section.
 */
export async function startServer(
  files = {},
  { settings = {}, capabilities = modernEditor, initializationOptions, env } = {},
) {
  const root = temporaryFolder(files);
  const server = execaNode("dist/server.js", ["--stdio"], {
    env: { ROCM_DEBOUNCE_MS: "0", ...env },
    reject: false,
    buffer: false,
  });
  const client = new Client(createProtocolConnection(server.stdout, server.stdin), root, settings);
  onTestFinished(async () => {
    client.connection.dispose();
    server.kill();
    await server;
  });
  const uri = client.uriOf("");
  const { capabilities: offered } = await client.request("initialize", {
    processId: null,
    rootUri: uri,
    workspaceFolders: [{ uri, name: "project" }],
    capabilities,
    initializationOptions,
  });
  client.capabilities = offered;
  await client.notify("initialized", {});
  return client;
}
