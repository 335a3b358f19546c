import type { Report } from "../report";
import { github } from "./github";
import { json } from "./json";
import { sarif } from "./sarif";
import { text } from "./text";

export type Reporter = (report: Report) => string;

export const reporters = { text, json, sarif, github } satisfies Record<string, Reporter>;
