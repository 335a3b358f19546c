// Preloaded into a measured process: writes its peak memory, in KiB, to file descriptor 3.
const { writeSync } = process.getBuiltinModule("node:fs");

process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
