import { build, transform } from "esbuild";
import { execaNode } from "execa";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { grammars, noticesFor } from "./notices.mjs";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  outdir: "dist",
  minify: true,
  mainFields: ["module", "main"],
  metafile: true,
  logLevel: "warning",
};

// Without this flag WebAssembly cannot start under the `ulimit -v` that cluster login nodes set.
const shebang = "#!/usr/bin/env -S node --disable-wasm-trap-handler\n";

const withoutSources = (key, value) => (key === "sources" ? undefined : value);

/** JSON.parse reads the catalog faster than JavaScript's parser does. Only people and tests read a fact's sources. */
const catalogAsText = {
  name: "catalog-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /catalog.data.\w+\.json$/ }, async ({ path }) => {
      const compact = JSON.stringify(JSON.parse(await readFile(path, "utf8")), withoutSources);
      return { contents: `export default JSON.parse(${JSON.stringify(compact)})` };
    });
  },
};

// esbuild exports through getters, which every call into another chunk would pay for. No export of ours is reassigned.
const plainExports = "module.exports={...module.exports,__esModule:true};";

/**
 * Each `import()` gets a file of its own, so that a run loads only the formats that it meets.
 * esbuild splits only ES modules, and Node starts faster with CommonJS, hence the second pass.
 */
async function buildServer() {
  const result = await build({
    ...shared,
    entryPoints: {
      server: "server/src/lsp/main.ts",
      lint: "server/src/cli/main.ts",
      worker: "server/src/lsp/thread/worker.ts",
    },
    format: "esm",
    splitting: true,
    define: { BUNDLE_DIRECTORY: "__dirname" },
    plugins: [catalogAsText],
    write: false,
  });
  for (const { path, text } of result.outputFiles) {
    const converted = await transform(text, { format: "cjs", minify: true, supported: { "dynamic-import": false } });
    const code = converted.code + plainExports;
    const isBin = basename(path) === "server.js";
    await writeFile(path, isBin ? shebang + code : code, { mode: isBin ? 0o755 : 0o644 });
  }
  return result;
}

async function buildCommandLine() {
  await build({ ...shared, entryPoints: ["server/src/cli/chunks.ts"] });
  await writeFile("dist/cli.js", `${shebang}require("./chunks.js").loadChunk("./lint.js");\n`, { mode: 0o755 });
  // The examples have mistakes, which is exit status 1.
  const warmUp = await execaNode("scripts/warmUp/run.mjs", ["examples", "scripts/warmUp"], { reject: false });
  if (warmUp.exitCode !== 1 || warmUp.stderr) throw new Error(`rocm-lint failed on the examples: ${warmUp.stderr}`);
}

async function buildLibraries() {
  await copyFile("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/libraries/web-tree-sitter.wasm");
  for (const name of Object.keys(grammars)) {
    await copyFile(`node_modules/tree-sitter-wasm/out/${name}/tree-sitter-${name}.wasm`, `dist/libraries/${name}.wasm`);
  }
  return build({
    ...shared,
    outdir: "dist/libraries",
    // Its ES module build needs import.meta.url, which a CommonJS bundle lacks.
    entryPoints: {
      "web-tree-sitter": "node_modules/web-tree-sitter/web-tree-sitter.cjs",
      re2js: "re2js",
      "jsonc-parser": "jsonc-parser",
    },
  });
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist/libraries", { recursive: true });
const results = await Promise.all([
  build({ ...shared, entryPoints: { extension: "client/src/extension.ts" }, external: ["vscode"] }),
  buildServer(),
  buildLibraries(),
]);
await buildCommandLine();
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
await writeFile("dist/THIRD-PARTY-NOTICES.txt", await noticesFor(inputs));
