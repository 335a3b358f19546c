import { createConnection } from "vscode-languageserver/node";

const connection = createConnection();
connection.onInitialize(() => ({ capabilities: {} }));
connection.listen();
