import { createConnection } from "vscode-languageserver/node.js";

const connection = createConnection();
connection.onInitialize(() => ({ capabilities: {} }));
connection.listen();
