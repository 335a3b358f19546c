import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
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
const toolchains = z.object({
  toolchains: z.array(z.object({ language: z.string(), compiler: z.object({ path: z.string().optional() }) })),
});
const target = z.object({
  name: z.string(),
  artifacts: z.array(z.object({ path: z.string() })).default([]),
  link: z.object({ commandFragments: fragments }).optional(),
  compileGroups: z.array(z.object({ language: z.string(), compileCommandFragments: fragments })).default([]),
});

/** What CMake says of a configured directory. */
export interface Configured {
  /** The CMake files that were read. */
  inputs: string[];
  /** The compiler of each language that some source is compiled as HIP in. */
  gpuCompilers: string[];
  linkFragments: string[];
  artifacts: string[];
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

  const gpuLanguages = targets
    .flatMap(({ compileGroups }) => compileGroups)
    .filter(
      (group) =>
        group.language === "HIP" ||
        group.compileCommandFragments.some(({ fragment }) => /-x ?hip\b|--offload-arch/.test(fragment)),
    )
    .map(({ language }) => language);
  return {
    inputs: (await read(cmakeFiles, reply["cmakeFiles-v1"])).inputs.map(({ path }) => path),
    gpuCompilers: (await read(toolchains, reply["toolchains-v1"])).toolchains
      .filter(({ language }) => gpuLanguages.includes(language))
      .flatMap(({ compiler }) => compiler.path ?? []),
    cmakeTargets: targets.map(({ name }) => name),
    linkFragments: targets.flatMap(({ link }) => link?.commandFragments ?? []).map(({ fragment }) => fragment),
    artifacts: targets.flatMap(({ artifacts }) => artifacts).map(({ path }) => resolve(directory, path)),
  };
}
