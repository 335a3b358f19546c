import type { Report } from "../report";
import { json } from "./json";
import { text } from "./text";

export type Reporter = (report: Report) => string;

export const reporters = { text, json } satisfies Record<string, Reporter>;
