import { EventEmitter, Uri, workspace, type ExtensionContext, type TextDocument } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, TransportKind } from "vscode-languageclient/node";
import type { Requests } from "../../server/src/protocol";
import { documentSelector, needsServer } from "./documents";
import { editorTraits } from "./editorTraits";
import { log } from "./log";

// Without this flag WebAssembly cannot start under the `ulimit -v` that cluster login nodes set.
const execArgv = ["--disable-wasm-trap-handler"].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));

/** The language server. It starts when a document or a request first needs it. */
export class Server {
  /** Gives the install that applies to a folder, also where its settings name none. */
  installPath: (scope?: Uri) => Promise<string | undefined> = async () => undefined;

  private readonly client: LanguageClient;
  private readonly started = new EventEmitter<void>();
  private starting?: Promise<void>;
  readonly onDidStart = this.started.event;

  constructor(context: ExtensionContext) {
    const module = context.asAbsolutePath("dist/server.js");
    this.client = new LanguageClient(
      "rocm",
      "ROCm Authoring",
      { module, transport: TransportKind.ipc, options: { execArgv, cwd: context.extensionPath } },
      {
        documentSelector,
        outputChannel: log,
        initializationOptions: editorTraits,
        middleware: {
          workspace: {
            configuration: async (params, token, next) => {
              const sections = await next(params, token);
              if (!Array.isArray(sections)) return sections;
              return Promise.all(
                params.items.map(({ section, scopeUri }, index) =>
                  section === "rocm" ? this.withInstall(sections[index], scopeUri) : sections[index],
                ),
              );
            },
          },
        },
      },
    );

    const startFor = (document: TextDocument) => {
      if (!this.starting && needsServer(document)) this.start().catch((error: Error) => log.error(error));
    };
    workspace.textDocuments.forEach(startFor);
    context.subscriptions.push(
      this.client,
      this.started,
      workspace.onDidOpenTextDocument(startFor),
      workspace.onDidChangeTextDocument(({ document }) => startFor(document)),
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("rocm") && this.settingsChanged()),
    );
  }

  get isRunning(): boolean {
    return this.client.isRunning();
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
  ): Promise<Requests[Method]["result"]> {
    await this.start();
    return this.client.sendRequest(method, params);
  }

  async executeCommand(command: string): Promise<unknown> {
    await this.start();
    return this.client.sendRequest("workspace/executeCommand", { command });
  }

  /** Makes the server pull its settings again. */
  settingsChanged(): void {
    if (this.isRunning) void this.client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  private start(): Promise<void> {
    return (this.starting ??= this.client.start().then(() => this.started.fire()));
  }

  private async withInstall(settings: { installPath?: string }, scopeUri?: string) {
    const installPath = await this.installPath(scopeUri ? Uri.parse(scopeUri) : undefined).catch((error: Error) =>
      log.error(error),
    );
    return { ...settings, installPath: installPath ?? settings.installPath };
  }
}
