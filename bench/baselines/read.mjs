import { readFileSync } from "node:fs";
import { filesIn } from "./files.mjs";

const [folder, kind] = process.argv.slice(2);
for (const file of filesIn(folder, kind)) readFileSync(file, "utf8");
