import { createConnection, ErrorCodes, ResponseError, type ServerCapabilities } from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { checking } from "./checking";
import { codeActions } from "./codeActions";
import { completion } from "./completion";
import { describeProject } from "./describeProject";
import { editorTraitsOf } from "./editorTraits";
import { hover } from "./hover";
import { inlayHints } from "./inlayHints";
import { registerMachineRequests } from "./machineRequests";
import { pathOf } from "./paths";
import { semanticTokens } from "./semanticTokens";
import { Session, type Feature } from "./session";

const features: Feature[] = [checking, describeProject, codeActions, hover, completion, inlayHints, semanticTokens];

const connection = createConnection();
registerMachineRequests(connection);

connection.onInitialize(({ capabilities: client, workspaceFolders, rootUri, initializationOptions }) => {
  const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
  const folders = new Set(uris.flatMap((uri) => pathOf(uri) ?? []));
  const session = new Session(connection, client, folders, editorTraitsOf(initializationOptions));
  session.settings.changed(initializationOptions?.rocm);
  const capabilities: ServerCapabilities = Object.assign({}, ...features.map((feature) => feature(session)));

  connection.onExecuteCommand(({ command, arguments: args = [] }) => {
    const run = session.commands.get(command);
    return run ? run(...args) : new ResponseError(ErrorCodes.InvalidParams, `Unknown command ${command}`);
  });
  capabilities.executeCommandProvider = { commands: [...session.commands.keys()] };
  return { capabilities, serverInfo: { name: "rocm-language-server", version } };
});

connection.listen();
