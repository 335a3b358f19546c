import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { split } from "shlex";
import * as z from "zod";

const CLIENT = "client-rocm-authoring";
const API = ".cmake/api/v1";

const reference = z.object({ jsonFile: z.string() });
const fragments = z.array(z.object({ fragment: z.string() })).default([]);
const index = z.object({
  reply: z.object({
    [CLIENT]: z.object({ "codemodel-v2": reference, "cmakeFiles-v1": reference, "toolchains-v1": reference }),
  }),
});
const codemodel = z.object({ configurations: z.array(z.object({ name: z.string(), targets: z.array(reference) })) });
const cmakeFiles = z.object({ inputs: z.array(z.object({ path: z.string() })) });
const compiler = z.object({
  path: z.string().optional(),
  implicit: z.object({ includeDirectories: z.array(z.string()).optional() }).optional(),
});
const toolchains = z.object({
  toolchains: z.array(z.object({ language: z.string(), compiler })),
});
const compileGroup = z.object({
  language: z.string(),
  compileCommandFragments: fragments,
  sourceIndexes: z.array(z.number()),
  includes: z.array(z.object({ path: z.string(), isSystem: z.boolean().optional() })).default([]),
});
const target = z.object({
  name: z.string(),
  artifacts: z.array(z.object({ path: z.string() })).default([]),
  link: z.object({ commandFragments: fragments }).optional(),
  compileGroups: z.array(compileGroup).default([]),
  sources: z.array(z.object({ path: z.string() })).default([]),
});

/** One way in which sources are compiled as HIP. */
export interface GpuCompile {
  compiler?: string;
  args: string[];
  /** Relative to the top source directory where they lie in it. */
  sources: string[];
  /** The directories that the compiler searches by itself, where they are known. */
  implicitIncludes: string[];
}

export interface Artifact {
  path: string;
  /** The CMake target that makes it. */
  target: string;
}

/** What CMake says of a configured directory. */
export interface Configured {
  /** The file that CMake wrote last when it configured. */
  index: string;
  /** The CMake files that were read. */
  inputs: string[];
  gpuCompiles: GpuCompile[];
  /** The arguments of each link. */
  links: string[][];
  artifacts: Artifact[];
  /** Those of every target, relative to the top source directory where they lie in it. */
  sources: string[];
  cmakeTargets: string[];
}

export async function requestFileApi(directory: string): Promise<void> {
  const query = join(directory, API, "query", CLIENT);
  await mkdir(query, { recursive: true });
  for (const kind of Object.keys(index.shape.reply.shape[CLIENT].shape)) await writeFile(join(query, kind), "");
}

export async function readFileApi(directory: string, buildType: string): Promise<Configured> {
  const replies = join(directory, API, "reply");
  const read = async <T>(schema: z.ZodType<T>, { jsonFile }: { jsonFile: string }) =>
    schema.parse(JSON.parse(await readFile(join(replies, jsonFile), "utf8")));

  const latest = (await readdir(replies))
    .filter((name) => name.startsWith("index-"))
    .sort()
    .at(-1);
  const reply = (await read(index, { jsonFile: latest ?? "index.json" })).reply[CLIENT];
  const { configurations } = await read(codemodel, reply["codemodel-v2"]);
  const configuration = configurations.find(({ name }) => name === buildType) ?? configurations[0];
  const targets = [];
  for (const file of configuration?.targets ?? []) targets.push(await read(target, file));

  const compilers = (await read(toolchains, reply["toolchains-v1"])).toolchains;
  const gpuCompiles = targets.flatMap(({ compileGroups, sources }) =>
    compileGroups.flatMap(
      (group) =>
        gpuCompile(group, sources, compilers.find(({ language }) => language === group.language)?.compiler) ?? [],
    ),
  );
  return {
    index: join(replies, latest ?? ""),
    inputs: (await read(cmakeFiles, reply["cmakeFiles-v1"])).inputs.map(({ path }) => path),
    gpuCompiles,
    cmakeTargets: targets.map(({ name }) => name),
    links: targets.map(({ link }) => argumentsOf(link?.commandFragments ?? [])),
    artifacts: targets.flatMap(({ name, artifacts }) =>
      artifacts.map(({ path }) => ({ path: resolve(directory, path), target: name })),
    ),
    sources: targets.flatMap(({ sources }) => sources.map(({ path }) => path)),
  };
}

function gpuCompile(
  group: z.infer<typeof compileGroup>,
  sources: { path: string }[],
  tool?: z.infer<typeof compiler>,
): GpuCompile | undefined {
  const isHipLanguage = group.language === "HIP";
  const flags = argumentsOf(group.compileCommandFragments);
  if (!isHipLanguage && !/-x ?hip\b|--offload-arch/.test(flags.join(" "))) return undefined;
  return {
    compiler: tool?.path,
    args: [...group.includes.flatMap(({ path, isSystem }) => [isSystem ? "-isystem" : "-I", path]), ...flags],
    sources: group.sourceIndexes.flatMap((index) => sources[index]?.path ?? []),
    // For C++, CMake has asked the compiler without -x hip.
    implicitIncludes: (isHipLanguage && tool?.implicit?.includeDirectories) || [],
  };
}

/** Fragments are written for a shell. One with an unclosed quote fails the build, which is reported then. */
function argumentsOf(commandFragments: z.infer<typeof fragments>): string[] {
  return commandFragments.flatMap(({ fragment }) => {
    try {
      return split(fragment);
    } catch {
      return [];
    }
  });
}
