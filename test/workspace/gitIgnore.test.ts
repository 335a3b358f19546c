import fc from "fast-check";
import ignore from "ignore";
import { expect, it } from "vitest";
import { gitIgnoreFor } from "../../server/src/workspace/gitIgnore";
import { seeded } from "../values/arbitraries";

const madeOf = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((each) => each.join(""));
const pattern = madeOf(["a", "b", ".", "/", "*", "**", "?", "[ab]", "[!a]", "[", "]", "\\", "!", "#", " ", "\r"], 5);
const name = madeOf(["a", "b", "a.b", "*", "]", "!", "#", " "], 2);

it("leaves out what trying every pattern of a .gitignore would", () => {
  const patterns = fc.array(pattern, { maxLength: 4 }).map((lines) => lines.join("\n"));
  const paths = fc.array(fc.array(name, { minLength: 1, maxLength: 3 }), { minLength: 10 });
  const property = fc.property(patterns, paths, fc.boolean(), (text, all, isFolder) => {
    const disk = { read: (path) => (path === "/top/.gitignore" ? text : undefined), exists: () => true };
    const [isIgnored, oracle] = [gitIgnoreFor("/top", disk), ignore({ ignorecase: false }).add(text)];
    for (const names of all) {
      // A walk does not enter an ignored folder.
      if (names.length > 1 && oracle.ignores(`${names.slice(0, -1).join("/")}/`)) continue;
      const path = names.join("/");
      expect(isIgnored(`/top/${path}`, isFolder), path).toBe(oracle.ignores(path + (isFolder ? "/" : "")));
    }
  });
  fc.assert(property, seeded);
});
