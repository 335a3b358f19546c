import { basename } from "node:path";
import { DidChangeWatchedFilesNotification, FileChangeType, TextDocumentSyncKind } from "vscode-languageserver";
import { kindOf } from "../formats";
import { configName } from "../workspace/disk";
import { Publisher } from "./publisher";
import { pathOf, type Feature } from "./session";
import { WorkspaceCheck } from "./workspaceCheck";

/** Publishes diagnostics, and again after each change of a document, a file, a config or the settings. */
export const checking: Feature = (session) => {
  const { connection, documents, workspace, pace } = session;
  const workspaceCheck = new WorkspaceCheck(session);
  const publisher = new Publisher(session, workspaceCheck);
  let timer: NodeJS.Timeout | undefined;

  async function refresh(): Promise<void> {
    await pace.timing(() => publisher.refresh());
    if (await workspaceCheck.update()) await publisher.refresh();
  }

  function refreshSoon(): void {
    publisher.abandon();
    clearTimeout(timer);
    timer = setTimeout(
      () => refresh().catch((error) => connection.console.error(String(error))),
      pace.pauseMilliseconds,
    );
  }

  function forgetFindings(): void {
    session.forgetFindings();
    workspaceCheck.reconfigured();
  }

  function changed(path: string, madeOrRemoved = false): void {
    const isConfig = basename(path) === configName;
    if (isConfig) forgetFindings();
    workspaceCheck.changed(path, madeOrRemoved);
    if (workspace.changed(path, madeOrRemoved) || isConfig || kindOf(path) || workspaceCheck.isActive) refreshSoon();
  }

  function settingsChanged(pushed?: unknown): void {
    session.settings.changed(pushed);
    forgetFindings();
    refreshSoon();
  }

  documents.onDidChangeContent(({ document }) => {
    const path = pathOf(document.uri);
    if (!path) return;
    session.open.set(path, document);
    pace.noteEdit();
    changed(path);
  });
  documents.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (path && session.open.delete(path)) changed(path);
  });
  documents.listen(connection);

  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri, type } of changes) {
      const path = pathOf(uri);
      if (path) changed(path, type !== FileChangeType.Changed);
    }
  });
  connection.onDidChangeConfiguration(({ settings }) => settingsChanged(settings?.rocm));
  connection.onInitialized(() => {
    const { didChangeWatchedFiles, workspaceFolders } = session.client.workspace ?? {};
    // A project may read any file: an included script, a C++ source, a whole folder.
    const watchers = [{ globPattern: "**/*" }];
    if (didChangeWatchedFiles?.dynamicRegistration) {
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
    }
    if (!workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      for (const folder of removed.flatMap(({ uri }) => pathOf(uri) ?? [])) session.folders.delete(folder);
      for (const folder of added.flatMap(({ uri }) => pathOf(uri) ?? [])) session.folders.add(folder);
      if (removed.length > 0) workspaceCheck.stop();
      settingsChanged();
    });
  });
  session.commands.set("rocm.server.checkWorkspace", () => workspaceCheck.run().finally(() => publisher.refresh()));

  return {
    textDocumentSync: TextDocumentSyncKind.Incremental,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
};
