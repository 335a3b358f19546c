import { createConnection } from "vscode-languageserver/node";
import { registerMachineRequests } from "./machineRequests";

const connection = createConnection();
connection.onInitialize(() => ({ capabilities: {} }));
registerMachineRequests(connection);
connection.listen();
