// Compiling takes a third of the check of one file, so the build keeps V8's bytecode, and rocm-lint starts from that.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
// eslint-disable-next-line @typescript-eslint/no-restricted-imports -- It runs only the files of our own bundle.
import { Script } from "node:vm";

// Bytecode suits only the Node that made it. Any other finds none, and compiles the source.
const bytecodeDirectory = join(__dirname, "bytecode", `${process.version}-${process.platform}-${process.arch}`);

const loaded = new Map<string, { script: Script; module: { exports: unknown } }>();

/** `require` for the files of the bundle. */
export function loadChunk(name: string): unknown {
  if (!name.startsWith("./")) return module.require(name);
  let chunk = loaded.get(name);
  if (!chunk) {
    const filename = join(__dirname, name);
    const bytecode = join(bytecodeDirectory, `${name}.bin`);
    const script = new Script(
      `(function(exports,require,module,__filename,__dirname){${readFileSync(filename, "utf8")}\n})`,
      {
        filename,
        cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
      },
    );
    loaded.set(name, (chunk = { script, module: { exports: {} } }));
    script.runInThisContext()(chunk.module.exports, loadChunk, chunk.module, filename, __dirname);
  }
  return chunk.module.exports;
}

/** Keeps the bytecode of all that has run so far. Only the build calls this. */
export function saveBytecode(): void {
  mkdirSync(bytecodeDirectory, { recursive: true });
  for (const [name, { script }] of loaded) {
    writeFileSync(join(bytecodeDirectory, `${name}.bin`), script.createCachedData());
  }
}
