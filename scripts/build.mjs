import { build } from "esbuild";
import { copyFile, mkdir } from "node:fs/promises";

const grammars = ["cmake", "python", "scheme", "nix"];

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  outdir: "dist",
  minify: true,
  mainFields: ["module", "main"],
  // Its ES module build needs import.meta.url, which a CommonJS bundle lacks.
  alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
  define: { BUNDLE_DIRECTORY: "__dirname" },
  logLevel: "warning",
};

await mkdir("dist/grammars", { recursive: true });
await Promise.all([
  build({ ...shared, entryPoints: { extension: "client/src/extension.ts" }, external: ["vscode"] }),
  build({
    ...shared,
    entryPoints: { server: "server/src/lsp/main.ts", cli: "server/src/cli/main.ts" },
    banner: { js: "#!/usr/bin/env node" },
  }),
  copyFile("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/grammars/runtime.wasm"),
  ...grammars.map((name) =>
    copyFile(`node_modules/tree-sitter-wasm/out/${name}/tree-sitter-${name}.wasm`, `dist/grammars/${name}.wasm`),
  ),
]);
