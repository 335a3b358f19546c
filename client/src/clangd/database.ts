import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { split } from "shlex";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import type { BuildPlan } from "../build";
import { isInside } from "../build/paths";
import { compilesHip, hipArguments } from "./arguments";
import { includedBy, includeDirectories } from "./headers";

const DATABASE = "compile_commands.json";
const cmakeDatabase = z.array(z.object({ directory: z.string(), file: z.string(), command: z.string() }));

/** HIP has no header mode, so clang takes a header for a source file in which nothing is used. */
const headerOptions = ["-Wno-pragma-once-outside-header", "-Wno-unused-function", "-Wno-unused-const-variable"];

interface Entry {
  directory: string;
  file: string;
  arguments: string[];
}

type Project = Pick<BuildPlan, "sourceDirectory" | "buildDirectory" | "install">;

/** Beside the build directories and the same for every choice of install and targets, so clangd is told of it once. */
export function databaseDirectory({ sourceDirectory, buildDirectory }: Project): string {
  const parent = dirname(buildDirectory);
  if (isInside(sourceDirectory, parent)) return join(parent, ".rocm-clangd");
  // A parent elsewhere may serve several projects.
  return join(parent, `.rocm-clangd-${createHash("sha256").update(sourceDirectory).digest("hex").slice(0, 6)}`);
}

/** Translates CMake's compile database for clangd. False where CMake wrote none. */
export async function writeDatabase(project: Project): Promise<boolean> {
  const original = join(project.buildDirectory, DATABASE);
  if (!existsSync(original)) return false;
  const entries = cmakeDatabase
    .parse(JSON.parse(await readFile(original, "utf8")))
    .map(({ directory, file, command }) => ({ directory, file, arguments: split(command) }));
  const text = JSON.stringify(await translate(entries, project), null, 1);

  const directory = databaseDirectory(project);
  const path = join(directory, DATABASE);
  await mkdir(directory, { recursive: true });
  await writeFile(join(directory, ".gitignore"), "*\n");
  // clangd reloads a database that has been touched.
  if (text !== (await readFile(path, "utf8").catch(() => ""))) await writeFileAtomic(path, text);
  return true;
}

/** Adds the project's headers that HIP sources reach. For a file with no entry, clangd would guess plain C++. */
async function translate(entries: Entry[], { sourceDirectory, install }: Project): Promise<Entry[]> {
  const translated: Entry[] = [];
  const listed = new Set(entries.map(({ directory, file }) => resolve(directory, file)));
  for (const entry of entries) {
    const { directory, file } = entry;
    if (!compilesHip(entry.arguments, file)) {
      translated.push(entry);
      continue;
    }
    const args = hipArguments(entry.arguments, file, install);
    translated.push({ directory, file, arguments: [...args, file] });

    const directories = includeDirectories(args, directory);
    const reached = [resolve(directory, file)];
    for (const includer of reached) {
      for (const header of await includedBy(includer, directories)) {
        if (listed.has(header) || !isInside(sourceDirectory, header)) continue;
        listed.add(header);
        reached.push(header);
        translated.push({ directory, file: header, arguments: [...args, ...headerOptions, header] });
      }
    }
  }
  return translated;
}
