import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// The invariants of docs/architecture.md.
const processes = {
  regex: "^(execa|(node:)?(child_process|vm|cluster))$",
  message: "The server starts no process and evaluates no user code.",
};
const inputOutput = {
  regex: "^(globby|@nodelib/fs.walk|(node:)?(fs|fs/promises|net|https?|os))$",
  message: "Readers and rules do no I/O: files come through the injected source.",
};
const editors = { regex: "^vscode($|-language)|/(lsp|cli)/", message: "Only lsp/ and the client know of editors." };
const formats = { regex: "/(formats|languages)/", message: "A rule sees the model, never a format." };
const rawProcesses = { regex: "^(node:)?child_process$", message: "Start processes through execa." };
const serverCode = {
  regex: "server/src/",
  allowTypeImports: true,
  message: "The client takes only protocol types from the server.",
};
const serverInternals = { regex: "server/src/(?!protocol)", message: serverCode.message };
const vscode = { regex: "^vscode", message: "This folder runs without VS Code, so it is tested on real toolchains." };

const forbid = (files, ...patterns) => ({
  files,
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

export default defineConfig(
  globalIgnores(["dist", "test-results", "**/fixtures"]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "no-eval": "error", "no-new-func": "error" },
  },
  forbid(["server/src/**"], processes),
  forbid(["server/src/{catalog,values,model,languages,formats,editing}/**"], processes, inputOutput, editors),
  forbid(["server/src/rules/**"], processes, inputOutput, editors, formats),
  forbid(["client/src/**"], rawProcesses, serverCode, serverInternals),
  forbid(["client/src/{build,ctest}/**"], rawProcesses, serverCode, serverInternals, vscode),
);
