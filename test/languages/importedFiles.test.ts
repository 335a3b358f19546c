import { expect, it } from "vitest";
import { readImported } from "../../server/src/languages/importedFiles";
import { Snapshot } from "../../server/src/workspace/snapshot";
import { memoryDisk, root } from "../support/check";

const path = `${root}base.py`;
const snapshotOf = (text) => new Snapshot(memoryDisk({ "base.py": text }));

it("gives an unchanged module its earlier object, and still notes who asked for it", () => {
  const first = readImported(snapshotOf("a = 1"), path);
  const files = snapshotOf("a = 1");
  expect(readImported(files, path)).toBe(first);
  expect(files.dependsOn(path, false)).toBe(true);
});

it("follows a module that is edited, emptied and removed", () => {
  const texts = ["a = 1", "a = 2", "", undefined, "a = 1"];
  expect(texts.map((text) => readImported(snapshotOf(text), path)?.text)).toEqual(texts);
});
