import { existsSync, readdirSync, statSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { globby } from "globby";
import { Refusal } from "../build";

/** The parts of the example that make a project. Whoever has built it in place has more in its folder. */
const parts = ["CMakeLists.txt", "src", "test"];

/** Why no project of this name can be made in `parent`. Undefined where one can. */
export function objectionTo(parent: string, name: string): string | undefined {
  // The name is also that of the CMake project, and so begins the names of variables.
  if (!/^\w[\w.+-]*$/.test(name)) return "Use ASCII letters, digits and _ . + -, and start with a letter or digit.";
  const root = join(parent, name);
  const isTaken = existsSync(root) && (!statSync(root).isDirectory() || readdirSync(root).length > 0);
  return isTaken ? `${root} already exists. Choose another name.` : undefined;
}

/** Copies the example to a new or empty folder, whole or not at all, and gives that folder. */
export async function writeProject(example: string, parent: string, name: string): Promise<string> {
  const objection = objectionTo(parent, name);
  if (objection) throw new Refusal(objection);

  const root = join(parent, name);
  const made: string[] = [];
  try {
    for (const file of await globby(parts, { cwd: example })) {
      const text = await readFile(join(example, file), "utf8");
      const path = join(root, file);
      const newFolder = await mkdir(dirname(path), { recursive: true });
      if (newFolder) made.push(newFolder);
      await writeFile(path, text.replace(/^project\(\w+/m, `project(${name}`), { flag: "wx" });
      made.push(path);
    }
  } catch (error) {
    for (const path of made) await rm(path, { recursive: true, force: true });
    throw new Refusal(`The project could not be written to ${root}. ${(error as Error).message}`);
  }
  return root;
}
