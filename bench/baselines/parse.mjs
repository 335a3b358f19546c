import { readFileSync } from "node:fs";
import { filesIn } from "./files.mjs";
import { bareParser } from "./parser.mjs";

const parse = await bareParser("cmake");
for (const file of filesIn(process.argv[2], "cmake")) parse(readFileSync(file, "utf8"));
