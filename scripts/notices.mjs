import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/** The grammars that ship. All are under the MIT licence, and their npm package omits the notices. */
export const grammars = {
  nix: "Copyright (c) 2019 Charles Strahan",
};

async function noticeOf(folder) {
  const read = (file) => readFile(join(folder, file), "utf8");
  const { name, version } = JSON.parse(await read("package.json"));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice|thirdpartynotices)/i.test(file));
  const texts = files.length > 0 ? await Promise.all(files.map(read)) : /^\W*Licen[^]*/m.exec(await read("README.md"));
  if (!texts) throw new Error(`${name} is bundled, but neither a file nor its README gives its licence`);
  return [`${name} ${version}`, ...texts].join("\n\n");
}

/** The licences of the packages that the bundles' input files belong to, and of the grammars. */
export async function noticesFor(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const mit = await readFile("LICENSE", "utf8");
  return [
    ...(await Promise.all([...folders].sort().map(noticeOf))),
    ...Object.entries(grammars).map(([name, owner]) => `tree-sitter-${name}\n\n${mit.replace(/^Copyright.*/m, owner)}`),
  ].join(`\n\n${"-".repeat(80)}\n\n`);
}
