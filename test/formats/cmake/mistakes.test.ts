import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findingsOf } from "../../support/check";

/*
 * Each case in fixtures/ is a mistake and its correction, written as one project with ⟦wrong¦right⟧ where they differ.
 * Its heading names the only finding that the mistake may get, or says "quiet" for a project without one.
 * The text is the top CMakeLists.txt, and one more file after each line such as `--- src/CMakeLists.txt`.
 */
const heading = /^(information )?([\w-]+)(?: with ROCm ([\d.]+))?: /;
const folder = join(import.meta.dirname, "fixtures");

function filesOf(text, side) {
  const [top, ...others] = text.replace(/⟦([^¦]*)¦([^⟧]*)⟧/g, side).split(/^--- (.+)\n/m);
  const files = { "CMakeLists.txt": top };
  for (let at = 0; at < others.length; at += 2) files[others[at]] = others[at + 1];
  return files;
}

describe.each(readdirSync(folder))("%s", (name) => {
  const [, ...parts] = readFileSync(join(folder, name), "utf8").split(/^=== (.+)\n/m);
  for (let at = 0; at < parts.length; at += 2) {
    const [title, text] = parts.slice(at, at + 2);
    const [, isMild, code, rocm] = heading.exec(title);
    const reported = async (side) => {
      const found = (await findingsOf(filesOf(text, side), { rocm })).flatMap(({ severity, code: own }) => {
        if (severity === "error" || severity === "warning") return own;
        return [code, "limit-exceeded", "internal-error"].includes(own) ? `${severity} ${own}` : [];
      });
      return [...new Set(found)];
    };
    it(title, async () => {
      if (code !== "quiet") expect(await reported("$1")).toEqual([`${isMild ?? ""}${code}`]);
      expect(await reported("$2")).toEqual([]);
    });
  }
});
