// Runs rocm-lint on its arguments, and keeps the bytecode of the functions that this takes.
import chunks from "../../dist/chunks.js";

process.on("exit", chunks.saveBytecode);
chunks.loadChunk("./lint.js");
