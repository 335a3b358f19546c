import { basename } from "node:path";
import { DidChangeWatchedFilesNotification, FileChangeType, TextDocumentSyncKind } from "vscode-languageserver";
import { configName } from "../workspace/disk";
import { pathOf } from "./paths";
import { Publisher } from "./publisher";
import type { Feature } from "./session";
import { WorkspaceCheck } from "./workspaceCheck";

/** Publishes diagnostics, and again after each change of a document, a file, a config or the settings. */
export const checking: Feature = (session) => {
  const { connection, documents, pace } = session;
  const workspaceCheck = new WorkspaceCheck(session);
  const publisher = new Publisher(session, workspaceCheck);
  const threads = [session.thread, workspaceCheck.thread];
  let timer: NodeJS.Timeout | undefined;

  async function refresh(): Promise<void> {
    await pace.timing(() => publisher.refresh());
    if (await workspaceCheck.update()) await publisher.refresh();
  }

  /** `isUrgent` where what is being checked is outdated. Other files may change without end, as during a build. */
  function refreshSoon(isUrgent: boolean): void {
    if (timer && !isUrgent) return;
    if (isUrgent) publisher.abandon();
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      // It would only fail again.
      if (session.thread.hasFailed && !isUrgent) return;
      refresh().catch((error) => connection.console.error(String(error)));
    }, pace.pauseMilliseconds);
  }

  function changed(path: string, madeOrRemoved = false, isUrgent = session.open.has(path)): void {
    const isConfig = basename(path) === configName;
    for (const thread of threads) {
      thread.changed(path, madeOrRemoved);
      if (isConfig) thread.reconfigured();
    }
    refreshSoon(isConfig || isUrgent);
  }

  function settingsChanged(pushed?: unknown): void {
    session.settings.changed(pushed);
    for (const thread of threads) thread.reconfigured();
    refreshSoon(true);
  }

  /** No event tells of a change behind a link, outside the watched folders or in an install. */
  function lookAgain(alsoAtSettings: boolean): void {
    for (const thread of threads) thread.distrustFiles();
    if (alsoAtSettings) settingsChanged();
    else refreshSoon(false);
  }

  const { didChangeWatchedFiles, workspaceFolders } = session.client.workspace ?? {};
  const canWatch = didChangeWatchedFiles?.dynamicRegistration === true;
  documents.onDidSave(() => lookAgain(!canWatch));
  if (!canWatch) documents.onDidOpen(() => lookAgain(true));
  documents.onDidChangeContent(({ document }) => {
    const path = pathOf(document.uri);
    if (!path) return;
    if (session.open.has(path)) session.thread.interrupt(path);
    session.open.set(path, document);
    pace.noteEdit();
    changed(path);
  });
  documents.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (path && session.open.delete(path)) changed(path, false, true);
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
    // A project may read any file: an included script, a C++ source, a whole folder.
    const watchers = [{ globPattern: "**/*" }];
    if (canWatch) {
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
    }
    if (!workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      for (const folder of removed.flatMap(({ uri }) => pathOf(uri) ?? [])) session.folders.delete(folder);
      for (const folder of added.flatMap(({ uri }) => pathOf(uri) ?? [])) session.folders.add(folder);
      settingsChanged();
    });
  });
  session.commands.set("rocm.server.checkWorkspace", () => {
    lookAgain(true);
    return workspaceCheck.run().finally(() => publisher.refresh());
  });

  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
};
