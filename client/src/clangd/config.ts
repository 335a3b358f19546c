import { existsSync } from "node:fs";
import { appendFile, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { isInside } from "../build/paths";

const configIn = (folder: string) => join(folder, ".clangd");

const readConfig = async (folder: string) => (existsSync(configIn(folder)) ? readFile(configIn(folder), "utf8") : "");

/** Relative where it can be, so that the file also suits another checkout. */
const pathFrom = (folder: string, database: string) =>
  isInside(folder, database) ? relative(folder, database) : database;

/** Whether the folder's .clangd mentions the database. A line that the user has commented out counts as their answer. */
export async function namesDatabase(folder: string, database: string): Promise<boolean> {
  return (await readConfig(folder)).includes(JSON.stringify(pathFrom(folder, database)).slice(1, -1));
}

/** Appends a YAML document to .clangd. A later one overrides those before it, so no byte of the user's need change. */
export async function nameDatabase(folder: string, database: string): Promise<void> {
  if (await namesDatabase(folder, database)) return;
  const text = await readConfig(folder);
  const separator = text === "" ? [] : text.endsWith("\n") ? ["---"] : ["", "---"];
  const lines = [...separator, "CompileFlags:", `  CompilationDatabase: ${JSON.stringify(pathFrom(folder, database))}`];
  await appendFile(configIn(folder), [...lines, ""].join(text.includes("\r\n") ? "\r\n" : "\n"));
}
