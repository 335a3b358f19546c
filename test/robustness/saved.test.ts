import { execaNode } from "execa";
import { basename, resolve } from "node:path";
import { expect, it } from "vitest";
import { temporaryFolder } from "../support/folders";
import { eachFormat, withMistakes } from "./corpus";

const comment = "remark";

/** Each turns a text that starts with a comment into the bytes of a file. */
const ways = {
  plain: (text) => text,
  crlf: (text) => text.replaceAll("\n", "\r\n"),
  "byte-order mark": (text) => `\uFEFF${text}`,
  "no final newline": (text) => text.trimEnd(),
  "non-ASCII text": (text) => text.replace(comment, "Grüße 🚀 東京"),
  "Latin-1": (text) => Buffer.from(text.replace(comment, "café ©"), "latin1"),
  "dé jà vu (1) $x [y]": (text) => text,
};

it.each(eachFormat)("%s gets the same findings however and wherever it was saved", async (_, recipe) => {
  const text = `${recipe.comment} ${comment}\n${withMistakes(recipe)}`;
  const files = Object.entries(ways).map(([way, save]) => [`${way}/${recipe.file}`, save(text)]);
  const cwd = temporaryFolder(Object.fromEntries(files));
  const { stdout } = await execaNode(resolve("dist/cli.js"), ["--format", "json"], { cwd, reject: false });
  const findingsFor = (way) =>
    JSON.parse(stdout, (key, value) =>
      key === "file" && value.startsWith(`${way}/`) ? basename(value) : value,
    ).findings.filter(({ file }) => file === recipe.file);

  expect(findingsFor("plain").map(({ code }) => code)).toContain("unknown-gfx-arch");
  for (const way of Object.keys(ways)) expect(findingsFor(way), way).toEqual(findingsFor("plain"));
});
